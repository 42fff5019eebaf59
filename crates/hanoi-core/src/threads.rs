//! Work on several cores, or on one where the `threads` feature is off.
//!
//! Each job gets a pool of its own, since a global one would hang in a forked process.

use std::sync::atomic::{AtomicBool, Ordering};

/// Runs `work`, and tells it how many threads [`map`] will use there. 0 asks for one a core.
pub(crate) fn with<T: Send>(threads: usize, work: impl FnOnce(usize) -> T + Send) -> T {
    #[cfg(feature = "threads")]
    if threads != 1
        && let Ok(pool) = rayon::ThreadPoolBuilder::new().num_threads(threads).build()
    {
        return pool.install(|| work(pool.current_num_threads()));
    }
    let _ = threads;
    work(1)
}

/// Maps the items in order: in parallel if `spread`, which needs a pool from [`with`].
pub(crate) fn map<I: Send, T: Send>(spread: bool, items: &mut [I], f: impl Fn(usize, &mut I) -> T + Sync) -> Vec<T> {
    #[cfg(feature = "threads")]
    if spread {
        use rayon::prelude::*;
        return items.par_iter_mut().with_max_len(1).enumerate().map(|(index, item)| f(index, item)).collect();
    }
    let _ = spread;
    items.iter_mut().enumerate().map(|(index, item)| f(index, item)).collect()
}

/// Maps the items in order and on all cores, but begins no more once `stop` is set, and gives `None`.
pub fn map_until<I: Send, T: Send>(stop: &AtomicBool, items: &mut [I], f: impl Fn(&I) -> T + Sync) -> Option<Vec<T>> {
    /// Fewer items are not worth starting a pool for.
    const FEWEST_TO_SPREAD: usize = 4;

    let unless_stopped = |_, item: &mut I| (!stop.load(Ordering::Relaxed)).then(|| f(item));
    let threads = usize::from(items.len() < FEWEST_TO_SPREAD);
    with(threads, |threads| map(threads > 1, items, unless_stopped)).into_iter().collect()
}
