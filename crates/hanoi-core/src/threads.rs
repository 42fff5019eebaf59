//! Work on several cores, or on one where the `threads` feature is off.
//!
//! Each job gets a pool of its own, since a global one would hang in a forked process.

use std::sync::atomic::{AtomicBool, Ordering};

/// Threads that wait for work.
pub(crate) struct Pool {
    #[cfg(feature = "threads")]
    threads: Option<rayon::ThreadPool>,
}

/// Leaves all work to the thread that asks.
pub(crate) static NO_POOL: Pool = Pool {
    #[cfg(feature = "threads")]
    threads: None,
};

#[cfg(feature = "threads")]
impl Pool {
    /// 0 asks for a thread a core.
    pub fn new(threads: usize) -> Self {
        let build = || rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok();
        Self { threads: if threads == 1 { None } else { build() } }
    }

    pub fn threads(&self) -> usize {
        self.threads.as_ref().map_or(1, rayon::ThreadPool::current_num_threads)
    }

    /// Runs `work` on one of the threads, from where [`map`] reaches the others.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match &self.threads {
            Some(threads) => threads.install(work),
            None => work(),
        }
    }
}

#[cfg(not(feature = "threads"))]
impl Pool {
    pub fn new(_threads: usize) -> Self {
        Self {}
    }

    pub fn threads(&self) -> usize {
        1
    }

    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        work()
    }
}

/// Runs `work` in a new pool, and tells it how many threads [`map`] will use there.
pub(crate) fn with<T: Send>(threads: usize, work: impl FnOnce(usize) -> T + Send) -> T {
    let pool = Pool::new(threads);
    pool.run(|| work(pool.threads()))
}

/// Maps the items in order: in parallel if `spread`, which needs a [`Pool`] to run it.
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
