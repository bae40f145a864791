//! Spreads numbered jobs over threads, each with caches of its own.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::{self, ThreadId};

use crate::emit::SpirvWriter;
use crate::hlsl::Trees;
use crate::preprocess::Lexicon;
use crate::project::lock;

/// Jobs get a stack of their own on a thread that has less than this left.
const STACK_NEEDED: usize = 7 << 20;
const STACK_BYTES: usize = 16 << 20;

/// A cache that holds more text than this is not kept, so a long run does not grow without end.
const MOST_KEPT_BYTES: usize = 2 << 20;

/// The tokens, trees and tables that one thread has made so far.
pub(super) struct Cache {
    pub lexicon: Lexicon,
    pub trees: Trees,
    pub spirv: SpirvWriter,
}

/// The caches that no thread is using, each with the thread that last did.
#[derive(Default)]
pub(super) struct Workers(Mutex<Vec<(ThreadId, Cache)>>);

impl Workers {
    /// Runs `work` on this thread.
    pub fn run<T>(&self, work: impl FnOnce(&mut Cache) -> T) -> T {
        let thread = thread::current().id();
        let mut cache = self.take(thread).unwrap_or_else(|| Cache {
            lexicon: Lexicon::new(),
            trees: Trees::default(),
            spirv: SpirvWriter::default(),
        });
        let result = with_stack(|| work(&mut cache));
        if cache.lexicon.size() <= MOST_KEPT_BYTES {
            lock(&self.0).push((thread, cache));
        }
        result
    }

    /// Prefers the thread's own cache, since changing another's memory contends for the allocator.
    fn take(&self, thread: ThreadId) -> Option<Cache> {
        let mut idle = lock(&self.0);
        let own = idle.iter().rposition(|(user, _)| *user == thread);
        let index = own.or(idle.len().checked_sub(1))?;
        Some(idle.remove(index).1)
    }

    /// Runs `work` for each number below `count`, starting them in order, and returns the results.
    pub fn map<T: Send>(
        &self,
        count: usize,
        threads: usize,
        work: impl Fn(&mut Cache, usize) -> T + Sync,
    ) -> Vec<T> {
        let next = AtomicUsize::new(0);
        let worker = || {
            let claimed = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
                .take_while(|&job| job < count);
            self.run(|cache| claimed.map(|job| (job, work(cache, job))).collect::<Vec<_>>())
        };
        let mut results = thread::scope(|scope| {
            // If no further thread can be started, this one does all the work.
            let others: Vec<_> = (1..threads.min(count))
                .filter_map(|_| thread::Builder::new().spawn_scoped(scope, worker).ok())
                .collect();
            let mut results = worker();
            for other in others {
                results
                    .extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            results
        });
        results.sort_by_key(|result| result.0);
        results.into_iter().map(|result| result.1).collect()
    }
}

/// Runs `work` with enough stack, whichever thread calls. Only the pages that are touched cost memory.
pub(super) fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(STACK_NEEDED, STACK_BYTES, work)
}
