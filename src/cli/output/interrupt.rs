//! Ctrl-C. A process has one handler, so commands ask for it here and never call `ctrlc` themselves.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

/// The status of a process that Ctrl-C ended.
pub const STATUS: u8 = 130;

static IS_CAUGHT: AtomicBool = AtomicBool::new(false);
static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);
static PARTIAL_FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Makes the first Ctrl-C raise the returned flag, for a command that can stop in good order. A second ends the process.
pub fn catch() -> &'static AtomicBool {
    IS_CAUGHT.store(true, Ordering::Relaxed);
    install();
    &IS_INTERRUPTED
}

/// Has this temporary file removed if Ctrl-C ends the process.
pub(super) fn remove_on_exit(path: &Path) {
    let mut files = partial_files();
    files.retain(|file| file.exists());
    files.push(path.into());
    install();
}

fn partial_files() -> MutexGuard<'static, Vec<PathBuf>> {
    PARTIAL_FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

fn install() {
    static INSTALLED: Once = Once::new();
    // Without a handler Ctrl-C still ends the process, so a failure is no reason to stop.
    INSTALLED.call_once(|| drop(ctrlc::set_handler(handle)));
}

fn handle() {
    if IS_INTERRUPTED.swap(true, Ordering::Relaxed) || !IS_CAUGHT.load(Ordering::Relaxed) {
        for file in partial_files().iter() {
            let _ = std::fs::remove_file(file);
        }
        std::process::exit(STATUS.into());
    }
}
