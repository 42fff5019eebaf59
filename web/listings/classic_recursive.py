def hanoi(n: int, source: str, target: str, spare: str) -> None:
    if n == 0:  # [test]
        return  # [base]
    hanoi(n - 1, source, spare, target)  # [call-1]
    print(f"Move {n} from {source} to {target}")  # [move-1]
    hanoi(n - 1, spare, target, source)  # [call-2]
    # Done: back to the caller.  # [return]


hanoi(int(input()), "left", "right", "mid")  # [start]
