//! A pool that a fit owns. A global one would be lost in a forked process.

use std::sync::{Mutex, OnceLock, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// The threads that a piece of work may use. Results never depend on how many there are.
///
/// They start when work is first shared, since that takes longer than a small fit.
#[derive(Debug, Default)]
pub struct Threads(Option<Box<Pool>>);

#[derive(Debug)]
struct Pool {
    count: Option<usize>,
    started: OnceLock<Option<ThreadPool>>,
}

impl Threads {
    /// The calling thread alone.
    pub const ONE: &'static Self = &Self(None);

    /// `count` threads, or one per core. If the system refuses them, the caller's thread works alone.
    pub fn new(count: Option<usize>) -> Self {
        let are_several = count.is_none_or(|count| count > 1);
        Self(are_several.then(|| Box::new(Pool { count, started: OnceLock::new() })))
    }

    /// How many jobs can run at once.
    pub fn count(&self) -> usize {
        self.pool().map_or(1, ThreadPool::current_num_threads)
    }

    fn pool(&self) -> Option<&ThreadPool> {
        const MOST: usize = 256;
        let Pool { count, started } = self.0.as_deref()?;
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let start = || match count.unwrap_or_else(cores).min(MOST) {
            1 => None,
            count => ThreadPoolBuilder::new().num_threads(count).build().ok(),
        };
        started.get_or_init(start).as_ref()
    }

    /// Runs `work` on every job. Jobs start in order, so put the longest first.
    pub fn for_each<J: Send>(
        &self,
        jobs: impl ExactSizeIterator<Item = J> + Send,
        work: impl Fn(J) + Sync,
    ) {
        match (jobs.len() > 1).then(|| self.pool()).flatten() {
            Some(pool) => {
                let helpers = jobs.len().min(pool.current_num_threads()) - 1;
                let queue = Mutex::new(jobs);
                let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
                let drain = || std::iter::from_fn(next).for_each(&work);
                pool.scope(|scope| {
                    (0..helpers).for_each(|_| scope.spawn(|_| drain()));
                    drain();
                });
            }
            None => jobs.for_each(work),
        }
    }

    /// Runs two pieces of work, side by side if it can.
    pub fn join<A: Send, B: Send>(
        &self,
        first: impl FnOnce() -> A + Send,
        second: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        match self.pool() {
            Some(pool) => pool.join(first, second),
            None => (first(), second()),
        }
    }

    /// Runs `work` on one of the threads. From there, sharing out many brief jobs costs far less,
    /// since nobody falls asleep between them.
    pub fn within<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        match self.pool() {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// The result of `work` on every job, in order.
    pub fn map<J: Send, R: Send>(&self, jobs: Vec<J>, work: impl Fn(J) -> R + Sync) -> Vec<R> {
        let mut results: Vec<Option<R>> = jobs.iter().map(|_| None).collect();
        self.for_each(jobs.into_iter().zip(&mut results), |(job, result)| {
            *result = Some(work(job))
        });
        results.into_iter().flatten().collect()
    }
}
