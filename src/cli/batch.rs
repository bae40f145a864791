//! Works through many shaders on several threads, and reports on them in order.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::iter;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::inputs::Input;
use super::options::BatchOptions;
use super::{Outcome, terminal};
use crate::{Compiler, Variants};

/// As much as a main thread has, so that a shader builds alike alone and in a folder.
const STACK_BYTES: usize = 8 << 20;

/// Runs `work` on each input, and hands the results to `report` on this thread, in order.
pub(super) fn run<T: Send>(
    options: &BatchOptions,
    inputs: &[Input],
    work: impl Fn(&Compiler, &Input) -> T + Sync,
    mut report: impl FnMut(&Input, T) -> Outcome,
) -> Outcome {
    let settings = options.to_options();
    // Counting the cores reads several files, which a build of one pass would notice.
    let is_small =
        inputs.len() == 1 && settings.pass.is_some() && settings.variants == Variants::Default;
    let progress = progress_bar(inputs.len(), settings.variants);
    let mut compiler = Compiler::new(settings);
    let cores = || if is_small { None } else { thread::available_parallelism().ok() };
    let jobs = options.jobs.or_else(cores).map_or(1, NonZeroUsize::get);
    let mut outcome = Outcome::Success;
    let space = |input: &Input| options.compile.color_space(&input.path);
    let is_alike = |left: &Input, right: &Input| {
        left.root == right.root
            && (left.path.parent() == right.path.parent() || space(left) == space(right))
    };
    for group in inputs.chunk_by(is_alike) {
        compiler.options_mut().color_space = space(&group[0]);
        let threads = jobs.min(group.len());
        compiler.options_mut().project_root = group[0].root.clone();
        compiler.options_mut().jobs = jobs / threads;
        // A fault of surfc's own on one shader must not cost the user the others.
        let guarded =
            |input: &Input| catch_unwind(AssertUnwindSafe(|| work(&compiler, input))).ok();
        in_order(group, threads, guarded, |input, result| {
            let finish = || match result {
                Some(result) => report(input, result),
                None => {
                    terminal::fail(format_args!(
                        "a bug in surfc stopped the work on `{}`",
                        input.path.display()
                    ));
                    Outcome::Bug
                }
            };
            outcome = outcome.max(match &progress {
                Some(bar) => {
                    bar.inc(1);
                    bar.suspend(finish)
                }
                None => finish(),
            });
        });
    }
    progress.inspect(ProgressBar::finish_and_clear);
    // The process is about to end, and freeing the caches would only delay that.
    std::mem::forget(compiler);
    outcome
}

fn progress_bar(length: usize, variants: Variants) -> Option<ProgressBar> {
    let template = match length {
        2.. => "{wide_bar} {pos}/{len} shaders, {eta} left",
        1 if variants != Variants::Default => "{spinner} compiling variants, {elapsed}",
        _ => return None,
    };
    let style = ProgressStyle::with_template(template).ok()?;
    let bar = io::stderr().is_terminal().then(|| ProgressBar::new(length as u64))?;
    bar.set_style(style);
    // One shader's variants can take minutes, in which nothing else redraws the line.
    bar.enable_steady_tick(Duration::from_millis(100));
    Some(bar)
}

fn in_order<T: Send>(
    inputs: &[Input],
    threads: usize,
    work: impl Fn(&Input) -> T + Sync,
    mut finish: impl FnMut(&Input, T),
) {
    let next = AtomicUsize::new(0);
    let claim = || {
        let index = next.fetch_add(1, Ordering::Relaxed);
        Some((index, work(inputs.get(index)?)))
    };
    thread::scope(|scope| {
        let (sender, others) = mpsc::channel();
        for _ in 1..threads {
            let sender = sender.clone();
            let worker = move || iter::from_fn(claim).try_for_each(|done| sender.send(done).ok());
            // If no further thread can be started, this one does the rest of the work.
            if thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, worker).is_err() {
                break;
            }
        }
        drop(sender);
        let own = iter::from_fn(claim).flat_map(|done| iter::once(done).chain(others.try_iter()));
        let (mut waiting, mut finished) = (BTreeMap::new(), 0);
        for (index, result) in own.chain(&others) {
            waiting.insert(index, result);
            while let Some(result) = waiting.remove(&finished) {
                finish(&inputs[finished], result);
                finished += 1;
            }
        }
    });
}
