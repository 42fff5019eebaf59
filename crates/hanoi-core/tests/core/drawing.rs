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
fn without_motion_a_faulty_list_shows_its_fault() {
    let (_, mut playback) = Checker::default().playback("A -> C\nA -> C\n".as_bytes()).unwrap();
    let animation = Drawing::whole(&playback).towers_svg().unwrap();
    playback.forward();
    let still = Drawing::still(&playback).towers_svg().unwrap();
    let (moving, poster) = animation.split_once("<g class=\"hanoi-poster\" display=\"none\">").unwrap();
    assert!(moving.contains("prefers-reduced-motion"));
    assert!(still.ends_with(&poster.replace("\n</g>\n", "\n")), "{poster}");

    let places = |svg: &str| {
        svg.split("translate(").skip(1).map(|rest| rest.split(')').next().unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(places(moving), places(&still));
    let shown: Vec<&str> = moving.lines().filter(|line| line.starts_with("<g opacity=\"1\">")).collect();
    assert!(matches!(shown[..], [caption] if caption.contains("Fault")), "{shown:?}");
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
fn a_gif_shows_each_position_as_its_still_does() {
    /// The picture after each frame.
    fn pictures(drawing: Drawing) -> Vec<Vec<u8>> {
        let bytes = drawing.towers_gif().unwrap();
        let mut decoder = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap();
        let width = usize::from(decoder.width());
        let (mut pixels, mut pictures) = (vec![0; width * usize::from(decoder.height())], Vec::new());
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            for (y, row) in frame.buffer.chunks(frame.width.into()).enumerate() {
                pixels[(y + usize::from(frame.top)) * width + usize::from(frame.left)..][..row.len()]
                    .copy_from_slice(row);
            }
            pictures.push(pixels.clone());
        }
        pictures
    }
    let far_leap = lettered(40, 16).goal(format!("by-disk:P{}", ",A".repeat(39)));
    for setup in [lettered(3, 3), lettered(13, 3).goal("13 12 11 10 9 8 7 6 5 4 3/2 1/"), far_leap] {
        let mut playback = playback(setup);
        let mut film = pictures(Drawing::whole(&playback)).into_iter();
        loop {
            let still = pictures(Drawing::still(&playback)).remove(0);
            assert!(film.any(|picture| picture == still), "step {}", playback.step());
            if playback.forward().is_none() {
                break assert!(film.last() == Some(still));
            }
        }
    }
}
