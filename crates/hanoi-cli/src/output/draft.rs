//! A new file written beside the old one, which it replaces in one step.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::interrupt;

/// Removed when dropped.
pub struct Draft {
    path: TempPath,
    target: PathBuf,
}

impl Draft {
    pub fn replace(self) -> io::Result<()> {
        self.path.persist(self.target).map_err(|failure| failure.error)
    }
}

/// Opens a draft for `path`. A device or a named pipe cannot be replaced, and is opened itself.
pub fn open(path: &Path) -> io::Result<(File, Option<Draft>)> {
    let old = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        other => Some(other?),
    };
    if let Some(old) = &old {
        // This also refuses a folder, and a file that the user may not change.
        let file = File::options().append(true).open(path)?;
        if !old.is_file() || path.starts_with("/dev/fd") || path == Path::new("/dev/stdout") {
            return Ok((file, None));
        }
    }
    let target = behind_links(path);
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::metadata(folder)?;
    let create = |path: &Path| File::create_new(path);
    let (file, path) = tempfile::Builder::new().prefix(".hanoi-").make_in(folder, create)?.into_parts();
    let leftover = path.to_path_buf();
    interrupt::before_exit(move || drop(fs::remove_file(&leftover)));
    if let Some(old) = old {
        file.set_permissions(old.permissions())?;
    }
    Ok((file, Some(Draft { path, target })))
}

/// The file that a chain of symbolic links names, whether it exists or not.
fn behind_links(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_path_buf()), follow).take(64).last().unwrap_or_default()
}

/// The room on a file's disk, where the system tells.
#[cfg(unix)]
pub fn free_bytes(file: &File) -> Option<u64> {
    let disk = rustix::fs::fstatvfs(file).ok().filter(|disk| disk.f_blocks > 0)?;
    Some(disk.f_bavail.saturating_mul(disk.f_frsize))
}

#[cfg(not(unix))]
pub fn free_bytes(_: &File) -> Option<u64> {
    None
}
