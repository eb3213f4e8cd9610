//! Where an output goes: checked before the work starts, and written whole or not at all.

use std::fs::{self, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

/// A path that can be written, and that is none of the inputs.
#[derive(Debug, Clone)]
pub struct Destination {
    path: PathBuf,
    route: Route,
}

#[derive(Debug, Clone)]
enum Route {
    /// An ordinary file at the end of any symbolic links, replaced in one step.
    Replace(PathBuf),
    /// A device, a pipe or an open descriptor, which can only be written in place.
    Stream,
    Stdout,
}

/// Why an output cannot be written.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages describe the variants")]
#[non_exhaustive]
pub enum DestinationError {
    #[error("writing {path:?} would replace the input {input:?}; choose another name")]
    IsInput { path: PathBuf, input: PathBuf },
    #[error("cannot write {0:?} because it is a folder; give the name of a file")]
    IsFolder(PathBuf),
    #[error("cannot write {path:?} because there is no folder {folder:?}; create it first")]
    NoFolder { path: PathBuf, folder: PathBuf },
    #[error("cannot write {0:?} because it is read-only; choose another name or make it writable")]
    ReadOnly(PathBuf),
    #[error("cannot write {path:?}: {cause}; choose another place")]
    Io { path: PathBuf, cause: io::Error },
}

impl DestinationError {
    /// Whether the reader at the other end of a pipe has left, which is no fault.
    pub fn is_broken_pipe(&self) -> bool {
        matches!(self, Self::Io { cause, .. } if cause.kind() == io::ErrorKind::BrokenPipe)
    }
}

impl Destination {
    /// Checks that `path` can be written and is none of `inputs`. As an input `-` is standard
    /// input, and as the path it is standard output.
    pub fn new(path: impl AsRef<Path>, inputs: &[&Path]) -> Result<Self, DestinationError> {
        let path = path.as_ref().to_owned();
        if let Some(input) = inputs.iter().find(|input| is_same_file(&path, input)) {
            return Err(DestinationError::IsInput { path, input: input.to_path_buf() });
        }
        let destination = Self { route: route(&path)?, path };
        if matches!(destination.route, Route::Replace(_)) {
            // Only an attempt shows whether a folder takes new files.
            destination.draft()?;
        }
        Ok(destination)
    }

    /// The path as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether this is standard output.
    pub fn is_stdout(&self) -> bool {
        matches!(self.route, Route::Stdout)
    }

    /// Whether this and `other` are one file, so that the later output would replace the earlier.
    pub fn collides_with(&self, other: &Self) -> bool {
        let place =
            |file: &Path| Some(folder_of(file).canonicalize().ok()?.join(file.file_name()?));
        match (&self.route, &other.route) {
            (Route::Replace(own), Route::Replace(other)) => {
                place(own) == place(other) || is_same_file(own, other)
            }
            _ => self.is_stdout() && other.is_stdout(),
        }
    }

    /// Writes what `contents` writes. If that fails, an earlier file stays whole.
    pub fn write(
        &self,
        contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), DestinationError> {
        let mut draft = self.draft()?;
        contents(&mut draft).and_then(|()| draft.commit()).map_err(|cause| self.failed(cause))
    }

    /// Starts an output that is written piece by piece.
    pub fn draft(&self) -> Result<Draft, DestinationError> {
        let stream = |stream: Box<dyn Write + Send>| Sink::Stream(BufWriter::new(stream));
        let sink = match &self.route {
            Route::Replace(file) => AtomicWriteFile::open(file).map(BufWriter::new).map(Sink::File),
            Route::Stream => {
                OpenOptions::new().append(true).open(&self.path).map(|file| stream(Box::new(file)))
            }
            Route::Stdout => Ok(stream(Box::new(io::stdout()))),
        };
        sink.map(Draft).map_err(|cause| self.failed(cause))
    }

    /// The error for a failure to write here.
    pub fn failed(&self, cause: io::Error) -> DestinationError {
        DestinationError::Io { path: self.path.clone(), cause }
    }
}

/// An output in progress. Dropped without [`Draft::commit`], it leaves no trace on the disk.
pub struct Draft(Sink);

enum Sink {
    File(BufWriter<AtomicWriteFile>),
    Stream(BufWriter<Box<dyn Write + Send>>),
}

impl Draft {
    /// Puts the finished output in place.
    pub fn commit(self) -> io::Result<()> {
        match self.0 {
            Sink::File(file) => file.into_inner()?.commit(),
            Sink::Stream(mut stream) => stream.flush(),
        }
    }

    fn sink(&mut self) -> &mut dyn Write {
        match &mut self.0 {
            Sink::File(file) => file,
            Sink::Stream(stream) => stream,
        }
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sink().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink().flush()
    }
}

fn is_same_file(output: &Path, input: &Path) -> bool {
    // Only ordinary files are opened: opening a pipe would wait for its other end.
    let handle = |path: &Path, standard: fn() -> io::Result<Handle>| {
        let opened = match path.to_str() {
            Some("-") => standard(),
            _ if path.is_file() => Handle::from_path(path),
            _ => return None,
        };
        opened.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|file| file.is_file()))
    };
    handle(output, Handle::stdout).is_some_and(|file| Some(file) == handle(input, Handle::stdin))
}

fn route(path: &Path) -> Result<Route, DestinationError> {
    const MAX_LINKS: usize = 40;
    let mut file = path.to_owned();
    for _ in 0..MAX_LINKS {
        if matches!(file.to_str(), Some("-" | "/dev/stdout" | "/dev/fd/1" | "/proc/self/fd/1")) {
            return Ok(Route::Stdout);
        }
        if (file.starts_with("/dev/fd") || file.starts_with("/proc/self/fd")) && file.exists() {
            return Ok(Route::Stream);
        }
        let Ok(target) = fs::read_link(&file) else { break };
        file = folder_of(&file).join(target);
    }
    let path = path.to_owned();
    let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    match fs::metadata(&file) {
        _ if names_folder || file.is_dir() => Err(DestinationError::IsFolder(path)),
        Ok(found) if found.permissions().readonly() => Err(DestinationError::ReadOnly(path)),
        Ok(found) if !found.is_file() => Ok(Route::Stream),
        // Renaming over a file would succeed even where writing to it is forbidden.
        Ok(_) => match OpenOptions::new().append(true).open(&file) {
            Ok(_) => Ok(Route::Replace(file)),
            Err(cause) => Err(DestinationError::Io { path, cause }),
        },
        Err(_) if !folder_of(&file).is_dir() => {
            Err(DestinationError::NoFolder { path, folder: folder_of(&file).to_owned() })
        }
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(Route::Replace(file)),
        Err(cause) => Err(DestinationError::Io { path, cause }),
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    fn folder_with_file() -> (tempfile::TempDir, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("table.csv");
        fs::write(&file, "earlier").unwrap();
        (folder, file)
    }

    fn write(path: &Path, text: &str) {
        Destination::new(path, &[]).unwrap().write(|out| out.write_all(text.as_bytes())).unwrap();
    }

    #[test]
    fn an_input_is_refused_by_any_spelling() {
        let (folder, input) = folder_with_file();
        let at = |name| folder.path().join(name);
        symlink(&input, at("soft")).unwrap();
        fs::hard_link(&input, at("hard")).unwrap();
        fs::create_dir(at("below")).unwrap();
        for name in ["table.csv", "soft", "hard", "below/../table.csv"] {
            let refusal = Destination::new(at(name), &[&input]);
            assert!(matches!(refusal, Err(DestinationError::IsInput { .. })), "{name}");
        }
    }

    #[test]
    fn what_cannot_be_written_is_refused_at_once() {
        let (folder, file) = folder_with_file();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o444)).unwrap();
        let refusal = |name: &str| Destination::new(folder.path().join(name), &[]).unwrap_err();
        assert!(matches!(refusal("table.csv"), DestinationError::ReadOnly(_)));
        assert!(matches!(refusal("."), DestinationError::IsFolder(_)));
        assert!(matches!(refusal("new/"), DestinationError::IsFolder(_)));
        assert!(matches!(refusal("new/model.json"), DestinationError::NoFolder { .. }));
        assert!(matches!(refusal(&"long".repeat(100)), DestinationError::Io { .. }));
    }

    #[test]
    fn a_failed_write_leaves_the_earlier_file_and_nothing_else() {
        let (folder, file) = folder_with_file();
        let outcome = Destination::new(&file, &[]).unwrap().write(|out| {
            out.write_all(&[b'x'; 100_000])?;
            Err(io::ErrorKind::StorageFull.into())
        });
        assert!(outcome.is_err());
        assert_eq!(fs::read_to_string(&file).unwrap(), "earlier");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[test]
    fn a_link_is_written_through_even_to_a_new_file() {
        let (folder, _) = folder_with_file();
        for target in ["table.csv", "new.csv"] {
            let link = folder.path().join(format!("link-to-{target}"));
            symlink(target, &link).unwrap();
            write(&link, "later");
            assert!(link.is_symlink());
            assert_eq!(fs::read_to_string(folder.path().join(target)).unwrap(), "later");
        }
    }

    #[test]
    fn a_pipe_is_written_in_place() {
        let folder = tempfile::tempdir().unwrap();
        let pipe = folder.path().join("pipe");
        assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let reader = std::thread::spawn({
            let pipe = pipe.clone();
            move || fs::read_to_string(pipe).unwrap()
        });
        write(&pipe, "through");
        assert_eq!(reader.join().unwrap(), "through");
        assert!(!pipe.is_file());
    }

    #[test]
    fn devices_are_never_replaced() {
        assert!(matches!(route(Path::new("/dev/null")), Ok(Route::Stream)));
        assert!(matches!(route(Path::new("/dev/stdout")), Ok(Route::Stdout)));
    }
}
