//! A bundle's folder while it is written.
//!
//! Before a file of ours enters the folder or leaves the manifest, an empty file of the same name
//! claims it in a scratch folder. A sweep removes what is claimed and not in the manifest. It runs
//! when the work ends in any way, and before it begins, in case an earlier run was killed.

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use pencilsat_engine::{Error, ErrorKind, Result, files};

use crate::Manifest;

const SCRATCH: &str = ".pencilsat-unfinished";
const CLAIMS: &str = "claims";
/// Files that are being written, or that are moved in with the new manifest.
const HELD: &str = "held";

pub struct Folder {
    path: PathBuf,
    /// The manifest that is on the disk.
    manifest: Option<Manifest>,
    /// The names of its files.
    listed: HashSet<String>,
    _lock: File,
}

impl Folder {
    /// A `manifest.json` that is not ours is an error, so that it is not overwritten.
    pub fn open(path: &Path) -> Result<Folder> {
        let cannot = |error| {
            Error::from(error).within(format_args!("cannot write to the folder {}", path.display()))
        };
        let read = || Manifest::path(path).exists().then(|| Manifest::read(path)).transpose();
        read()?;
        fs::create_dir_all(path.join(SCRATCH)).map_err(cannot)?;
        let lock = File::create(path.join(SCRATCH).join("lock")).map_err(cannot)?;
        // Some network file systems have no locks, and must do without.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(ErrorKind::Input
                .because(format!("another `suite` is writing to {}", path.display())));
        }
        // Another run may have finished before the lock was taken.
        let manifest = read()?;
        let listed = manifest.iter().flat_map(names).collect();
        let folder = Folder { path: path.to_owned(), manifest, listed, _lock: lock };
        folder.sweep().map_err(cannot)?;
        Ok(folder)
    }

    pub(super) fn manifest(&self) -> Option<&Manifest> {
        self.manifest.as_ref()
    }

    /// Writes a file of an instance. If the bundle that is there has one of that name, that stays
    /// until [`Folder::commit`].
    pub(super) fn add(
        &self,
        name: &str,
        contents: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        self.hold(name, contents)?;
        if self.listed.contains(name) {
            return Ok(());
        }
        self.claim(name)?;
        match self.release(name.as_ref()) {
            // The same instance was ordered twice, and the other thread has moved it.
            Err(_) if self.path.join(name).is_file() => Ok(()),
            released => released,
        }
    }

    /// Writes a file that appears on [`Folder::commit`].
    pub(super) fn hold(
        &self,
        name: &str,
        contents: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        files::save(&self.scratch(HELD).join(name), contents)
    }

    /// Makes the files of `manifest` the bundle, and removes those of the one before.
    pub(super) fn commit(mut self, manifest: &Manifest) -> Result<()> {
        self.listed.iter().try_for_each(|name| self.claim(name))?;
        let held: Vec<_> = fs::read_dir(self.scratch(HELD))?.collect::<io::Result<_>>()?;
        manifest.save(&self.scratch(HELD))?;
        held.iter().try_for_each(|entry| self.release(entry.file_name().as_ref()))?;
        self.release(&Manifest::path(Path::new("")))?;
        self.listed = names(manifest).collect();
        self.sweep().map_err(|error| {
            Error::from(error).within(format_args!("cannot clear {}", self.path.display()))
        })
    }

    fn scratch(&self, part: &str) -> PathBuf {
        self.path.join(SCRATCH).join(part)
    }

    fn claim(&self, name: &str) -> Result<()> {
        Ok(fs::write(self.scratch(CLAIMS).join(name), "")?)
    }

    fn release(&self, name: &Path) -> Result<()> {
        let target = self.path.join(name);
        fs::rename(self.scratch(HELD).join(name), &target).map_err(|error| {
            Error::from(error).within(format_args!("cannot write {}", target.display()))
        })
    }

    fn sweep(&self) -> io::Result<()> {
        let parts = [CLAIMS, HELD].map(|part| self.scratch(part));
        parts.iter().try_for_each(fs::create_dir_all)?;
        for claim in fs::read_dir(self.scratch(CLAIMS))? {
            let name = claim?.file_name();
            if !self.listed.contains(&*name.to_string_lossy()) {
                match fs::remove_file(self.path.join(name)) {
                    Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                    _ => {}
                }
            }
        }
        parts
            .iter()
            .try_for_each(|part| fs::remove_dir_all(part).and_then(|()| fs::create_dir(part)))
    }
}

impl Drop for Folder {
    /// What cannot be cleared now stays claimed for the next run.
    fn drop(&mut self) {
        let _ = self.sweep().and_then(|()| fs::remove_dir_all(self.path.join(SCRATCH)));
    }
}

fn names(manifest: &Manifest) -> impl Iterator<Item = String> {
    manifest.instances.iter().flat_map(|instance| [instance.file.clone(), instance.task.clone()])
}
