//! Where paths lead: to the disk, or to files in memory.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::Problem;
use crate::source::{Input, Place};

type Held = BTreeMap<PathBuf, Arc<[u8]>>;

/// The disk, or if it is collected from paths and their bytes, just those files and their folders.
///
/// ```
/// use shallownet_io::{ReadOptions, read};
///
/// let files = [("x.csv", "heat\n180\n220\n"), ("y.csv", "crust\npale\ndark\n")];
/// let files = files.into_iter().map(|(name, text)| (name, text.as_bytes())).collect();
/// let options = ReadOptions { files, targets: Some("y.csv".into()), ..Default::default() };
/// assert_eq!(read("x.csv", &options)?.table.names(), ["heat", "crust"]);
/// # Ok::<(), shallownet_io::ReadError>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Files(Option<Arc<Held>>);

impl<P: Into<PathBuf>, B: Into<Arc<[u8]>>> FromIterator<(P, B)> for Files {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        let held = files.into_iter().map(|(path, bytes)| (path.into(), bytes.into()));
        Self(Some(Arc::new(held.collect())))
    }
}

impl Files {
    pub(crate) fn find(&self, path: &Path) -> Result<Place, Problem> {
        match path != "-" && self.is_folder(path) {
            true => Ok(Place::Folder),
            false => self.open(path).map(Place::File),
        }
    }

    /// Opens a file, or copies a pipe to one.
    pub(crate) fn open(&self, path: &Path) -> Result<Input, Problem> {
        if let Some(held) = &self.0 {
            return Ok(Box::new(Cursor::new(held.get(path).ok_or(Problem::NotFound)?.clone())));
        }
        let spool = |pipe: &mut dyn Read| -> Result<Input, Problem> {
            let mut copy = tempfile::tempfile()?;
            io::copy(pipe, &mut copy)?;
            Ok(Box::new(copy))
        };
        if path == "-" {
            return spool(&mut io::stdin());
        }
        match File::open(path) {
            Ok(file) if file.metadata()?.is_file() => Ok(Box::new(file)),
            Ok(mut pipe) => spool(&mut pipe),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Err(Problem::NotFound),
            Err(error) => Err(error.into()),
        }
    }

    pub(crate) fn is_file(&self, path: &Path) -> bool {
        self.0.as_ref().map_or_else(|| path.is_file(), |held| held.contains_key(path))
    }

    pub(crate) fn is_folder(&self, path: &Path) -> bool {
        self.0.as_ref().map_or_else(|| path.is_dir(), |held| within(held, path).next().is_some())
    }

    pub(crate) fn entries(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        match &self.0 {
            Some(held) => Ok(Vec::from_iter(BTreeSet::from_iter(within(held, folder)))),
            None => fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect(),
        }
    }
}

/// For each file under `folder`, the entry of that folder which leads to it.
fn within<'a>(held: &'a Held, folder: &'a Path) -> impl Iterator<Item = PathBuf> + 'a {
    let below =
        held.range(folder.to_owned()..).map_while(move |own| own.0.strip_prefix(folder).ok());
    below.filter_map(|rest| Some(folder.join(rest.components().next()?)))
}
