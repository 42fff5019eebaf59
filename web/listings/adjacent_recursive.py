def hanoi(n: int, source: str, target: str, spare: str) -> None:
    if n == 0:  # [test]
        return  # [base]
    hanoi(n - 1, source, target, spare)  # [call-1]
    print(f"Move {n} from {source} to {spare}")  # [move-1]
    hanoi(n - 1, target, source, spare)  # [call-2]
    print(f"Move {n} from {spare} to {target}")  # [move-2]
    hanoi(n - 1, source, target, spare)  # [call-3]
    # Done: back to the caller.  # [return]


hanoi(int(input()), "left", "right", "mid")  # [start]
