"""Generating puzzles, with the records of the `hanoi` program as dicts."""

from __future__ import annotations

import json
from typing import Any, Literal

from . import _convert, _native
from ._convert import Pegs, Rule, Span

# A set is held whole, and so many records take tens of gigabytes.
_MOST_RECORDS = 2**24


def generate(
    count: int,
    *,
    disks: Span,
    seed: int = 0,
    length: Span | None = None,
    split: Literal["train", "test"] | None = None,
    prompt: Literal["lines", "triples"] = "lines",
    towers: bool = False,
    start: str | int | None = None,
    goal: str | int | None = None,
    samples: int | None = None,
    pegs: Pegs | None = None,
    rule: Rule = "classic",
    memory: int | None = None,
) -> list[dict[str, Any]]:
    """Distinct puzzles with proven lengths and prompts: the same that `hanoi generate` prints.

    Args:
        count: How many. Asking for more than exist raises ValueError.
        disks: A number, a `range`, or (low, high) with both ends included.
        seed: The same seed gives the same set, on every platform and in later releases.
        length: The shortest length, like `disks`.
        split: Only puzzles of one split. The two never share a puzzle, whatever the seeds.
        prompt: The form of answer that the prompts ask for.
        towers: Only whole towers from one peg to another.
        start: With `towers`, the peg that each starts on.
        goal: With `towers`, the peg that each must reach.
        samples: Give each puzzle so many times, with a `sample` number from 1.
        pegs: As for `Puzzle`, but the default names are 0, 1 and 2.
        rule: As for `Puzzle`.
        memory: The bytes that a search may use.
    """
    if not towers and (start, goal) != (None, None):
        raise ValueError("`start` and `goal` need towers=True")
    count, seed = _convert.whole("count", count, 32), _convert.whole("seed", seed, 64)
    if samples is not None and not (_convert.whole("samples", samples, 32) > 0 and count * samples <= _MOST_RECORDS):
        raise ValueError(f"samples must be at least 1, and make at most {_MOST_RECORDS} records")
    kind = {
        "disks": _convert.ends("disks", disks),
        "length": None if length is None else _convert.ends("length", length),
        "split": split,
        "prompt": prompt,
        "towers": bool(towers),
        "start": _convert.position(start),
        "goal": _convert.position(goal),
        "samples": samples,
    }
    chunks = _native.generate(count, seed, _convert.rules(pegs, rule), kind, _convert.memory(memory))
    return [_convert.with_integers(record) for chunk in chunks for record in json.loads(chunk)]
