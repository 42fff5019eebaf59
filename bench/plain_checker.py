"""The baseline for `hanoi check`: the few lines that anyone would write for one known wording."""

import re
import sys


def main(disks: int, path: str) -> None:
    towers: dict[str, list[int]] = {"left": [*range(disks, 0, -1)], "mid": [], "right": []}
    match = re.compile(r"Move (\d+) from (\w+) to (\w+)").match
    with open(path) as lines:
        for found in map(match, lines):
            if found:
                number, source, target = found.groups()
                disk, onto = towers[source].pop(), towers[target]
                if disk != int(number) or (onto and onto[-1] < disk):
                    sys.exit("illegal")
                onto.append(disk)
    sys.exit(len(towers["right"]) != disks)


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2])
