//! A report on a move list, in words.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use hanoi_core::check::{Assumption, Fault, Report, Verdict};
use hanoi_core::{Position, Puzzle};

use crate::text::{self, BAD, GOOD, counted, inert, rounded};

/// Positions of more disks than this are left to the JSON.
const SHOWN_DISKS: usize = 64;

/// The whole report, with colour codes.
pub fn in_full(file: &str, report: &Report) -> String {
    let style = if report.solved { GOOD } else { BAD };
    let mut lines = vec![format!("{}: {style}{}{style:#}: {}", inert(file), report.verdict, inert(&summary(report)))];
    lines.extend(report.fault.as_ref().map(|fault| snippet(file, fault)));
    let position = report
        .position
        .as_ref()
        .filter(|position| !report.solved && report.verdict != Verdict::Empty && position.disks() <= SHOWN_DISKS);
    let layout = report
        .reading
        .layout
        .as_ref()
        .map(|layout| format!("{layout}  ({} passed over)", counted(report.reading.ignored_lines, "line")));
    let details = [
        ("position", position.map(|position| text::stacks(&position.stacks(), report.puzzle.pegs()))),
        ("wasted", report.first_wasted.map(|step| format!("move {step} is the first that brings the goal no nearer"))),
    ];
    let hints = report.hints.iter().map(|hint| ("hint", Some(hint.clone())));
    let reading = [("read as", layout), ("assumed", assumptions(report).filter(|_| report.verdict != Verdict::Empty))];
    let details = details.into_iter().chain(hints).chain(reading);
    lines.extend(details.filter_map(|(label, text)| Some(format!("  {:<9} {}", format!("{label}:"), inert(&text?)))));
    lines.join("\n")
}

/// How far the list came, in a clause.
pub fn summary(report: &Report) -> String {
    let assumed = if report.reading.assumed.contains(&Assumption::Disks) { " (assumed)" } else { "" };
    let disks = format!("{}{assumed}", counted(report.puzzle.disks(), "disk"));
    let moves = counted(report.moves, if report.solved { "move" } else { "legal move" });
    match (report.verdict, &report.shortest, &report.remaining) {
        (Verdict::Empty, ..) => "no moves were found".into(),
        (Verdict::Optimal, ..) => format!("{disks} in {moves}, the fewest possible"),
        (Verdict::Solved, Some(shortest), _) => format!("{disks} in {moves}; the fewest is {shortest}"),
        (Verdict::Solved, None, _) => format!("{disks} in {moves}; the fewest is not proven"),
        (_, _, Some(remaining)) => format!("{moves} with {disks}, {} from the goal", rounded(remaining, 30)),
        _ => format!("{moves} with {disks}"),
    }
}

/// What is wrong, in one line, or nothing for a flawless list.
pub fn complaint(report: &Report) -> Option<String> {
    let fault = report.fault.as_ref().map(|fault| format!("line {}, {}", fault.line, fault.message));
    let wasted = report.first_wasted.filter(|_| fault.is_none()).map(|step| format!("move {step} is the first wasted"));
    let parts: Vec<String> = fault.into_iter().chain(wasted).chain(report.hints.iter().cloned()).collect();
    (!parts.is_empty()).then(|| inert(&parts.join("; ")))
}

fn snippet(file: &str, fault: &Fault) -> String {
    let (file, message) = (inert(file), inert(&fault.message));
    let lines: Vec<String> =
        fault.text.lines().map(|line| inert(&anstream::adapter::strip_str(line).to_string())).collect();
    let source = lines.join("\n");
    let kind = fault.kind.to_string();
    let mark = AnnotationKind::Primary.span(0..source.len()).label(&kind);
    let snippet = Snippet::source(&source).path(&file).line_start(fault.line as usize).annotation(mark);
    Renderer::styled().render(&[Level::ERROR.primary_title(&message).element(snippet)])
}

fn assumptions(report: &Report) -> Option<String> {
    let puzzle = &report.puzzle;
    let describe = |assumption: &Assumption| match assumption {
        Assumption::Pegs => format!("the pegs {}", puzzle.pegs().names().join(", ")),
        Assumption::Disks => format!("{} (-n settles it)", counted(puzzle.disks(), "disk")),
        Assumption::Start => format!("the start {}", end(puzzle, puzzle.start())),
        Assumption::Goal => format!("the goal {}", end(puzzle, puzzle.goal())),
        Assumption::Rule => format!("the {} rule, all from the first line", puzzle.rule().name().unwrap_or("saved")),
        Assumption::DisksFromZero => "disks numbered from 0".into(),
        other => other.to_string(),
    };
    Some(report.reading.assumed.iter().map(describe).collect::<Vec<_>>().join("; ")).filter(|text| !text.is_empty())
}

fn end(puzzle: &Puzzle, position: &Position) -> String {
    position.tower_peg().map_or_else(|| position.to_string(), |peg| puzzle.pegs().name(peg).into())
}
