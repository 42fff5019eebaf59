use resvg::tiny_skia::Pixmap;

use super::*;

fn png(arguments: &str) -> Pixmap {
    let folder = tempfile::tempdir().unwrap();
    output(hanoi(&format!("render {arguments} -o picture.png")).current_dir(&folder), 0);
    Pixmap::load_png(folder.path().join("picture.png")).unwrap()
}

#[test]
fn a_png_is_a_still_with_its_words() {
    let start = png("20");
    assert!(start == png("20 --step 0") && start != png("20 --step 1"));
    assert!(start != png("20 --pegs a,b,c"), "the pegs' names are drawn");
    assert!(png("20 --show-goal").width() > 2 * start.width());
    assert_eq!(png("2 --view graph").width(), 1376);
}

#[test]
fn without_a_caption_nothing_tells_the_answer() {
    let list = "A -> C\nA -> B\nA -> B\n";
    for (arguments, answer) in [
        ("4 --step 5", "of 15"),
        ("4 --step 5 --show-goal", "of 15"),
        ("4", "of 15"),
        ("4 --view graph", "15 moves"),
        ("-n 3 --replay - --show-goal", "Fault"),
        ("-n 3 --replay - --view graph", "Fault"),
    ] {
        let svg = |more| output(hanoi(&format!("render {arguments}{more}")).write_stdin(list), 0);
        assert!(svg("").contains(answer) && !svg(" --no-caption").contains(answer), "{arguments}");
    }
}

#[test]
fn the_goal_stands_beside_the_start() {
    let svg = output(&mut hanoi("render --from 2/1/ --to 1//2 --show-goal --no-caption"), 0);
    let (start, goal) = svg.split_once("translate(488 0)").unwrap();
    assert!(start.contains("translate(232 82)") && !start.contains("<animate"));
    assert!(goal.contains("translate(376 82)") && goal.contains(">Goal<"));
}
