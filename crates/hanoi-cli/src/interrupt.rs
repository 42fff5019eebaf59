//! Ctrl-C and the like: a search stops and says what it has proven, and no half-written file stays.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError, Weak};

/// What shells report for a program that Ctrl-C ended.
pub const STATUS: u8 = 130;

struct State {
    listener: Weak<AtomicBool>,
    cleanups: Vec<Box<dyn Fn() + Send>>,
}

static STATE: Mutex<State> = Mutex::new(State { listener: Weak::new(), cleanups: Vec::new() });

/// A flag that the first signal sets, instead of ending the program, for as long as it is held.
pub fn flag() -> Arc<AtomicBool> {
    let flag = Arc::new(AtomicBool::new(false));
    state().listener = Arc::downgrade(&flag);
    flag
}

/// Adds something to do if a signal ends the program.
pub fn before_exit(cleanup: impl Fn() + Send + 'static) {
    state().cleanups.push(Box::new(cleanup));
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
        state.cleanups.iter().for_each(|cleanup| cleanup());
        std::process::exit(STATUS.into());
    }
}
