def hanoi(n: int, source: str, target: str, spare: str) -> None:
    if n > 0:
        hanoi(n - 1, source, spare, target)
        print(f"Move disk {n} from {source} to {target}")
        hanoi(n - 1, spare, target, source)


hanoi(int(input("How many disks? ")), "left", "right", "middle")
