//! Work on several cores, or on one where the `threads` feature is off.
//!
//! Each job gets a pool of its own, since a global one would hang in a forked process.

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
