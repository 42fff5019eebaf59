//! `grade`'s own keys and summaries, and the sets that go with them.

use std::fs;

use super::*;

const RIGHT: &str = "moves = [[1, 0, 1], [2, 0, 2], [1, 1, 2]]";

fn records(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Three samples each of one and two disks, all answered as if there were two.
fn answers(model: &str) -> String {
    let towers = output(&mut hanoi("generate --towers --from 0 --to 2 --disks 1..2 --count 2 --samples 3"), 0);
    let answer = |mut record: Value| {
        (record["model"], record["response"]) = (model.into(), RIGHT.into());
        format!("{record}\n")
    };
    records(&towers).into_iter().map(answer).collect()
}

#[test]
fn samples_keep_their_keys_and_are_summed_up_in_every_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut grade = hanoi("grade --keep sample --by model,disks --summary s.json --summary s.CSV --summary s.svg");
    let graded = grade.current_dir(&folder).write_stdin(answers("\x1b[2Jm")).assert().success();
    let [reports, table] =
        [&graded.get_output().stdout, &graded.get_output().stderr].map(|it| String::from_utf8_lossy(it));
    assert_eq!(records(&reports).iter().map(|report| report["sample"].clone()).collect::<Vec<_>>(), [1, 2, 3, 1, 2, 3]);
    assert!(table.starts_with("model ") && !table.contains('\x1b'), "{table}");

    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    let rows: Vec<Value> = serde_json::from_str(&read("s.json")).unwrap();
    assert_eq!(rows.iter().map(|row| row["solved"].clone()).collect::<Vec<_>>(), [0, 3]);
    assert_eq!((read("s.CSV").lines().count(), read("s.svg").matches("<circle").count()), (3, 2));
}

#[test]
fn a_summary_never_replaces_the_records_or_the_reports() {
    let folder = tempfile::tempdir().unwrap();
    let (path, given) = (folder.path().join("a.json"), answers("m"));
    fs::write(&path, &given).unwrap();
    for options in [
        "--summary ./a.json",
        "--summary b.json -o ./b.json",
        "--summary b.txt",
        "--summary no/b.csv",
        "--keep verdict",
        "--by solved",
        "--move-limit twice",
    ] {
        assert_eq!(output(hanoi(&format!("grade a.json {options}")).current_dir(&folder), 2), "", "{options}");
    }
    assert_eq!((fs::read_to_string(path).unwrap(), fs::read_dir(&folder).unwrap().count()), (given, 1));
}

#[test]
fn a_key_that_no_record_has_is_pointed_out() {
    let graded = hanoi("grade --by modle").write_stdin(answers("m")).assert().success();
    assert!(String::from_utf8_lossy(&graded.get_output().stderr).contains("no record has `modle`"));
}
