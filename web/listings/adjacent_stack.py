LEFT, MID, RIGHT = 0, 1, 2
NAMES = ["left", "mid", "right"]


def top(peg: int) -> int:
    # An empty stack counts as larger than any disk.
    return stacks[peg][-1] if stacks[peg] else n + 1


def allowed(source: int, target: int) -> bool:
    undoes = last == (target, source)
    return top(source) < top(target) and not undoes


def move(source: int, target: int) -> tuple[int, int]:
    disk = stacks[source].pop()
    stacks[target].append(disk)
    print(f"Move {disk} from {NAMES[source]} to {NAMES[target]}")
    return source, target


n = int(input())
stacks = [list(range(n, 0, -1)), [], []]  # [start]
last = (LEFT, LEFT)  # No move yet.
while len(stacks[RIGHT]) < n:  # [loop]
    if allowed(LEFT, MID):  # [try-1]
        last = move(LEFT, MID)  # [take-1]
    elif allowed(MID, LEFT):  # [try-2]
        last = move(MID, LEFT)  # [take-2]
    elif allowed(MID, RIGHT):  # [try-3]
        last = move(MID, RIGHT)  # [take-3]
    elif allowed(RIGHT, MID):  # [try-4]
        last = move(RIGHT, MID)  # [take-4]
