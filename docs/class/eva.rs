fn hanoi(n: u32, source: char, target: char, spare: char) -> u32 {
    if n == 0 {
        return 0;
    }
    let before = hanoi(n - 1, source, spare, target);
    println!("{n}: {source} to {target}");
    before + 1 + hanoi(n - 1, spare, target, source)
}

fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    println!("Total moves: {}", hanoi(line.trim().parse().unwrap(), 'X', 'Z', 'Y'));
}
