//! Deciding which columns of a table are the source, the target, the disk and the step.
//!
//! The evidence is in the text alone: two columns that share a few values and differ in each row,
//! and the words beside them. No reading is ever tried on the puzzle.

use super::column::{Column, labelled, tally};
use super::table::Table;
use crate::notation::read::layout::Expected;
use crate::notation::read::pattern::{Pattern, Slot};
use crate::notation::read::token::{Kind, Token};
use crate::notation::read::words::{Role, has_arrow, has_left_arrow, mentions};

/// A table read as moves.
#[derive(Clone)]
pub(super) struct Guess {
    pub pattern: Pattern,
    pub names: Vec<u64>,
    pub name_kind: Option<Kind>,
    /// From 0 to 1, how well the rows behave like moves.
    pub quality: f64,
    /// Whether a word or an arrow links the two pegs.
    pub linked: bool,
    /// Another reading with just as much evidence.
    pub rival: Option<Pattern>,
}

pub(super) struct Context<'a> {
    pub text: &'a [u8],
    pub expected: &'a Expected,
    /// The names that the options give.
    pub given: Vec<u64>,
    pub fine: bool,
}

/// One choice of columns. `first` is printed before `second`.
struct Choice<'a> {
    first: &'a Column,
    second: &'a Column,
    disk: Option<&'a Column>,
    backward: bool,
    linked: bool,
    quality: f64,
    evidence: f64,
}

impl Choice<'_> {
    /// Where the evidence is close, the disk usually comes before the pegs, or else after them.
    fn score(&self) -> f64 {
        let custom = self.disk.map_or(0.0, |disk| {
            0.3 * f64::from(disk.first < self.first.first) + 0.1 * f64::from(disk.first > self.second.first)
        });
        self.evidence + custom
    }

    fn reads_like(&self, other: &Self) -> bool {
        let disks = |choice: &Self| choice.disk.map(|disk| disk.values.clone());
        self.first.values == other.first.values
            && self.second.values == other.second.values
            && disks(self) == disks(other)
    }
}

struct Reader<'a> {
    context: &'a Context<'a>,
    table: &'a Table<'a>,
    columns: &'a [Column],
    step: Option<usize>,
    /// All the fixed tokens of a row.
    fixed: Vec<Token>,
}

pub(super) fn guess(context: &Context, table: &Table, header: &[Token]) -> Option<Guess> {
    let columns = labelled(table, header);
    let fixed = columns.iter().filter_map(Column::fixed).collect();
    let reader = Reader { context, table, columns: &columns, step: find_step(&columns, context.expected), fixed };
    let joined = joined_columns(table, &columns);
    let mut pegs: Vec<&Column> =
        columns.iter().filter(|column| reader.could_be_peg(column)).chain(&joined).take(24).collect();
    pegs.sort_by_key(|column| column.first);
    let pairs = pegs
        .iter()
        .flat_map(|&first| pegs.iter().filter(|second| first.end <= second.first).map(move |&second| (first, second)));
    let mut choices: Vec<Choice> = pairs.filter_map(|(first, second)| reader.weigh(first, second)).collect();
    choices.sort_by(|a, b| b.score().total_cmp(&a.score()));
    let best = choices.first()?;
    let rival = choices.iter().find(|other| (other.evidence - best.evidence).abs() < 1e-9 && !other.reads_like(best));
    // Three numbers in brackets have a custom strong enough to settle a tie.
    let is_triple = best.disk.is_some() && reader.fixed.iter().any(|token| token.is_any("[("));
    let mut names = tally(best.first.values.iter().chain(&best.second.values).copied());
    names.truncate(context.expected.pegs);
    Some(Guess {
        pattern: reader.pattern(best),
        names: names.into_iter().map(|(name, _)| name).chain(context.given.iter().copied()).collect(),
        name_kind: best.first.kind().filter(|&kind| best.second.kind() == Some(kind)).or(Some(Kind::Word)),
        quality: best.quality,
        linked: best.linked,
        rival: rival.filter(|_| !is_triple && !best.linked).map(|rival| reader.pattern(rival)),
    })
}

/// The column that numbers the moves. In a short list, 1, 2, 3 may just as well be disks, or the
/// pegs that one disk passes.
fn find_step(columns: &[Column], expected: &Expected) -> Option<usize> {
    let leads_on = |from: &Column, to: &Column| {
        from.first < to.first && from.values[1..] == to.values[..to.values.len() - 1] && to.is_number()
    };
    let has_disk = |not: usize| columns.iter().any(|other| other.first != not && other.label == Some(Role::Disk));
    columns.iter().position(|column| {
        let marked = columns.get(column.end).and_then(Column::fixed).is_some_and(|next| next.is_any(":.)"));
        let leads = column.first == 0
            && (column.values.len() == 3 && !expected.scattered
                || columns.iter().filter(|other| other.kind() != Some(Kind::Sign)).count() > 3);
        let trails = column.label == Some(Role::Step)
            && columns[column.end..].iter().all(|rest| rest.kind() == Some(Kind::Sign));
        let sure = column.values.len() > 3 || marked || leads || trails || has_disk(column.first);
        let is_route = !marked
            && column.label.is_none()
            && column.values.iter().all(|&value| value <= expected.pegs as u64)
            && (column.tally.len() < column.values.len()
                || column.values[0] > 1
                || columns.iter().any(|other| leads_on(column, other) || leads_on(other, column)));
        column.counts_up() && sure && !is_route && !matches!(column.label, Some(Role::Disk | Role::From | Role::To))
    })
}

/// Neighbouring words that change together, and so may be one name.
fn joined_columns(table: &Table, columns: &[Column]) -> Vec<Column> {
    let changing = |column: &Column| column.tally.len() > 1 && column.kind().is_some_and(|kind| kind != Kind::Sign);
    let mut joined = Vec::new();
    for first in columns.iter().filter(|column| changing(column) && !column.is_number()) {
        for last in columns[first.end..].iter().take(3).filter(|column| changing(column)) {
            let whole = Column { label: first.label, ..Column::new(table, first.first, last.end) };
            if whole.tally.len() <= first.tally.len().max(last.tally.len()).max(3) {
                joined.push(whole);
            }
        }
    }
    joined
}

impl<'a> Reader<'a> {
    fn rows(&self) -> usize {
        self.table.rows.len()
    }

    fn could_be_peg(&self, column: &Column) -> bool {
        let Some(token) = column.sample.filter(|_| column.width.0 > 0 && column.kind() != Some(Kind::Sign)) else {
            return false;
        };
        let labelled =
            matches!(column.label, Some(Role::From | Role::To)) && !token.has_any(&[Role::From, Role::To, Role::Peg]);
        let beside_arrow = self.rows() < 3 && has_arrow(&self.fixed);
        self.step != Some(column.first)
            && (column.tally.len() > 1 || token.kind != Kind::Word || labelled || beside_arrow || self.is_usual(column))
    }

    /// Whether its commonest value is a name that pegs often have, or were given.
    fn is_usual(&self, column: &Column) -> bool {
        let pegs = self.context.expected.pegs as u32;
        self.context.given.contains(&column.tally[0].0)
            || column.sample.is_some_and(|token| match column.kind() {
                Some(Kind::Number) => token.value <= pegs,
                Some(Kind::Letter) => true,
                _ => token.is_usual_peg_name(),
            })
    }

    fn weigh(&self, first: &'a Column, second: &'a Column) -> Option<Choice<'a>> {
        let share = |holds: &dyn Fn(&u64, &u64) -> bool| {
            first.values.iter().zip(&second.values).filter(|(a, b)| holds(a, b)).count() as f64 / self.rows() as f64
        };
        let names = tally(first.values.iter().chain(&second.values).copied());
        let is_name = |value: &u64| names.iter().take(self.context.expected.pegs).any(|(name, _)| name == value);
        let (inside, differ) = (share(&|a, b| is_name(a) && is_name(b)), share(&|a, b| a != b));
        let shared = first.tally.iter().any(|(value, _)| second.values.contains(value));

        let between: Vec<Token> = self.columns[first.end..second.first].iter().filter_map(Column::fixed).collect();
        let labels = (first.label, second.label);
        let backward = labels == (Some(Role::To), Some(Role::From)) || has_left_arrow(&between);
        let arrow = has_arrow(&between) && between.len() <= 6;
        let links = if backward {
            2
        } else {
            u8::from(labels.0 == Some(Role::From)) + u8::from(labels.1 == Some(Role::To) || arrow)
        };
        let usual = u8::from(self.is_usual(first)) + u8::from(self.is_usual(second));
        let same_kind = first.kind() == second.kind() || !first.is_number() && !second.is_number() && usual < 2;

        let speaks_of_moves = mentions(&self.fixed, Role::Move) || mentions(&self.fixed, Role::Disk);
        let others = self.columns.iter().filter(|column| {
            !(first.first..first.end).contains(&column.first) && !(second.first..second.end).contains(&column.first)
        });
        let wordless = others
            .clone()
            .all(|column| column.sample.is_none_or(|token| !token.is_word() || token.has_any(&[Role::From, Role::To])))
            && !between.iter().any(|token| token.is_any(".:/"));
        let believable = if self.rows() >= 3 && shared && differ >= 0.5 {
            inside >= 0.5 || links > 0 && names.len() <= 16
        } else if usual == 2 {
            // In any language, two different letters after a 1 are a first move.
            let names_disk_one = others.clone().any(|column| column.is_number() && column.values[0] == 1);
            let lettered = first.kind() == Some(Kind::Letter) && (names_disk_one || arrow);
            let linked = links > 0 && (speaks_of_moves || wordless || links == 2 || arrow && names_disk_one);
            same_kind
                && (linked
                    || differ == 1.0
                        && inside == 1.0
                        && (wordless || (speaks_of_moves || lettered) && self.rows() < 3 || shared))
        } else {
            same_kind
                && (links == 2 && speaks_of_moves
                    || arrow && (wordless || speaks_of_moves)
                    || links > 0 && shared && differ == 1.0)
        };
        if !believable {
            return None;
        }

        let disk_evidence = |column: &Column| {
            let counts_disks = self
                .columns
                .get(column.end)
                .and_then(Column::fixed)
                .is_some_and(|next| next.has_any(&[Role::Disk, Role::Disks]));
            let plausible = match column.label {
                Some(Role::Disk) => true,
                Some(Role::From | Role::To | Role::Via) => false,
                _ if column.tally.len() == 1 => {
                    !counts_disks && column.values[0] <= 16 && (wordless || column.label == Some(Role::Step))
                }
                // With more pegs, most disks move only a few times.
                _ if self.context.expected.pegs > 3 => true,
                _ => column.tally.len() <= 3.max(self.rows() / 2) || self.rows() <= 16 && column.disk_likeness() > 0.4,
            };
            (plausible && column.is_number() && self.step != Some(column.first))
                .then(|| 3.0 * column.disk_likeness() + 3.0 * f64::from(column.label == Some(Role::Disk)))
        };
        let disk = others
            .clone()
            .filter_map(|column| Some((column, disk_evidence(column)?)))
            .max_by(|a, b| a.1.total_cmp(&b.1));
        let explained =
            |column: &&Column| self.step == Some(column.first) || disk.is_some_and(|disk| disk.0.first == column.first);
        let unexplained =
            others.filter(|column| (column.varies() || column.width.0 != column.width.1) && !explained(column)).count();
        let unfit = |column: &Column| {
            f64::from(matches!(column.label, Some(Role::Disk | Role::Via))) * 3.0
                + f64::from(!column.varies()) * f64::from(self.rows() > 2) * 2.5
        };
        let of_values = 4.0 * (inside + differ) + 2.0 * f64::from(shared && differ > 0.0 && self.rows() > 2);
        let of_words = 1.5 * f64::from(links) + 0.5 * f64::from(usual) + f64::from(same_kind);
        let against = 2.0 * unexplained as f64 + unfit(first) + unfit(second);
        // Of two fixed words after "from", the name is the later: "from rod north to rod south".
        let lateness = f64::from(self.rows() < 3 && links > 0) * (second.first as f64 * 1.5 - between.len() as f64);
        let evidence = of_values + of_words + disk.map_or(0.0, |disk| disk.1) - against + 0.01 * lateness;
        let quality = (inside + differ) / 2.0 * 0.8f64.powi(unexplained.min(4) as i32);
        // Three numbers are a disk and two pegs, if they can be, where the disks' order shows nothing.
        let customary = quality == 1.0
            && disk.is_some_and(|(disk, _)| disk.first < first.first && !disk.values.contains(&0))
            && (self.context.expected.scattered || self.table.is_in_square_brackets(self.context.text));
        let evidence = evidence + 3.0 * f64::from(customary);
        Some(Choice { first, second, disk: disk.map(|disk| disk.0), backward, linked: links > 0, quality, evidence })
    }

    fn pattern(&self, choice: &Choice) -> Pattern {
        let (from, to) = if choice.backward { (choice.second, choice.first) } else { (choice.first, choice.second) };
        let (mut slots, mut at) = (Vec::new(), 0);
        while let Some(column) = self.columns.get(at) {
            let (slot, end) = match column.fixed() {
                _ if at == from.first => (Slot::From(from.name_width()), from.end),
                _ if at == to.first => (Slot::To(to.name_width()), to.end),
                _ if choice.disk.is_some_and(|disk| disk.first == at) => (Slot::Disk, column.end),
                _ if self.step == Some(at) => (Slot::Step, column.end),
                Some(token) if !token.is_number() || column.tally.len() == 1 => {
                    (Slot::fixed(self.context.text, token), column.end)
                }
                _ if column.width.0 == column.width.1 => (Slot::Other(column.width), column.end),
                _ => (Slot::Other((0, 2 * column.width.1 + 16)), column.end),
            };
            slots.push((slot, column.sample.is_none_or(|token| token.spaced)));
            at = end;
        }
        Pattern { slots, fine: self.context.fine }
    }
}
