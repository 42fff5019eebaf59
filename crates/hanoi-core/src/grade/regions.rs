//! The large parts of a response: thinking, which is dropped, and what is marked as the answer.

use std::ops::Range;

use memchr::memmem;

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

fn blank(text: &mut [u8]) {
    text.iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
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

/// Leaves the words, and puts plain signs in place of LaTeX's arrows, dots and line breaks.
fn plain_latex(text: &mut [u8]) {
    let mut at = 0;
    while at < text.len() {
        let name = text[at + 1..].iter().take(20).take_while(|byte| byte.is_ascii_alphabetic()).count();
        let (length, plain): (usize, &[u8]) = match (text[at], &text[at + 1..at + 1 + name]) {
            (b'\\', b"to" | b"rightarrow" | b"longrightarrow" | b"mapsto" | b"Rightarrow") => (1 + name, b"->"),
            (b'\\', b"dots" | b"ldots" | b"cdots" | b"vdots") => (1 + name, b"..."),
            (b'\\', b"begin" | b"end") => {
                let braces = text[at + 1 + name..]
                    .split_inclusive(|&byte| byte == b'}')
                    .take(2)
                    .take_while(|part| part[0] == b'{' && part.len() < 20);
                (1 + name + braces.map(<[u8]>::len).sum::<usize>(), b"")
            }
            (b'\\', b"") if text.get(at + 1) == Some(&b'\\') => (2, b";"),
            (b'\\', b"") => (2.min(text.len() - at), b""),
            (b'\\', _) => (1 + name, b""),
            (b'{' | b'}' | b'&' | b'$', _) => (1, b""),
            _ => (0, b""),
        };
        blank(&mut text[at..at + length]);
        text[at..at + plain.len()].copy_from_slice(plain);
        at += length.max(1);
    }
}
