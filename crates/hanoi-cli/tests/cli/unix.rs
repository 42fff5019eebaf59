//! Among the tools of Unix: links, descriptors, signals and non-blocking pipes.

use std::fs;
use std::io::{Read, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use super::files::folder;
use super::*;

const RECORD: &str = "{\"pegs\":[0,1,2],\"rule\":\"classic\",\"start\":[[1],[],[]],\"goal\":[[],[],[1]],\"response\":\"moves = [[1,0,2]]\"}\n";

#[track_caller]
fn shell(folder: &TempDir, script: &str, status: i32) {
    let script = script.replace("hanoi", "\"$0\"");
    Command::new("bash").args(["-c", &script, PROGRAM]).current_dir(folder).assert().code(status);
}

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn an_output_is_never_an_input() {
    for (command, contents) in [("check", "A -> C\n"), ("grade", RECORD)] {
        let folder = folder(&[("x", contents), ("y", contents)]);
        shell(&folder, "ln x hard && ln -s x soft", 0);
        for arguments in
            ["x -o x", "y x -o ./x", "x -o hard", "soft -o x", "x -o soft", "-o x < x", "x -o /dev/stdout >> x"]
        {
            shell(&folder, &format!("hanoi {command} {arguments}"), 2);
            assert_eq!(read(&folder, "x"), contents, "{command} {arguments}");
        }
        shell(&folder, &format!("hanoi {command} x -o y && hanoi {command} x /dev/null -o /dev/null; ! cmp -s x y"), 0);
    }
    let folder = folder(&[("x", RECORD), ("in", "1\n"), ("ans", "1 3\n")]);
    shell(&folder, "hanoi grade x >> x", 2);
    shell(&folder, "hanoi judge testlib in ans ans ./ans", 3);
    assert_eq!([read(&folder, "x"), read(&folder, "ans")], [RECORD, "1 3\n"]);
}

#[test]
fn a_log_is_added_to() {
    let mut outputs = vec!["/dev/stderr 2>>log", "/dev/stdout >>log", "/dev/fd/3 3>>log", "link 3>>log", "log 2>>log"];
    if cfg!(target_os = "linux") {
        outputs.extend(["/proc/self/fd/1 >>log", "/proc/thread-self/fd/7 7>>log"]);
    }
    for output in outputs {
        let folder = folder(&[("log", "kept\n")]);
        shell(&folder, &format!("ln -s /dev/fd/3 link && hanoi count 3 -o {output}"), 0);
        assert_eq!(read(&folder, "log"), "kept\n7\n", "{output}");
    }
    let folder = folder(&[]);
    shell(&folder, "{ echo before; hanoi count 3 -o /dev/stdout; echo after; } > log", 0);
    assert_eq!(read(&folder, "log"), "before\n7\nafter\n");
    shell(&folder, "hanoi count 4 -o /dev/fd/3 3< log", 2);
    shell(&folder, "ulimit -f 1; hanoi solve 10 -o log", 2);
    assert_eq!(read(&folder, "log"), "before\n7\nafter\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_descriptor_moves_on_past_the_output() {
    use rustix::process::{PidfdFlags, PidfdGetfdFlags, getpid, pidfd_getfd, pidfd_open};

    // Old kernels and some sandboxes have no way to share the offset.
    let own = pidfd_open(getpid(), PidfdFlags::empty());
    if own.and_then(|own| pidfd_getfd(own, 2, PidfdGetfdFlags::empty())).is_ok() {
        let folder = folder(&[]);
        shell(&folder, "{ echo before >&3; hanoi count 3 -o /dev/fd/3; echo after >&3; } 3> log", 0);
        assert_eq!(read(&folder, "log"), "before\n7\nafter\n");
    }
}

#[test]
fn a_file_keeps_its_other_names() {
    let folder = folder(&[("out", "old contents\n")]);
    shell(&folder, "ln out twin; hanoi at 2 --step 9 -o out", 2);
    assert_eq!(read(&folder, "twin"), "old contents\n");
    for (disks, length) in [(64, u64::MAX), (3, 7)] {
        shell(&folder, &format!("hanoi count {disks} -o out"), 0);
        assert_eq!(read(&folder, "twin"), format!("{length}\n"));
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn a_file_keeps_its_owner_permissions_and_attributes() {
    let folder = folder(&[("out", "old")]);
    let path = folder.path().join("out");
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    // Only root can give a file away; for others the owner is their own.
    let _ = std::os::unix::fs::chown(&path, Some(12345), Some(12346));
    let about = || fs::metadata(&path).map(|about| (about.uid(), about.gid(), about.mode())).unwrap();
    let before = about();
    shell(&folder, "hanoi count 3 -o out", 0);
    assert_eq!((about(), read(&folder, "out")), (before, "7\n".into()));

    #[cfg(target_os = "linux")]
    if rustix::fs::setxattr(&path, "user.note", b"kept", rustix::fs::XattrFlags::empty()).is_ok() {
        shell(&folder, "hanoi count 4 -o out", 0);
        assert_eq!(
            (rustix::fs::getxattr(&path, "user.note", &mut [0; 9]), read(&folder, "out")),
            (Ok(4), "15\n".into())
        );
    }
}

/// Starts `grade -o out`, and returns once it is reading: its draft is open, and it waits for more.
fn waiting_grader(folder: &TempDir, prelude: &str) -> Child {
    let mut child = std::process::Command::new("sh")
        .args(["-c", &format!("{prelude} exec \"$0\" grade -o out"), PROGRAM])
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.as_mut().unwrap().write_all(b"no record\n").unwrap();
    child.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    child
}

#[cfg(target_os = "linux")]
#[test]
fn an_ignored_signal_stays_ignored() {
    let folder = folder(&[]);
    let mut child = waiting_grader(&folder, "trap '' HUP INT;");
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:")).unwrap();
    assert_eq!(u64::from_str_radix(ignored.trim(), 16).unwrap() & 0b11, 0b11);
    kill_process(Pid::from_child(&child), Signal::HUP).unwrap();
    child.stdin.take().unwrap().write_all(RECORD.as_bytes()).unwrap();
    assert_eq!((child.wait().unwrap().code(), read(&folder, "out").lines().count()), (Some(2), 2));
}

#[test]
fn a_signal_leaves_the_old_file_and_no_draft() {
    let folder = folder(&[("out", "old")]);
    let mut child = waiting_grader(&folder, "");
    let _open = child.stdin.take();
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));

    // These signals come at any moment of the start, some before the program listens.
    for round in 0..100 {
        let mut command = std::process::Command::new(PROGRAM);
        let mut child =
            command.args(["grade", "-o", "out"]).current_dir(&folder).stdin(Stdio::piped()).spawn().unwrap();
        let _open = child.stdin.take();
        sleep(Duration::from_micros(round * 40));
        kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
        child.wait().unwrap();
    }
    assert_eq!((read(&folder, "out"), fs::read_dir(&folder).unwrap().count()), ("old".into(), 1));
}

#[test]
fn non_blocking_pipes_are_waited_for() {
    let program = |arguments: &str| {
        let mut command = std::process::Command::new(PROGRAM);
        command.args(arguments.split(' '));
        command
    };
    for arguments in ["solve 18", "solve 18 --format csv", "solve 18 --method stack"] {
        let (mut source, sink) = std::io::pipe().unwrap();
        rustix::io::ioctl_fionbio(&sink, true).unwrap();
        let (mut child, mut moves) = (program(arguments).stdout(sink).spawn().unwrap(), String::new());
        sleep(Duration::from_millis(200));
        source.read_to_string(&mut moves).unwrap();
        assert!(child.wait().unwrap().success() && moves == output(&mut hanoi(arguments), 0), "{arguments}");
    }
    let (source, mut sink) = std::io::pipe().unwrap();
    rustix::io::ioctl_fionbio(&source, true).unwrap();
    let child = program("check").stdin(source).stdout(Stdio::piped()).spawn().unwrap();
    sleep(Duration::from_millis(200));
    sink.write_all(b"A -> C\n").unwrap();
    drop(sink);
    assert!(child.wait_with_output().unwrap().status.success());
}
