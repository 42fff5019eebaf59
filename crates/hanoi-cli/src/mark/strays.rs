//! A process may leave its group, as a daemon does. Linux can hand such orphans to us, to be ended.

#[cfg(target_os = "linux")]
pub use linux::{adopt, end};

#[cfg(not(target_os = "linux"))]
pub fn adopt() {}

#[cfg(not(target_os = "linux"))]
pub fn end(_is_running: impl Fn(u32) -> bool) {}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs;
    use std::sync::OnceLock;

    use rustix::process::{self, Pid, Signal, WaitOptions};

    /// Ending a stray makes its children ours, so each round goes one generation deeper.
    const MOST_ROUNDS: usize = 100;

    /// Sessions that no marked program made: our own, and those of children that a shell left to us.
    static SPARED: OnceLock<Vec<u32>> = OnceLock::new();

    pub fn adopt() {
        let own = Entry::read("self").map(|entry| entry.session);
        SPARED.get_or_init(|| children().map(|child| child.session).chain(own).collect());
        // Without it, a stray goes to init, as on other systems.
        let _ = process::set_child_subreaper(Some(process::getpid()));
    }

    /// Ends our children, but for the sessions of programs that are still running.
    pub fn end(is_running: impl Fn(u32) -> bool) {
        let Some(spared) = SPARED.get() else { return };
        for _ in 0..MOST_ROUNDS {
            let strays = children().filter(|child| !spared.contains(&child.session) && !is_running(child.session));
            let killed: Vec<Pid> =
                strays.map(|stray| stray.pid).filter(|&pid| process::kill_process(pid, Signal::KILL).is_ok()).collect();
            if killed.is_empty() {
                return;
            }
            for pid in killed {
                let _ = process::waitpid(Some(pid), WaitOptions::empty());
            }
        }
    }

    fn children() -> impl Iterator<Item = Entry> {
        let names = fs::read_dir("/proc").into_iter().flatten().flatten().map(|entry| entry.file_name());
        let numbers = names.filter_map(|name| name.into_string().ok()).filter(|name| name.parse::<u32>().is_ok());
        let own = std::process::id();
        numbers.filter_map(|number| Entry::read(&number)).filter(move |entry| entry.parent == own)
    }

    struct Entry {
        pid: Pid,
        parent: u32,
        session: u32,
    }

    impl Entry {
        /// The line is `pid (name) state parent group session …`, and the name may hold anything.
        fn read(process: &str) -> Option<Self> {
            let line = fs::read(format!("/proc/{process}/stat")).ok()?;
            let line = String::from_utf8_lossy(&line);
            let pid = Pid::from_raw(line.split_once(' ')?.0.parse().ok()?)?;
            let fields: Vec<&str> = line.rsplit_once(") ")?.1.splitn(5, ' ').collect();
            let [_state, parent, _group, session, _] = fields[..] else { return None };
            Some(Self { pid, parent: parent.parse().ok()?, session: session.parse().ok()? })
        }
    }
}
