NAMES = ["left", "mid", "right"]


def top(peg: int) -> int:
    # An empty stack counts as larger than any disk.
    return stacks[peg][-1] if stacks[peg] else n + 1


def move(source: int, target: int) -> int:
    disk = stacks[source].pop()
    stacks[target].append(disk)
    print(f"Move {disk} from {NAMES[source]} to {NAMES[target]}")
    return disk


n = int(input())
stacks = [list(range(n, 0, -1)), [], []]  # [start]
way = 2 if n % 2 == 1 else 1  # [way]
last = 0
while len(stacks[2]) < n:  # [loop]
    one = [top(0), top(1), top(2)].index(1)  # [find]
    if last != 1:  # [turn]
        last = move(one, (one + way) % 3)  # [round]
    else:
        a, b = (one + 1) % 3, (one + 2) % 3  # [others]
        if top(a) < top(b):  # [compare]
            last = move(a, b)  # [a-to-b]
        else:
            last = move(b, a)  # [b-to-a]
