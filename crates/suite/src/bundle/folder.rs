//! A bundle's folder while it is written.
//!
//! Before a file of ours enters the folder or leaves the manifest, a file of the same name claims it
//! in a scratch folder, with its stamp. A sweep removes what is claimed and not in the manifest. It
//! runs when the work ends in any way, and before it begins, in case an earlier run was killed.
//!
//! No file is replaced or removed unless it is still as we wrote it.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use pencilsat_cnf::Deadline;
use pencilsat_engine::{Error, ErrorKind, Result, files};

use super::benchexec;
use crate::Manifest;
use crate::formula_file::FormulaFile;

const SCRATCH: &str = ".pencilsat-unfinished";
const CLAIMS: &str = "claims";
/// Files that are being written, or that are moved in with the new manifest.
const HELD: &str = "held";

/// By the names of their files.
type Checksums = BTreeMap<String, String>;

pub struct Folder {
    path: PathBuf,
    /// The manifest that is on the disk.
    manifest: Option<Manifest>,
    /// Its files.
    listed: Checksums,
    /// The files of this run.
    made: Mutex<Checksums>,
    _lock: File,
}

/// A file that stays because it is not as we wrote it.
pub struct Kept {
    pub name: String,
    /// The file that has what would have replaced it.
    pub beside: Option<String>,
}

impl Folder {
    /// A `manifest.json` that is not as we wrote it is an error, so that it is not overwritten.
    pub fn open(path: &Path) -> Result<Folder> {
        let cannot = |error| {
            Error::from(error).within(format_args!("cannot write to the folder {}", path.display()))
        };
        let read = || replaceable_manifest(path);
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
        let listed =
            manifest.as_ref().map(|manifest| checksums(manifest, path)).unwrap_or_default();
        let folder =
            Folder { path: path.to_owned(), manifest, listed, made: Mutex::default(), _lock: lock };
        folder.sweep().map_err(cannot)?;
        Ok(folder)
    }

    pub(super) fn manifest(&self) -> Option<&Manifest> {
        self.manifest.as_ref()
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// Writes a file of an instance. If there is one of that name, that stays until [`Folder::commit`].
    pub(super) fn add(
        &self,
        name: &str,
        contents: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        let stamp = self.hold(name, contents)?;
        if self.path.join(name).exists() {
            return Ok(());
        }
        self.claim(name, &stamp)?;
        match self.release(name, name) {
            // The same instance was ordered twice, and the other thread has moved it.
            Err(_) if self.path.join(name).is_file() => Ok(()),
            released => released,
        }
    }

    /// Writes a file that appears on [`Folder::commit`], and gives its stamp.
    pub(super) fn hold(
        &self,
        name: &str,
        contents: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<String> {
        let file = files::stage(&self.scratch(HELD).join(name), contents)?;
        let checksum = files::checksum(File::open(file.temporary_path())?)?;
        self.made().insert(name.into(), checksum);
        let stamp = stamp(file.temporary_path());
        file.commit().map(|()| stamp.unwrap_or_default())
    }

    /// Whether the folder has a file of this name that neither this run nor the manifest's wrote.
    pub(super) fn is_edited(&self, name: &str) -> Result<bool> {
        let found = checksum_at(&self.path.join(name))?;
        let found = found.as_ref();
        Ok(found.is_some() && found != self.listed.get(name) && found != self.made().get(name))
    }

    /// Makes the files of these `names` the bundle, and removes those of the one before.
    pub(super) fn commit(mut self, manifest: &mut Manifest, names: &[String]) -> Result<Vec<Kept>> {
        replaceable_manifest(&self.path)?;
        let (mut kept, mut moves) = (Vec::new(), Vec::new());
        for name in names {
            let checksum = self.made()[name].clone();
            let mut target = Some(name.clone());
            if self.is_edited(name)? {
                let beside = format!("{name}.new");
                let has_news =
                    self.listed.get(name) != Some(&checksum) || self.listed.contains_key(&beside);
                self.made().insert(beside.clone(), checksum.clone());
                target = (has_news && !self.is_edited(&beside)?).then_some(beside);
                kept.push(Kept { name: name.clone(), beside: target.clone() });
            }
            let entered = target.iter().chain([name]);
            manifest.checksums.extend(entered.map(|name| (name.clone(), checksum.clone())));
            moves.extend(target.map(|target| (name, target)));
        }
        for name in self.listed.keys().filter(|name| !manifest.checksums.contains_key(*name)) {
            if self.is_edited(name)? {
                kept.push(Kept { name: name.clone(), beside: None });
            } else if let Some(stamp) = stamp(&self.path.join(name)) {
                self.claim(name, &stamp)?;
            }
        }

        manifest.save(&self.scratch(HELD))?;
        moves.retain(|(name, _)| self.scratch(HELD).join(name).exists());
        moves.iter().try_for_each(|(name, target)| self.release(name, target))?;
        self.release(Manifest::FILE, Manifest::FILE)?;
        self.listed = manifest.checksums.clone();
        self.sweep().map_err(|error| {
            Error::from(error).within(format_args!("cannot clear {}", self.path.display()))
        })?;
        Ok(kept)
    }

    fn made(&self) -> MutexGuard<'_, Checksums> {
        self.made.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn scratch(&self, part: &str) -> PathBuf {
        self.path.join(SCRATCH).join(part)
    }

    fn claim(&self, name: &str, stamp: &str) -> Result<()> {
        Ok(fs::write(self.scratch(CLAIMS).join(name), stamp)?)
    }

    fn release(&self, name: &str, target: &str) -> Result<()> {
        let target = self.path.join(target);
        fs::rename(self.scratch(HELD).join(name), &target).map_err(|error| {
            Error::from(error).within(format_args!("cannot write {}", target.display()))
        })
    }

    fn sweep(&self) -> io::Result<()> {
        let parts = [CLAIMS, HELD].map(|part| self.scratch(part));
        parts.iter().try_for_each(fs::create_dir_all)?;
        for claim in fs::read_dir(self.scratch(CLAIMS))? {
            let claim = claim?;
            let path = self.path.join(claim.file_name());
            if !self.listed.contains_key(&*claim.file_name().to_string_lossy())
                && stamp(&path) == Some(fs::read_to_string(claim.path())?)
            {
                fs::remove_file(path)?;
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

fn replaceable_manifest(folder: &Path) -> Result<Option<Manifest>> {
    let path = Manifest::path(folder);
    match path.exists().then(|| Manifest::read(folder)).transpose()? {
        Some(manifest) if manifest.is_edited(folder)? => Err(files::not_ours(&path)),
        manifest => Ok(manifest),
    }
}

/// A file's length and time. After Ctrl-C a sweep has no time to read the files.
fn stamp(path: &Path) -> Option<String> {
    fs::metadata(path).ok().map(|file| format!("{} {:?}", file.len(), file.modified().ok()))
}

fn checksum_at(path: &Path) -> io::Result<Option<String>> {
    path.is_file().then(|| File::open(path).and_then(files::checksum)).transpose()
}

/// A manifest with no checksums still tells each task's text, and each formula's hash.
fn checksums(manifest: &Manifest, folder: &Path) -> Checksums {
    let mut checksums = manifest.checksums.clone();
    for instance in manifest.instances.iter().filter(|_| manifest.checksums.is_empty()) {
        let path = folder.join(&instance.file);
        let of_formula = || {
            let dimacs =
                FormulaFile::read(File::open(&path).and_then(files::unpacked).ok()?).ok()?;
            dimacs.hash(&Deadline::never()).ok().filter(|hash| *hash == instance.hash)?;
            checksum_at(&path).ok()?
        };
        let of_task = files::checksum(benchexec::task(instance).as_bytes()).ok();
        checksums.extend(of_formula().map(|checksum| (instance.file.clone(), checksum)));
        checksums.extend(of_task.map(|checksum| (instance.task.clone(), checksum)));
    }
    checksums
}
