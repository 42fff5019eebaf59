//! Long work, without the GIL and within reach of Ctrl-C.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pub fn value_error(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// Runs `work` on another thread, and sets its flag if a signal's handler raises meanwhile.
pub fn interruptible<T: Send>(py: Python<'_>, work: impl FnOnce(Arc<AtomicBool>) -> T + Send) -> PyResult<T> {
    let (cancel, done, waiter) = (Arc::new(AtomicBool::new(false)), AtomicBool::new(false), thread::current());
    thread::scope(|scope| {
        let worker = thread::Builder::new().spawn_scoped(scope, || {
            let result = work(Arc::clone(&cancel));
            done.store(true, Ordering::Release);
            waiter.unpark();
            result
        })?;
        let mut signal = Ok(());
        while signal.is_ok() && !done.load(Ordering::Acquire) && !worker.is_finished() {
            py.detach(|| thread::park_timeout(Duration::from_millis(30)));
            signal = py.check_signals();
        }
        cancel.store(signal.is_err(), Ordering::Relaxed);
        let result = py.detach(|| worker.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        signal.map(|()| result)
    })
}

/// Bytes that end early once a flag is set.
pub struct Cancellable<'a>(pub &'a [u8], pub Arc<AtomicBool>);

impl Read for Cancellable<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.1.load(Ordering::Relaxed) { Err(io::Error::other("stopped")) } else { self.0.read(buffer) }
    }
}
