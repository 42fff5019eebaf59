//! What one column of a table, or a few side by side, holds.

use super::table::Table;
use crate::notation::read::pattern::{NAME_WIDTH, Width};
use crate::notation::read::token::{Kind, Token, joint_id};
use crate::notation::read::words::Role;

pub(super) struct Column {
    /// The table's columns that it covers.
    pub first: usize,
    pub end: usize,
    /// Each row's value.
    pub values: Vec<u64>,
    /// The distinct values with their counts, the commonest first.
    pub tally: Vec<(u64, usize)>,
    /// The first token of a row with the commonest value.
    pub sample: Option<Token>,
    pub width: Width,
    /// The word that says what it holds.
    pub label: Option<Role>,
}

pub(super) fn tally(values: impl IntoIterator<Item = u64>) -> Vec<(u64, usize)> {
    let (mut tally, mut seen) = (Vec::<(u64, usize)>::new(), [0u64; 16]);
    for value in values {
        // In text without moves nearly every value is new, and a bit for each spares the search.
        let (word, bit) = (&mut seen[(value >> 6) as usize % 16], 1 << (value % 64));
        let known = (*word & bit != 0).then(|| tally.iter_mut().find(|(other, _)| *other == value));
        match known.flatten() {
            Some((_, count)) => *count += 1,
            None => tally.push((value, 1)),
        }
        *word |= bit;
    }
    tally.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    tally
}

impl Column {
    pub fn new(table: &Table, first: usize, end: usize) -> Self {
        let values: Vec<u64> = table.cells(first, end).map(joint_id).collect();
        let tally = tally(values.iter().copied());
        let sample =
            table.cells(first, end).find(|cell| joint_id(cell) == tally[0].0).and_then(|cell| cell.first().copied());
        let width = table
            .cells(first, end)
            .fold((usize::MAX, 0), |(least, most), cell| (cell.len().min(least), cell.len().max(most)));
        Self { first, end, values, tally, sample, width, label: None }
    }

    /// The share of the rows that have the commonest value.
    pub fn sameness(&self) -> f64 {
        self.tally[0].1 as f64 / self.values.len() as f64
    }

    pub fn varies(&self) -> bool {
        self.sameness() <= 0.8
    }

    pub fn kind(&self) -> Option<Kind> {
        self.sample.filter(|_| self.width == (1, 1)).map(|token| token.kind)
    }

    pub fn is_number(&self) -> bool {
        self.kind() == Some(Kind::Number)
    }

    /// The fixed word or sign that nearly all rows have here.
    pub fn fixed(&self) -> Option<Token> {
        self.sample.filter(|_| self.width == (1, 1) && self.sameness() > 0.6)
    }

    pub fn name_width(&self) -> Width {
        if self.width.0 == self.width.1 { self.width } else { (1, NAME_WIDTH.1.max(self.width.1)) }
    }

    /// The share of neighbouring rows for which this holds.
    fn neighbours(&self, holds: impl Fn(u64, u64) -> bool) -> f64 {
        let pairs = self.values.windows(2);
        pairs.clone().filter(|pair| holds(pair[0], pair[1])).count() as f64 / pairs.len().max(1) as f64
    }

    pub fn counts_up(&self) -> bool {
        self.is_number() && self.neighbours(|a, b| a < b && b - a <= 3) >= 0.8
    }

    /// From 0 to 1, how much these numbers look like disks, among which the smallest comes first,
    /// comes often, and seldom twice running.
    pub fn disk_likeness(&self) -> f64 {
        let smallest = self.values.iter().copied().min().unwrap_or(0);
        let often = self.values.iter().filter(|&&value| value == smallest).count() as f64 / self.values.len() as f64;
        let first = if self.values[0] == smallest && smallest <= 1 { 0.9 + 0.1 * smallest as f64 } else { 0.0 };
        (first + (2.0 * often).min(1.0) + 2.0 * self.neighbours(|a, b| (a == smallest) != (b == smallest))) / 4.0
    }
}

/// The single columns, each labelled by the fixed words before it or by its cell in a header.
pub(super) fn labelled(table: &Table, header: &[Token]) -> Vec<Column> {
    let mut columns: Vec<Column> = (0..table.columns()).map(|index| Column::new(table, index, index + 1)).collect();
    let role_among = |token: &Token, roles: &[Role]| roles.iter().copied().find(|&role| token.has(role));
    for index in 0..columns.len() {
        let before = columns[..index].iter().rev().map_while(|column| column.fixed().filter(|_| !column.varies()));
        let words: Vec<Token> = before
            .filter(|token| !token.is_sign())
            .take_while(|token| token.kind == Kind::Word || token.has(Role::To) || token.has(Role::From))
            .take(3)
            .collect();
        let nearest = words.iter().find(|word| !word.has(Role::Numbered)).filter(|_| columns[index].is_number());
        let of_number = nearest.and_then(|word| role_among(word, &[Role::Disk, Role::Step]));
        let mut up_to_disk = words.iter().take_while(|word| !word.has(Role::Disk));
        columns[index].label =
            of_number.or_else(|| up_to_disk.find_map(|word| role_among(word, &[Role::From, Role::To, Role::Via])));
    }

    let separator = header.iter().find(|token| token.is_any(",;|"));
    let cells: Vec<&[Token]> = match separator {
        Some(separator) => header
            .split(|token| token.id == separator.id)
            .filter(|cell| cell.iter().any(|token| !token.is_sign() || token.is('#')))
            .collect(),
        None => header.chunk_by(|_, next| !next.spaced).collect(),
    };
    let role = |cell: &&[Token]| {
        cell.iter().find_map(|token| role_among(token, &[Role::Disk, Role::From, Role::To, Role::Via, Role::Step]))
    };
    let roles: Vec<Option<Role>> = cells.iter().map(role).collect();
    let values: Vec<&mut Column> = columns.iter_mut().filter(|column| column.kind() != Some(Kind::Sign)).collect();
    if values.len() == roles.len() && roles.contains(&Some(Role::From)) && roles.contains(&Some(Role::To)) {
        values.into_iter().zip(roles).for_each(|(column, role)| column.label = role);
    }
    columns
}
