use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::puzzle::{Board, Position, Rule};

pub(crate) fn assert_solves(graph: &Graph, start: &[Peg], goal: &[Peg], moves: &[Move]) {
    let mut board = Board::new(graph, &Position::trusted(graph.pegs(), start.to_vec()));
    for step in moves {
        board.play(Some(step.disk), step.from, step.to).unwrap();
    }
    assert_eq!(board.position().by_disk(), goal);
}

/// Random rules, half of them with one-way arcs.
pub(crate) fn graphs(pegs: u8) -> impl Strategy<Value = Graph> {
    (0.25..0.95, any::<bool>()).prop_flat_map(move |(density, two_way)| {
        prop::collection::vec(prop::bool::weighted(density), 256).prop_map(move |chosen| {
            let complete = Graph::new(&Rule::Classic, pegs.into()).unwrap();
            let key = |a: Peg, b: Peg| {
                if two_way { a.min(b).index() * 16 + a.max(b).index() } else { a.index() * 16 + b.index() }
            };
            Graph::new(&Rule::Arcs(complete.arcs().filter(|&(a, b)| chosen[key(a, b)]).collect()), pegs.into()).unwrap()
        })
    })
}

fn puzzles() -> impl Strategy<Value = (Graph, Vec<Peg>, Vec<Peg>)> {
    let sizes = prop::sample::select(vec![(3u8, 9usize), (4, 4), (4, 8), (5, 7), (6, 6), (9, 4), (16, 4)]);
    sizes.prop_flat_map(|(pegs, disks)| {
        let position = prop::collection::vec((0..pegs).prop_map(Peg), disks);
        (graphs(pegs), position.clone(), position)
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_fast_search_agrees_with_the_plain_one((graph, start, goal) in puzzles()) {
        let limits = Limits::new();
        let expected = plain::moves(&graph, &start, &goal, &limits);
        let found = moves(&graph, &start, &goal, &limits);
        prop_assert_eq!(found.as_ref().map(Vec::len), expected.as_ref().map(Vec::len));
        prop_assert_eq!(distance(&graph, &start, &goal, &limits).ok(), found.as_ref().ok().map(|moves| moves.len() as u64));
        for moves in found.iter().chain(&expected) {
            assert_solves(&graph, &start, &goal, moves);
        }
    }
}

#[test]
fn the_moves_depend_on_neither_threads_nor_memory() {
    let position = |digits: &str| digits.bytes().map(|digit| Peg(digit - b'0')).collect::<Vec<_>>();
    let (start, goal) = (position("3012302113200"), position("1230021330121"));
    for rule in [Rule::Classic, Rule::Star, Rule::Cyclic] {
        let graph = Graph::new(&rule, 4).unwrap();
        let alone = moves(&graph, &start, &goal, &Limits::new().threads(1)).unwrap();
        assert_solves(&graph, &start, &goal, &alone);
        assert_eq!(moves(&graph, &start, &goal, &Limits::new().threads(3).memory(200 << 20)).unwrap(), alone);
    }
}

#[test]
fn the_formulas_agree_with_the_search() {
    for (rule, pegs, most) in
        [(Rule::Classic, 4, 12), (Rule::Star, 4, 11), (Rule::Classic, 5, 11), (Rule::Classic, 7, 7)]
    {
        for disks in 0..=most {
            let setup = crate::Setup::new().disks(disks).pegs(crate::Pegs::lettered(pegs).unwrap());
            let puzzle = setup.rule(rule.clone()).build().unwrap();
            let (start, goal) = (puzzle.start().by_disk(), puzzle.goal().by_disk());
            let planned: Vec<Move> = puzzle.by_formula(&Limits::new()).unwrap().unwrap().moves().collect();
            assert_solves(puzzle.graph(), start, goal, &planned);
            assert_eq!(
                distance(puzzle.graph(), start, goal, &Limits::new()),
                Ok(planned.len() as u64),
                "{rule:?} {pegs} {disks}"
            );
        }
    }
}
