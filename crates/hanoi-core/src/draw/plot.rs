//! The share of answers solved against the disks, with a line for each group.

use std::ops::RangeInclusive;

use super::palette::{Colour, DISKS, INK, PATH, WOOD};
use super::scene::{LETTER, wrap};
use super::svg::{self, Hex, escape};
use crate::analysis::Share;

const TITLE: &str = "Share solved, with 95% intervals";

/// The edges of the area that holds the lines.
const LEFT: f64 = 64.0;
const RIGHT: f64 = 584.0;
const TOP: f64 = 48.0;
const BOTTOM: f64 = 348.0;
/// Keeps the first and the last points off the edges.
const INSET: f64 = 16.0;

const WIDTH: i32 = 608;
const LEGEND_TOP: i32 = 420;
const LEGEND_ROW: i32 = 22;
const LEGEND_INDENT: i32 = 104;
const MOST_TICKS: usize = 16;

/// The disks' colours, without the yellow that a thin line is lost in.
const COLOURS: [Colour; 7] = [PATH, DISKS[5], DISKS[3], DISKS[6], DISKS[0], DISKS[4], INK];
/// Their number shares no factor with that of the colours, so that 28 lines differ.
const DASHES: [&str; 4] = ["none", "8 4", "2 4", "10 4 2 4"];

pub(crate) struct Line {
    /// Empty where there are no groups to tell apart.
    pub name: String,
    /// By rising number of disks.
    pub points: Vec<(usize, Share)>,
}

pub(crate) fn svg(lines: &[Line]) -> String {
    let sizes = || lines.iter().flat_map(|line| &line.points).map(|&(disks, _)| disks);
    let axis = Axis(sizes().min().unwrap_or(1)..=sizes().max().unwrap_or(1));
    let mut body = axis.frame();
    let mut height = LEGEND_TOP - 8;
    for (index, line) in lines.iter().enumerate() {
        let (colour, dashes) = (Hex(COLOURS[index % COLOURS.len()]), DASHES[index % DASHES.len()]);
        let pen = format!("stroke=\"{colour}\" stroke-width=\"2\" stroke-dasharray=\"{dashes}\" fill=\"none\"");
        body += &format!("<g fill=\"{colour}\">{}</g>\n", axis.line(line, &colour, &pen));
        if !line.name.is_empty() {
            body += &legend(&line.name, &pen, height + 8);
            height += LEGEND_ROW;
        }
    }
    svg::document(WIDTH, height, TITLE, &body)
}

fn legend(name: &str, pen: &str, y: i32) -> String {
    let name = wrap(name, ((WIDTH - LEGEND_INDENT) / LETTER) as usize - 2, 1).concat();
    format!(
        "<path d=\"M{LEFT} {}h32\" {pen}/><text x=\"{LEGEND_INDENT}\" y=\"{y}\" text-anchor=\"start\">{}</text>\n",
        y - 5,
        escape(&name)
    )
}

fn y(share: f64) -> f64 {
    BOTTOM - (BOTTOM - TOP) * share
}

/// The numbers of disks that the plot spans.
struct Axis(RangeInclusive<usize>);

impl Axis {
    fn x(&self, disks: usize) -> f64 {
        let span = self.0.end() - self.0.start();
        let along = if span == 0 { 0.5 } else { (disks - self.0.start()) as f64 / span as f64 };
        LEFT + INSET + (RIGHT - LEFT - 2.0 * INSET) * along
    }

    /// The title, the grid and the labels of both axes.
    fn frame(&self) -> String {
        let middle = LEFT.midpoint(RIGHT);
        let mut frame = format!("<text x=\"{middle}\" y=\"28\" font-weight=\"bold\">{TITLE}</text>\n");
        for percent in [0, 25, 50, 75, 100] {
            let y = y(f64::from(percent) / 100.0);
            frame += &format!("<path d=\"M{LEFT} {y}H{RIGHT}\" stroke=\"{}\" stroke-opacity=\".35\"/>", Hex(WOOD));
            frame += &format!("<text x=\"{}\" y=\"{}\" text-anchor=\"end\">{percent}%</text>\n", LEFT - 8.0, y + 5.0);
        }
        for disks in self.ticks() {
            frame += &format!("<text x=\"{:.1}\" y=\"{}\">{disks}</text>", self.x(disks), BOTTOM + 22.0);
        }
        frame + &format!("\n<text x=\"{middle}\" y=\"{}\">disks</text>\n", BOTTOM + 44.0)
    }

    /// Round numbers, as many as have room.
    fn ticks(&self) -> impl Iterator<Item = usize> {
        let span = self.0.end() - self.0.start();
        let most = if *self.0.end() < 100 { MOST_TICKS } else { MOST_TICKS / 2 };
        let mut gaps = [1, 10, 100, 1000].into_iter().flat_map(|power| [power, 2 * power, 5 * power]);
        let gap = gaps.find(|gap| span / gap < most).unwrap_or(span);
        (self.0.start().next_multiple_of(gap)..=*self.0.end()).step_by(gap)
    }

    /// A band for the intervals, the line over it, and a dot for each size.
    fn line(&self, line: &Line, colour: &Hex, pen: &str) -> String {
        let at = |disks: usize, share: f64| format!("{:.1},{:.1} ", self.x(disks), y(share));
        let highs = line.points.iter().map(|(disks, share)| at(*disks, share.high));
        let lows = line.points.iter().rev().map(|(disks, share)| at(*disks, share.low));
        let band: String = highs.chain(lows).collect();
        let course: String = line.points.iter().map(|(disks, share)| at(*disks, share.seen)).collect();
        // A band of one point has no area, so its outline shows the interval.
        let outline = if line.points.len() == 1 { 10 } else { 0 };
        let mut drawn = format!(
            "<polygon points=\"{}\" opacity=\".14\" stroke=\"{colour}\" stroke-width=\"{outline}\"/>\
             <polyline points=\"{}\" {pen}/>",
            band.trim_end(),
            course.trim_end()
        );
        for (disks, share) in &line.points {
            drawn += &format!("<circle cx=\"{:.1}\" cy=\"{:.1}\" r=\"3.5\"/>", self.x(*disks), y(share.seen));
        }
        drawn
    }
}
