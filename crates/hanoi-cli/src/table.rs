//! Columns that line up, in any script.

use unicode_width::UnicodeWidthStr;

/// The rows as lines. The columns for which `is_figure` holds are set to the right.
pub fn lines(rows: &[Vec<String>], is_figure: impl Fn(usize) -> bool) -> Vec<String> {
    let width =
        |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(width).collect();
    let line = |row: &Vec<String>| {
        let cell = |(column, cell): (usize, &String)| {
            let padding = " ".repeat(widths[column] - cell.width());
            if is_figure(column) { format!("{padding}{cell}") } else { format!("{cell}{padding}") }
        };
        row.iter().enumerate().map(cell).collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}
