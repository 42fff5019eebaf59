"""Times a step of an episode beside a new `Puzzle` and a `check`, and prints the table in docs/performance.md.

Usage: python3 bench/episodes.py
It needs Linux and the module `hanoitower`.
"""

import resource
import statistics
import time
from collections.abc import Callable

from hanoitower import Episode, Move, Puzzle

PUZZLE = Puzzle(20)
ROUNDS = 9


def by_check(moves: list[Move]) -> None:
    position = PUZZLE.start
    for move in moves:
        position = Puzzle(start=position, goal="right").check([move])["position"]


def by_pairs(moves: list[Move]) -> None:
    episode = Episode(PUZZLE)
    for _, source, target in moves:
        episode.step((source, target))


def by_text(moves: list[Move]) -> None:
    episode = Episode(PUZZLE)
    for disk, source, target in moves:
        episode.step(f"<answer>Move {disk} from {source} to {target}</answer>")


def by_copies(moves: list[Move]) -> None:
    episode = Episode(PUZZLE)
    for move in moves:
        episode = episode.copy()
        episode.step(move)


def microseconds(play: Callable[[list[Move]], None], moves: list[Move]) -> float:
    began = time.process_time()
    play(moves)
    return (time.process_time() - began) / len(moves) * 1e6


def peak_kilobytes() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def memory() -> None:
    episode, solution = Episode(PUZZLE), PUZZLE.solve()
    for part in (solution[:100_000], solution[100_000:]):
        for move in part:
            episode.step(move)
        print(f"Peak memory after {episode.report()['moves']:,} steps: {peak_kilobytes():,} KB")


def speed() -> None:
    moves = list(PUZZLE.solve()[:50_000])
    print("\n| A step at 20 disks | Time | Baseline | Times as fast |\n|---|--:|--:|--:|")
    for name, play in (("a pair of pegs", by_pairs), ("a copy, and a step of it", by_copies), ("raw text", by_text)):
        pairs = [(microseconds(play, moves), microseconds(by_check, moves[:1000])) for _ in range(ROUNDS)]
        ours, theirs = (statistics.median(times) for times in zip(*pairs))
        ratio = statistics.median(other / own for own, other in pairs)
        print(f"| {name} | {ours:.1f} µs | {theirs:.0f} µs | {ratio:.0f} |", flush=True)


if __name__ == "__main__":
    memory()
    speed()
