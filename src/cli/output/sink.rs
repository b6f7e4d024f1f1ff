//! A destination that replaces a file only once the new one is whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, LineWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::interrupt;
use crate::cli::failure::bad_input;
use crate::cli::options::without_progress;

const BUFFER_BYTES: usize = 1 << 16;
/// As many symbolic links as Linux follows.
const MAX_LINKS: usize = 40;

/// Buffered output whose errors name it. Dropped without [`Sink::finish`], it leaves an existing file as it was.
pub struct Sink {
    name: String,
    writer: Box<dyn Write + Send>,
    replacement: Option<Replacement>,
}

/// A file being written beside its target.
struct Replacement {
    file: File,
    partial: TempPath,
    target: PathBuf,
}

impl Sink {
    pub fn stdout() -> Self {
        let writer =
            if io::stdout().is_terminal() { Box::new(LineWriter::new(Terminal)) } else { buffered(io::stdout()) };
        Self { name: "standard output".into(), writer, replacement: None }
    }

    /// A file, through any symbolic links. A device or a pipe is written in place, and `-` is standard output.
    pub fn create(path: &Path) -> anyhow::Result<Self> {
        if is_standard_output(path) {
            return Ok(Self::stdout());
        }
        let name = format!("{path:?}");
        let (file, replacement) = open(path).map_err(|error| bad_input(format!("cannot write {name}: {error}")))?;
        Ok(Self { name, writer: buffered(file), replacement })
    }

    /// Writes out the rest, and puts the file in its place.
    pub fn finish(mut self) -> anyhow::Result<()> {
        self.flush()?;
        if let Some(Replacement { file, partial, target }) = self.replacement.take() {
            file.sync_all().and_then(|()| Ok(partial.persist(target)?)).map_err(|error| self.explain(error))?;
        }
        Ok(())
    }

    fn explain(&self, error: io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("cannot write {}: {error}", self.name))
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).map_err(|error| self.explain(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| self.explain(error))
    }
}

fn buffered(writer: impl Write + Send + 'static) -> Box<dyn Write + Send> {
    Box::new(BufWriter::with_capacity(BUFFER_BYTES, writer))
}

fn open(path: &Path) -> io::Result<(File, Option<Replacement>)> {
    let target = follow_links(path);
    // Opening what exists also shows that we may write it: a rename would replace even a read-only file.
    let permissions = match File::options().append(true).open(path) {
        Ok(file) if target.is_none() || !file.metadata()?.is_file() => return Ok((file, None)),
        Ok(file) => Some(file.metadata()?.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let target = target.filter(|_| !names_folder(path)).ok_or(io::ErrorKind::NotFound)?;
    let folder = fs::canonicalize(folder_of(&target))?;
    // Made as `File::create` would, so that a new file has the usual permissions and not a temporary file's.
    let (file, partial) = (tempfile::Builder::new().prefix("digitlife-").suffix(".partial"))
        .make_in(folder, |partial| File::create_new(partial))?
        .into_parts();
    interrupt::remove_on_exit(&partial);
    if let Some(permissions) = permissions {
        file.set_permissions(permissions)?;
    }
    Ok((file.try_clone()?, Some(Replacement { file, partial, target })))
}

/// The ordinary file that `path` names or would create, through any links; none for a device, a pipe or a folder.
pub fn regular_file(path: &Path) -> Option<PathBuf> {
    let is_file =
        fs::metadata(path).map_or_else(|error| error.kind() == io::ErrorKind::NotFound, |found| found.is_file());
    follow_links(path).filter(|_| is_file && !is_standard_output(path) && !names_folder(path))
}

fn is_standard_output(path: &Path) -> bool {
    path == Path::new("-") || path == Path::new("/dev/stdout")
}

fn names_folder(path: &Path) -> bool {
    path.file_name().is_none() || path.to_string_lossy().ends_with(std::path::is_separator)
}

/// The end of a chain of symbolic links, which need not exist; none if it is an open descriptor, as `/dev/fd/3` is.
fn follow_links(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_path_buf();
    for _ in 0..MAX_LINKS {
        let folder = folder_of(&path);
        if fs::canonicalize(folder).is_ok_and(|folder| folder.starts_with("/proc") || folder.starts_with("/dev/fd")) {
            break;
        }
        match fs::read_link(&path) {
            Ok(link) => path = folder.join(link),
            Err(_) => return Some(path),
        }
    }
    None
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Standard output on the terminal that the progress bar uses too.
struct Terminal;

impl Write for Terminal {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        without_progress(|| io::stdout().write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
