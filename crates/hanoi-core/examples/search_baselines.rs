//! What `bench/run.py` holds the search against, on four classic pegs. It prints the length only.
//!
//! Usage: `search_baselines pathfinding|bitset START GOAL`, each position as a digit from 0 to 3
//! for each disk, disk 1 first.

/// Two bits a disk, disk 1 lowest.
type State = u64;

fn successors(state: State, disks: usize) -> impl Iterator<Item = State> {
    const LOW_BITS: State = 0x5555_5555_5555_5555;
    let in_use = LOW_BITS & ((1 << (2 * disks)) - 1);
    // For each peg, the shift of its smallest disk, or 64.
    let tops = [0, 1, 2, 3].map(|peg| {
        let differs = state ^ (LOW_BITS * peg);
        (!(differs | differs >> 1) & in_use).trailing_zeros()
    });
    let pairs = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)].into_iter();
    pairs.filter_map(move |(a, b): (usize, usize)| {
        ((a ^ b) as State).checked_shl(tops[a].min(tops[b])).map(|change| state ^ change)
    })
}

/// From both ends, a position at a time, with a bit for each position on each side.
fn by_bit_set(ends: [State; 2], disks: usize) -> usize {
    let mut seen = [(); 2].map(|()| vec![0u64; (1 << (2 * disks)) / 64 + 1]);
    let mut layers = ends.map(|end| vec![end]);
    (0..2).for_each(|side| seen[side][ends[side] as usize / 64] |= 1 << (ends[side] % 64));
    let mut length = 0;
    loop {
        let side = usize::from(layers[1].len() < layers[0].len());
        length += 1;
        for state in std::mem::take(&mut layers[side]).into_iter().flat_map(|state| successors(state, disks)) {
            let (word, bit) = (state as usize / 64, 1 << (state % 64));
            if seen[side][word] & bit == 0 {
                if seen[1 - side][word] & bit != 0 {
                    return length;
                }
                seen[side][word] |= bit;
                layers[side].push(state);
            }
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [method, start, goal]: [String; 3] =
        std::env::args().skip(1).collect::<Vec<_>>().try_into().map_err(|_| "three arguments are needed")?;
    let state = |digits: &str| State::from_str_radix(&digits.chars().rev().collect::<String>(), 4);
    let (ends, disks) = ([state(&start)?, state(&goal)?], start.len());
    let next = |&state: &State| successors(state, disks);
    let length = match method.as_str() {
        _ if ends[0] == ends[1] => 0,
        "bitset" => by_bit_set(ends, disks),
        _ => pathfinding::prelude::bfs_bidirectional(&ends[0], &ends[1], next, next).ok_or("no path")?.len() - 1,
    };
    println!("{length}");
    Ok(())
}
