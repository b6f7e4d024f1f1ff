//! Work on many threads, with the results in order.
//!
//! Each thread takes the next job as soon as it is free, so there is no barrier, and the threads meet at a lock twice
//! a job. Results wait in a backlog until all before them are in. While a dear job holds up the head of the backlog,
//! the other threads go on, and text beyond [`MEMORY_LIMIT`] waits in a temporary file.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::fate::{Classifier, Settings};

/// The bytes of text that wait in memory.
const MEMORY_LIMIT: usize = 16 << 20;

/// The most results that wait behind a dear job: with jobs of 20 ms, over a minute of work.
const BACKLOG_LIMIT: usize = 4096;

/// The most results that wait for a slow reader, for each thread. More would gain nothing.
const READY_LIMIT: usize = 4;

/// The machine would not give the runner what it needs.
#[derive(Debug, thiserror::Error)]
pub enum RunnerError {
    /// The threads could not be started.
    #[error("cannot start the threads")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    /// Results that waited in a temporary file could not be read back.
    #[error("cannot read a temporary file back")]
    Spill(#[from] io::Error),
}

/// Runs `work` on each of `jobs` and hands the results to `consume`, on the calling thread and in the jobs' order.
///
/// Each thread has one [`Classifier`] for all its jobs. A job's result is the text that `work` appends to the empty
/// buffer, and the value that it returns, which should be small. Jobs of some milliseconds suit it best. The run ends
/// early if `consume` breaks or fails. With one thread, everything runs on the calling thread; 0 means one a core.
pub fn run_ordered<Job, Value: Send, Error: From<RunnerError>>(
    threads: usize,
    settings: Settings,
    jobs: impl Iterator<Item = Job> + Send,
    work: impl Fn(&mut Classifier, Job, &mut Vec<u8>) -> Value + Sync,
    mut consume: impl FnMut(&[u8], Value) -> Result<ControlFlow<()>, Error>,
) -> Result<(), Error> {
    let threads = if threads == 0 { std::thread::available_parallelism().map_or(1, usize::from) } else { threads };
    if threads == 1 {
        let (mut classifier, mut text) = (Classifier::new(settings), Vec::new());
        for job in jobs {
            text.clear();
            let value = work(&mut classifier, job, &mut text);
            if consume(&text, value)?.is_break() {
                break;
            }
        }
        return Ok(());
    }

    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(RunnerError::from)?;
    let jobs = Mutex::new(jobs.fuse().zip(0..));
    let queue = Queue::new(pool.current_num_threads());
    pool.in_place_scope(|scope| {
        scope.spawn_broadcast(|_, _| {
            let _leave = OnDrop(|| queue.leave());
            let (mut classifier, mut text) = (Classifier::new(settings), Vec::new());
            while queue.wait_for_room() {
                let Some((job, index)) = lock(&jobs).next() else { break };
                text.clear();
                let value = work(&mut classifier, job, &mut text);
                queue.push(index, &text, value);
            }
        });
        let _stop = OnDrop(|| queue.stop());
        while let Some((text, value)) = queue.pop().map_err(RunnerError::from)? {
            if consume(&text, value)?.is_break() {
                break;
            }
        }
        Ok(())
    })
}

/// Runs even in a panic, so that no thread is left waiting for another.
struct OnDrop<Action: Fn()>(Action);

impl<Action: Fn()> Drop for OnDrop<Action> {
    fn drop(&mut self) {
        (self.0)();
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

enum Text {
    Held(Vec<u8>),
    Spilled { offset: u64, length: usize },
}

struct Backlog<Value> {
    results: BTreeMap<u64, (Text, Value)>,
    /// The job whose result is due.
    head: u64,
    held_bytes: usize,
    spill: Option<File>,
    spilled_results: usize,
    workers: usize,
    stopped: bool,
}

impl<Value> Backlog<Value> {
    fn head_is_ready(&self) -> bool {
        self.results.contains_key(&self.head)
    }

    fn is_full(&self) -> bool {
        self.held_bytes > MEMORY_LIMIT
            || self.results.len() >= if self.head_is_ready() { READY_LIMIT * self.workers } else { BACKLOG_LIMIT }
    }

    fn spill(&mut self, text: &[u8]) -> io::Result<Text> {
        let file = match &mut self.spill {
            Some(file) => file,
            None => self.spill.insert(tempfile::tempfile()?),
        };
        let offset = file.seek(SeekFrom::End(0))?;
        file.write_all(text)?;
        self.spilled_results += 1;
        Ok(Text::Spilled { offset, length: text.len() })
    }

    fn take(&mut self, text: Text) -> io::Result<Vec<u8>> {
        match text {
            Text::Held(text) => {
                self.held_bytes -= text.len();
                Ok(text)
            }
            Text::Spilled { offset, length } => {
                let mut text = vec![0; length];
                let file = self.spill.as_mut().ok_or(io::ErrorKind::NotFound)?;
                file.seek(SeekFrom::Start(offset))?;
                file.read_exact(&mut text)?;
                self.spilled_results -= 1;
                if self.spilled_results == 0 {
                    self.spill = None;
                }
                Ok(text)
            }
        }
    }
}

struct Queue<Value> {
    backlog: Mutex<Backlog<Value>>,
    room: Condvar,
    ready: Condvar,
}

impl<Value> Queue<Value> {
    fn new(workers: usize) -> Self {
        let results = BTreeMap::new();
        let backlog =
            Backlog { results, head: 0, held_bytes: 0, spill: None, spilled_results: 0, workers, stopped: false };
        Self { backlog: Mutex::new(backlog), room: Condvar::new(), ready: Condvar::new() }
    }

    /// Whether to take another job.
    fn wait_for_room(&self) -> bool {
        let backlog = self.room.wait_while(lock(&self.backlog), |backlog| !backlog.stopped && backlog.is_full());
        !backlog.unwrap_or_else(PoisonError::into_inner).stopped
    }

    fn push(&self, index: u64, text: &[u8], value: Value) {
        let text = text.to_vec();
        let mut backlog = lock(&self.backlog);
        // Text that cannot be spilled is held, which fills the backlog, so the threads wait instead.
        let overflows = index != backlog.head && backlog.held_bytes + text.len() > MEMORY_LIMIT;
        let text = overflows.then(|| backlog.spill(&text).ok()).flatten().unwrap_or_else(|| {
            backlog.held_bytes += text.len();
            Text::Held(text)
        });
        backlog.results.insert(index, (text, value));
        if index == backlog.head {
            self.ready.notify_one();
        }
    }

    /// The next result, or `None` after the last.
    fn pop(&self) -> io::Result<Option<(Vec<u8>, Value)>> {
        let waiting =
            |backlog: &mut Backlog<Value>| !backlog.stopped && backlog.workers > 0 && !backlog.head_is_ready();
        let mut backlog = self.ready.wait_while(lock(&self.backlog), waiting).unwrap_or_else(PoisonError::into_inner);
        let head = backlog.head;
        let Some((text, value)) = backlog.results.remove(&head) else { return Ok(None) };
        backlog.head += 1;
        let text = backlog.take(text)?;
        if !backlog.is_full() {
            self.room.notify_all();
        }
        Ok(Some((text, value)))
    }

    fn leave(&self) {
        lock(&self.backlog).workers -= 1;
        if std::thread::panicking() {
            self.stop();
        }
        self.ready.notify_one();
    }

    fn stop(&self) {
        lock(&self.backlog).stopped = true;
        self.room.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::thread;
    use std::time::Duration;

    use super::*;

    const GO_ON: Result<ControlFlow<()>, RunnerError> = Ok(ControlFlow::Continue(()));

    #[test]
    fn results_come_in_order_on_any_number_of_threads() {
        for threads in [1, 2, 7] {
            let mut seen = Vec::new();
            let work = |_: &mut Classifier, job: u32, text: &mut Vec<u8>| {
                text.extend(job.to_string().bytes());
                job
            };
            run_ordered(threads, Settings::default(), 0..3000, work, |text, value| {
                assert_eq!(text, value.to_string().as_bytes());
                seen.push(value);
                GO_ON
            })
            .unwrap();
            assert!(seen.into_iter().eq(0..3000));
        }
    }

    #[test]
    fn others_go_on_past_the_memory_limit_while_one_job_is_dear() {
        let (finished, length) = (AtomicUsize::new(0), MEMORY_LIMIT / 16);
        let work = |_: &mut Classifier, job: u8, text: &mut Vec<u8>| {
            while job == 0 && finished.load(Ordering::SeqCst) < 39 {
                thread::sleep(Duration::from_millis(1));
            }
            text.extend_from_slice(&vec![job; length]);
            finished.fetch_add(1, Ordering::SeqCst);
        };
        let mut next = 0;
        run_ordered(2, Settings::default(), 0..40, work, |text, ()| {
            assert!(text == vec![next; length]);
            next += 1;
            GO_ON
        })
        .unwrap();
        assert_eq!(next, 40);
    }

    #[test]
    fn a_break_ends_an_endless_run() {
        let mut last = 0;
        let consume = |_: &[u8], value: u64| {
            last = value;
            if value == 100 { Ok(ControlFlow::Break(())) } else { GO_ON }
        };
        run_ordered(3, Settings::default(), 0.., |_, job, _| job, consume).unwrap();
        assert_eq!(last, 100);
    }

    #[test]
    #[should_panic(expected = "in a job")]
    fn a_panic_reaches_the_caller() {
        let _ = run_ordered(3, Settings::default(), 0.., |_, job: u64, _| assert!(job != 5, "in a job"), |_, ()| GO_ON);
    }
}
