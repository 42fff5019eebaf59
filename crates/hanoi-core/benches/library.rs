//! The library's own speeds: `cargo bench -p hanoi-core`.

use divan::counter::ItemsCount;
use divan::{Bencher, black_box};
use hanoi_core::notation::{Format, Listing};
use hanoi_core::textbook::{Tower, recursive, stack};
use hanoi_core::{Move, Puzzle, Rule};

const DISKS: usize = 20;
const MOVES: usize = (1 << DISKS) - 1;

fn main() {
    divan::main();
}

fn puzzle() -> Puzzle {
    Puzzle::tower(DISKS, Rule::Classic).expect("a small tower is a puzzle")
}

fn visit(step: Move) -> Result<(), ()> {
    black_box(step);
    Ok(())
}

#[divan::bench(args = ["plan", "recursive", "stack"], sample_count = 20)]
fn moves(bencher: Bencher, method: &str) {
    let (plan, tower) = (puzzle().solve().expect("it is solvable"), Tower::of(&puzzle()).expect("it is a tower"));
    bencher.counter(ItemsCount::new(MOVES)).bench(|| match method {
        "plan" => plan.moves().try_for_each(visit),
        "recursive" => recursive::solve(tower, &mut visit).map(drop),
        _ => stack::solve(tower, &mut visit).map(drop),
    });
}

#[divan::bench(sample_count = 20)]
fn csv_with_step_numbers(bencher: Bencher) {
    let plan = puzzle().solve().expect("it is solvable");
    bencher.counter(ItemsCount::new(MOVES)).bench(|| Listing::new(&plan, Format::Csv).write(std::io::sink()));
}
