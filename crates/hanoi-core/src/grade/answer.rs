//! Picking the answer among a response's lists, and replaying it.

use std::ops::Range;

use super::list::{Ending, Form, Found, Rank, What};
use super::regions::{self, Region};
use super::sentence::Sentences;
use super::{Lists, Pick, extract};
use crate::check::frame::Frame;
use crate::check::naming::Naming;
use crate::check::replay::Replay;
use crate::check::verdict::Outcome;
use crate::notation::read::token::{fold, tokens};
use crate::notation::read::{Expected, List, Listener, Name, Place, Remark, Said, Spelling};
use crate::puzzle::{Pegs, Puzzle, PuzzleError};
use crate::solve::Distance;

pub(super) struct Answer<'a> {
    puzzle: &'a Puzzle,
    text: Vec<u8>,
    chosen: Option<Found>,
    pub lists: Lists,
}

impl<'a> Answer<'a> {
    pub fn find(puzzle: &'a Puzzle, response: &[u8], pick: Pick) -> Self {
        let (text, regions) = regions::split(response);
        let pegs = puzzle.pegs();
        let sentences = Sentences { names: pegs.names().iter().map(|name| tokens(name.as_bytes())).collect() };
        // Inference is dear, so only the first and last few regions and fences get it.
        let worth_inferring = |index: usize, count: usize| index < 4 || index + 4 >= count;
        let mut lists = Vec::new();
        for (index, region) in regions.iter().enumerate() {
            let mut found = extract::lists(&text, region, &sentences);
            if found.is_empty() && (region.marked || regions.len() == 1) && worth_inferring(index, regions.len()) {
                let rank = if region.marked { Rank::Marked } else { Rank::Prose };
                found.extend(in_another_layout(&text, region.range.clone(), rank, puzzle));
            }
            if found.is_empty() && worth_inferring(index, regions.len()) {
                let fences = regions::text_fences(&text, region);
                let worth = fences.iter().enumerate().filter(|&(index, _)| worth_inferring(index, fences.len()));
                found.extend(
                    worth.filter_map(|(_, fence)| in_another_layout(&text, fence.clone(), Rank::SetApart, puzzle)),
                );
            }
            if let [only] = &mut found[..]
                && only.form == Form::Sentences
            {
                only.strict = is_strict(&text, region, only, pegs);
            }
            lists.extend(found);
        }
        let top = lists.iter().map(|list| list.rank).max();
        let is_top = |list: &Found| Some(list.rank) == top;
        let index = match pick {
            Pick::First => lists.iter().position(is_top),
            Pick::Last => lists.iter().rposition(is_top),
        };
        let line = index.map(|index| line_of(&text, 0..lists[index].span.start) + 1);
        let report = Lists { found: lists.len(), graded: index.map(|index| index + 1), line };
        Self { puzzle, chosen: index.map(|index| lists.swap_remove(index)), text, lists: report }
    }

    pub fn is_strict(&self) -> bool {
        self.chosen.as_ref().is_some_and(|list| list.strict)
    }

    pub fn replay(&self, shortest: Option<Distance>) -> Result<Outcome, PuzzleError> {
        let pegs = self.puzzle.pegs();
        let begin = |naming| Replay::new(Frame::of(self.puzzle), naming, shortest);
        let Some(list) = &self.chosen else {
            return begin(Naming::by_names(pegs.clone(), Spelling::default()))?.finish(None, false);
        };
        if list.form == Form::Other
            && let Some(other) = infer(&self.text[list.span.clone()], self.puzzle)
        {
            let (layout, mut replay) = (other.layout(), begin(Naming::of_list(pegs.clone(), &other))?);
            let is_whole = other
                .after_lines(line_of(&self.text, 0..list.span.start))
                .read(Some(self.puzzle.start()), &mut replay)
                .is_ok();
            return replay.finish(layout, !is_whole);
        }
        let mut replay =
            begin(Naming::new(pegs.clone(), &self.names(list), Spelling::default(), list.form != Form::Sentences))?;
        let (mut line, mut counted) = (1, 0);
        for item in &list.items {
            line += line_of(&self.text, counted..item.span.start);
            counted = item.span.start;
            let place = Place { line, text: &self.text[item.span.clone()] };
            match &item.what {
                What::Move { disk, from, to } => {
                    let [from, to] =
                        [from, to].map(|name| replay.peg(&String::from_utf8_lossy(&self.text[name.clone()])));
                    let disk = disk.map(|disk| u16::try_from(disk).unwrap_or(u16::MAX));
                    if replay.moved(Said { disk, from, to }, place).is_break() {
                        break;
                    }
                }
                What::Broken => replay.remark(Remark::Broken("this cannot be read as a move"), place),
                What::Gap(gap) => replay.remark(Remark::Gap(*gap), place),
            }
        }
        // A solution that lacks only its closing bracket or tag is a slip of format.
        let cut_off =
            list.ending == Ending::InAMove || list.ending == Ending::Open && replay.position() != *self.puzzle.goal();
        replay.finish(Some(list.form.describe().into()), cut_off)
    }

    /// The names in the list's first moves.
    fn names(&self, list: &Found) -> Vec<Name> {
        let mut names: Vec<Name> = Vec::new();
        for item in list.items.iter().take(64) {
            let What::Move { from, to, .. } = &item.what else { continue };
            for name in [from, to] {
                let shown = String::from_utf8_lossy(&self.text[name.clone()]);
                match names.iter_mut().find(|known| known.shown == shown) {
                    Some(known) => known.uses += 1,
                    None => names.push(Name { folded: fold(&shown), shown: shown.into(), uses: 1 }),
                }
            }
        }
        names
    }
}

fn line_of(text: &[u8], range: Range<usize>) -> u64 {
    memchr::memchr_iter(b'\n', &text[range]).count() as u64
}

fn infer<'a>(text: &'a [u8], puzzle: &Puzzle) -> Option<List<'a>> {
    let (pegs, scattered) = (puzzle.pegs(), puzzle.start().tower_peg().is_none());
    let mut list = List::open(text).ok()?;
    list.infer(&Expected { pegs: pegs.count(), names: pegs.names().into(), scattered }, None).ok()?;
    list.layout().map(|_| list)
}

/// A stretch that is a list as a whole, in any layout that `check` reads.
fn in_another_layout(text: &[u8], span: Range<usize>, rank: Rank, puzzle: &Puzzle) -> Option<Found> {
    let content = &text[span.clone()];
    let head = &content[..content.len().min(16 << 10)];
    let moves = infer(head, puzzle)?.survey.moves;
    let lines = head.split(|&byte| byte == b'\n').filter(|line| line.iter().any(u8::is_ascii_alphanumeric)).count();
    let is_list = moves * 10 >= lines * 7 && (rank == Rank::Marked || moves >= 3 && lines >= 3);
    is_list.then(|| Found { rank, form: Form::Other, items: Vec::new(), span, ending: Ending::Closed, strict: false })
}

/// Whether answer tags hold nothing but `Move 1 from A to B` lines.
fn is_strict(text: &[u8], region: &Region, list: &Found, pegs: &Pegs) -> bool {
    let name = |range: &Range<usize>| pegs.names().iter().find(|name| name.as_bytes() == &text[range.clone()]);
    let exact = |what: &What| match what {
        What::Move { disk, from, to } => Some(format!("Move {} from {} to {}", (*disk)?, name(from)?, name(to)?)),
        _ => None,
    };
    let mut lines = text[region.range.clone()].trim_ascii().split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    let in_tags = text[region.range.end..].starts_with(b"</answer>");
    in_tags
        && list.items.iter().all(|item| exact(&item.what).is_some_and(|line| lines.next() == Some(line.as_bytes())))
        && lines.next().is_none()
}
