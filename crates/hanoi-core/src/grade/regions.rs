//! The large parts of a response: thinking, which is dropped, and what is marked as the answer.

use std::ops::Range;

use memchr::memmem;

use super::markup::{blank, plain_latex, plain_signs};

const TEXT_FENCES: [&str; 9] = ["", "text", "txt", "plaintext", "plain", "csv", "json", "markdown", "output"];
const THINKING_TAGS: [&str; 5] = ["think", "thinking", "thought", "reasoning", "scratchpad"];

pub(super) struct Region {
    pub range: Range<usize>,
    /// In answer tags or a box.
    pub marked: bool,
    /// Something closes it, so its last line was not cut off.
    pub closed: bool,
}

/// The response with its thinking and LaTeX blanked out, at the same offsets, and its regions.
pub(super) fn split(response: &[u8]) -> (Vec<u8>, Vec<Region>) {
    let mut text = response.to_vec();
    let mut lower = response.to_ascii_lowercase();
    for tag in THINKING_TAGS {
        for range in thinking(&lower, tag) {
            blank(&mut text[range.clone()]);
            blank(&mut lower[range]);
        }
    }
    plain_signs(&mut text);
    let boxes = boxes(&lower);
    boxes.iter().for_each(|boxed| plain_latex(&mut text[boxed.range.clone()]));
    let mut marked = answer_tags(&lower);
    marked.extend(boxes);
    marked.sort_by_key(|region| region.range.start);

    let (mut regions, mut at) = (Vec::new(), 0);
    for region in marked {
        if region.range.start >= at {
            regions.push(Region { range: at..region.range.start, marked: false, closed: true });
            at = region.range.end;
            regions.push(region);
        }
    }
    regions.push(Region { range: at..text.len(), marked: false, closed: false });
    (text, regions)
}

/// Whether a code fence with this after its backticks holds text. Any other holds a program.
pub(super) fn holds_text(language: &[u8]) -> bool {
    TEXT_FENCES.iter().any(|name| language.trim_ascii().eq_ignore_ascii_case(name.as_bytes()))
}

/// What the closed fences of text in a region hold.
pub(super) fn text_fences(text: &[u8], region: &Region) -> Vec<Range<usize>> {
    let marks: Vec<usize> =
        memmem::find_iter(&text[region.range.clone()], b"```").map(|at| region.range.start + at).collect();
    let content = |pair: &[usize]| {
        let start = pair[0] + memchr::memchr(b'\n', &text[pair[0]..pair[1]])? + 1;
        holds_text(&text[pair[0] + 3..start]).then_some(start..pair[1])
    };
    marks.chunks_exact(2).filter_map(content).collect()
}

/// Each opening and closing tag in order, with whether it opens.
fn tags(lower: &[u8], name: &str) -> Vec<(Range<usize>, bool)> {
    let mut found = Vec::new();
    for (tag, opens) in [(format!("<{name}>"), true), (format!("</{name}>"), false)] {
        found.extend(memmem::find_iter(lower, &tag).map(|at| (at..at + tag.len(), opens)));
    }
    found.sort_by_key(|(range, _)| range.start);
    found
}

/// Chat templates often supply the opening tag, so a first closing tag needs none.
fn thinking(lower: &[u8], name: &str) -> Vec<Range<usize>> {
    let (mut ranges, mut open) = (Vec::new(), None);
    for (tag, opens) in tags(lower, name) {
        if opens {
            open = open.or(Some(tag.start));
        } else if let Some(start) = open.take().or(ranges.is_empty().then_some(0)) {
            ranges.push(start..tag.end);
        }
    }
    ranges.extend(open.map(|start| start..lower.len()));
    ranges
}

fn answer_tags(lower: &[u8]) -> Vec<Region> {
    let (mut regions, mut open) = (Vec::new(), None);
    for (tag, opens) in tags(lower, "answer") {
        if opens {
            open = Some(tag.end);
        } else if let Some(start) = open.take() {
            regions.push(Region { range: start..tag.start, marked: true, closed: true });
        }
    }
    // A tag that is only mentioned in a sentence opens nothing.
    let begins_line = |&start: &usize| {
        lower[..start - "<answer>".len()].iter().rev().find(|&&byte| byte != b' ').is_none_or(|&byte| byte == b'\n')
    };
    regions.extend(open.filter(begins_line).map(|start| Region {
        range: start..lower.len(),
        marked: true,
        closed: false,
    }));
    regions
}

fn boxes(lower: &[u8]) -> Vec<Region> {
    const OPENING: &[u8] = b"\\boxed{";
    let (mut regions, mut at) = (Vec::new(), 0);
    while let Some(found) = memmem::find(&lower[at..], OPENING) {
        let (start, mut depth) = (at + found + OPENING.len(), 1);
        let length = lower[start..].iter().position(|&byte| {
            depth += i32::from(byte == b'{') - i32::from(byte == b'}');
            depth == 0
        });
        at = length.map_or(lower.len(), |length| start + length);
        regions.push(Region { range: start..at, marked: true, closed: length.is_some() });
    }
    regions
}
