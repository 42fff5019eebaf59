use hanoi_core::Playback;
use hanoi_core::check::Checker;
use hanoi_core::draw::{DrawError, Drawing};

use super::*;

fn playback(setup: Setup) -> Playback {
    Playback::new(setup.build().unwrap().solve().unwrap())
}

#[test]
fn an_animation() {
    insta::assert_snapshot!(
        Drawing::whole(&playback(Setup::new().disks(2).pegs("<a>,b&c,d".parse().unwrap()))).towers_svg().unwrap()
    );
}

#[test]
fn a_fault() {
    let (_, mut playback) = Checker::default().playback("A -> C\nA -> C\n".as_bytes()).unwrap();
    assert!(!Drawing::still(&playback).towers_svg().unwrap().contains("Fault"));
    playback.forward();
    insta::assert_snapshot!(Drawing::still(&playback).towers_svg().unwrap());
}

#[test]
fn a_graph() {
    insta::assert_snapshot!(Drawing::whole(&playback(lettered(2, 3).rule(Rule::Cyclic))).graph_svg().unwrap());
    assert!(
        Drawing::whole(&playback(lettered(7, 3).rule(Rule::Adjacent)))
            .graph_svg()
            .unwrap()
            .contains("visits 2187 of the 2187 positions")
    );
}

#[test]
fn what_is_too_large_is_refused() {
    let large = playback(lettered(64, 3));
    assert_eq!(Drawing::whole(&large).towers_svg(), Err(DrawError::TooManyMoves));
    assert_eq!(Drawing::whole(&large).graph_svg(), Err(DrawError::GraphTooLarge));
    assert!(Drawing::still(&large).towers_svg().is_ok());
}

#[cfg(feature = "gif")]
#[test]
fn a_gif_ends_on_the_goal() {
    let last_picture = |bytes: Vec<u8>| {
        let mut decoder = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap();
        let width = usize::from(decoder.width());
        let mut pixels = vec![0; width * usize::from(decoder.height())];
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            for (y, row) in frame.buffer.chunks(frame.width.into()).enumerate() {
                pixels[(y + usize::from(frame.top)) * width + usize::from(frame.left)..][..row.len()]
                    .copy_from_slice(row);
            }
        }
        pixels
    };
    let mut playback = playback(lettered(3, 3));
    let (film, start) = (
        last_picture(Drawing::whole(&playback).towers_gif().unwrap()),
        last_picture(Drawing::still(&playback).towers_gif().unwrap()),
    );
    playback.jump(7u8);
    assert!(film == last_picture(Drawing::still(&playback).towers_gif().unwrap()) && film != start);
}
