use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use hanoi_core::textbook::{Tower, recursive, stack};
use hanoi_core::{BigUint, Limits, SolveError};
use pathfinding::prelude::dijkstra_all;

use super::*;

#[test]
fn every_pair_of_positions_on_every_three_peg_graph() {
    let all_arcs = [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)].map(|(a, b)| (Peg::new(a), Peg::new(b)));
    let positions: Vec<Vec<Peg>> =
        (0..81u8).map(|n| [1, 3, 9, 27].map(|place| Peg::new(n / place % 3)).to_vec()).collect();
    for graph in 0..64 {
        let arcs: Vec<(Peg, Peg)> = (0..6).filter(|bit| graph >> bit & 1 == 1).map(|bit| all_arcs[bit]).collect();
        let neighbours = |position: &Vec<Peg>| -> Vec<(Vec<Peg>, u32)> {
            let top = |peg| position.iter().position(|&on| on == peg).unwrap_or(usize::MAX);
            let moved =
                |&(from, to): &(Peg, Peg)| ([&position[..top(from)], &[to], &position[top(from) + 1..]].concat(), 1);
            arcs.iter().filter(|&&(from, to)| top(from) < top(to)).map(moved).collect()
        };
        for start in &positions {
            let distances = dijkstra_all(start, neighbours);
            for goal in &positions {
                let [from, to] = [start, goal].map(|end| Position::from_disks(3, end.clone()).unwrap());
                let puzzle = Puzzle::new(Pegs::default(), Rule::Arcs(arcs.clone()), from, to).unwrap();
                let expected = if start == goal { Some(0) } else { distances.get(goal).map(|found| found.1) };
                assert_eq!(puzzle.count(&Limits::new()).ok().map(|count| count.length), expected.map(BigUint::from));
                match puzzle.solve() {
                    Ok(plan) => {
                        assert_eq!(Some(plan.moves().count() as u32), expected);
                        assert_eq!(replay(&puzzle, puzzle.start(), &plan), *puzzle.goal());
                    }
                    Err(error) => assert_eq!((error, expected), (SolveError::Unsolvable, None)),
                }
            }
        }
    }
}

#[test]
fn published_sequences() {
    for line in include_str!("../data/sequences.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
    {
        let (kind, terms) = line.split_once(": ").unwrap();
        let [pegs, rule, start, goal] = kind.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        for (disks, term) in (1..).zip(terms.split(' ')) {
            let setup = lettered(disks, pegs.parse().unwrap()).start(start).goal(goal);
            let setup = if rule.contains(':') { setup.arcs(rule) } else { setup.rule(rule.parse().unwrap()) };
            assert_eq!(setup.build().unwrap().solve().unwrap().length().to_string(), term, "{kind}, {disks} disks");
        }
    }
}

#[test]
fn the_textbook_methods_make_the_plans_moves_and_count_them() {
    for rule in [Rule::Classic, Rule::Adjacent] {
        for (start, goal, disks) in (0..63).map(|n| (["A", "B", "C"][n % 3], ["A", "B", "C"][n / 3 % 3], n / 9)) {
            let puzzle = lettered(disks, 3).rule(rule.clone()).start(start).goal(goal).build().unwrap();
            let (tower, expected) = (Tower::of(&puzzle).unwrap(), Vec::from_iter(&puzzle.solve().unwrap()));
            for by_stacks in [false, true] {
                let mut moves = Vec::new();
                let mut visit = |step| {
                    moves.push(step);
                    Ok::<(), Infallible>(())
                };
                let Ok(total) =
                    if by_stacks { stack::solve(tower, &mut visit) } else { recursive::solve(tower, &mut visit) };
                assert_eq!((total, &moves), (expected.len() as u64, &expected));
            }
            assert_eq!(recursive::cost(tower), expected.len().into());
        }
    }
}

#[test]
fn ten_thousand_disks() {
    let plan = Puzzle::tower(10_000, Rule::Adjacent).unwrap().solve().unwrap();
    assert_eq!(*plan.length(), BigUint::from(3u8).pow(10_000) - 1u8);
    assert_eq!(plan.position_after(plan.length() / 2u8).unwrap().tower_peg(), Some(Peg::new(1)));
    for (pegs, rule) in [(4, Rule::Classic), (4, Rule::Star), (16, Rule::Classic)] {
        let plan = lettered(10_000, pegs).rule(rule).build().unwrap().solve().unwrap();
        let skipped = plan.length() - 1000u32;
        assert_eq!(
            replay(plan.puzzle(), &plan.position_after(skipped.clone()).unwrap(), plan.moves_after(skipped)),
            *plan.puzzle().goal()
        );
        assert_eq!(plan.moves_by_disk().iter().sum::<BigUint>(), *plan.length());
    }
}

#[test]
fn a_length_is_proven_only_by_a_theorem_or_a_search() {
    let proven =
        |disks, pegs, exact| lettered(disks, pegs).build().unwrap().count(&Limits::new().exact(exact)).unwrap().proven;
    assert_eq!(
        [proven(99, 4, false), proven(10, 5, false), proven(11, 5, false), proven(11, 5, true)],
        [true, true, false, true]
    );
}

#[test]
fn many_disks_are_no_obstacle_where_few_must_move() {
    let by_disk = |small: &str, rest: &str, largest: &str| format!("by-disk:{small}{}{largest}", rest.repeat(95));
    let length = |start: String, goal: String| {
        lettered(100, 4).rule(Rule::Adjacent).start(start).goal(goal).build().unwrap().solve().unwrap().moves().count()
    };
    assert_eq!(length(by_disk("A,A,A,A,", "B,", "C"), by_disk("D,D,D,D,", "B,", "C")), 34);
    assert_eq!(length(by_disk("A,D,D,D,", "D,", "A"), by_disk("C,D,D,D,", "D,", "B")), 3);
}

#[test]
fn a_search_says_why_it_stopped() {
    let stop = |disks, limits: Limits| {
        lettered(disks, 4).rule(Rule::Adjacent).build().unwrap().solve_with(&limits).unwrap_err()
    };
    assert!(matches!(stop(40, Limits::new()), SolveError::OutOfReach { disks: 40, .. }));
    assert!(matches!(stop(14, Limits::new().memory(1 << 20)), SolveError::OutOfMemory { at_least: 50..=980, .. }));
    assert!(matches!(stop(14, Limits::new().positions(1000)), SolveError::OutOfPositions { at_least: 5..=980, .. }));
    assert!(matches!(stop(14, Limits::new().cancel_on(Arc::new(AtomicBool::new(true)))), SolveError::Cancelled { .. }));
    assert_eq!(lettered(500, 4).arcs("A:B,B:C,C:D").build().unwrap().solve().unwrap_err(), SolveError::Unsolvable);
}

/// The radii are OEIS A382111 (Korf 2004).
#[test]
fn exploring_visits_every_position_once() {
    for (disks, radius) in [(0, 0), (3, 5), (10, 49), (13, 97)] {
        let layers = lettered(disks, 4).build().unwrap().explore(&Limits::new()).unwrap();
        assert_eq!((layers.iter().sum::<u64>(), layers.len() - 1), (4u64.pow(disks as u32), radius));
    }
    assert_eq!(
        lettered(11, 4).rule(Rule::Cyclic).build().unwrap().explore(&Limits::new()).unwrap().iter().sum::<u64>(),
        1 << 22
    );
    assert_eq!(Puzzle::tower(9, Rule::Adjacent).unwrap().explore(&Limits::new()).unwrap(), [1; 19_683]);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_step_agrees_with_a_replay(puzzle in puzzles(200), share in any::<u32>(), moves in 0..3000usize) {
        let plan = puzzle.solve().unwrap();
        let step = (plan.length() * share) >> 32u8;
        let made: Vec<Move> = plan.moves_after(step.clone()).take(moves).collect();
        let (before, after) = (plan.position_after(step.clone()).unwrap(), plan.position_after(&step + made.len()).unwrap());
        prop_assert_eq!(&replay(&puzzle, &before, made.iter().copied()), &after);
        if let Some(&last) = made.last() {
            prop_assert_eq!(plan.move_at(&step + made.len()), Some(last));
            prop_assert_eq!(plan.moves_after(step.clone()).nth(made.len() - 1), Some(last));
        }
        let found = puzzle.locate(&before, &Limits::new()).unwrap();
        prop_assert_eq!((found.remaining, found.step), (Some(plan.length() - &step), Some(step)));
    }

    #[test]
    fn moves_by_disk_agree_with_a_count(puzzle in puzzles(8)) {
        let plan = puzzle.solve().unwrap();
        let counted = (1..=puzzle.disks() as u16).map(|disk| BigUint::from(plan.moves().filter(|step| step.disk == disk).count()));
        prop_assert_eq!(plan.moves_by_disk(), counted.collect::<Vec<_>>());
    }
}
