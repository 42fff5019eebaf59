//! Ctrl-C and the like: a search stops and says what it has proven, and no half-written file stays.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError, Weak};

/// What shells report for a program that Ctrl-C ended.
pub const STATUS: u8 = 130;

struct State {
    listener: Weak<AtomicBool>,
    draft: Option<PathBuf>,
}

static STATE: Mutex<State> = Mutex::new(State { listener: Weak::new(), draft: None });

/// A flag that the first signal sets, instead of ending the program, for as long as it is held.
pub fn flag() -> Arc<AtomicBool> {
    let flag = Arc::new(AtomicBool::new(false));
    state().listener = Arc::downgrade(&flag);
    flag
}

/// Names the file to remove if a signal ends the program.
pub fn remove_on_signal(draft: PathBuf) {
    state().draft = Some(draft);
}

fn state() -> MutexGuard<'static, State> {
    static INSTALL: Once = Once::new();
    // Where no handler can be set, the signal simply ends the program.
    INSTALL.call_once(|| drop(ctrlc::set_handler(on_signal)));
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn on_signal() {
    let state = state();
    if state.listener.upgrade().is_none_or(|flag| flag.swap(true, Ordering::Relaxed)) {
        if let Some(draft) = &state.draft {
            let _ = std::fs::remove_file(draft);
        }
        std::process::exit(STATUS.into());
    }
}
