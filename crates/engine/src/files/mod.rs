//! Files that appear whole or not at all, and that may be compressed.

mod extension;
mod ledger;

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::bufread::MultiGzDecoder;
use flate2::write::GzEncoder;
use lzma_rust2::{XzOptions, XzReader, XzWriter};
use tempfile::TempPath;

use crate::{Error, Result};
pub use extension::{Format, inner_extension};
pub use ledger::{Ledger, checksum, not_ours};

/// Higher presets take over 30 MB for their dictionary, and gain little on clauses.
const XZ_PRESET: u32 = 2;
/// The memory that unpacking may take. `xz -9` needs 65 MiB.
const MAX_XZ_KIB: u32 = 256 << 10;
const BUFFER: usize = 1 << 16;
/// What a compressed file may grow to. A larger one can be unpacked first.
const MAX_UNPACKED: u64 = 2 << 30;

/// A file that gets its name on [`AtomicFile::commit`], and is removed if it is dropped before.
pub struct AtomicFile {
    path: PathBuf,
    /// Where `path` leads, if it is a link.
    target: PathBuf,
    file: File,
    /// There is none for a device or a pipe, which is written in place.
    temporary: Option<TempPath>,
}

impl AtomicFile {
    pub fn create(path: &Path) -> Result<AtomicFile> {
        let create = || -> io::Result<AtomicFile> {
            if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
                return Ok(AtomicFile {
                    path: path.to_owned(),
                    target: path.to_owned(),
                    file: File::create(path)?,
                    temporary: None,
                });
            }
            // A link is followed, not replaced.
            let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
            let folder =
                target.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
            // Made by `File`, so that it gets the usual permissions and not a temporary file's.
            let made = tempfile::Builder::new()
                .prefix(".pencilsat-")
                .make_in(folder, |path| File::create_new(path));
            let (file, temporary) = made?.into_parts();
            Ok(AtomicFile { path: path.to_owned(), target, file, temporary: Some(temporary) })
        };
        create().map_err(|error| cannot_write(path, error.into()))
    }

    /// Where another writer can put the contents.
    pub fn temporary_path(&self) -> &Path {
        self.temporary.as_deref().unwrap_or(&self.target)
    }

    pub fn is_empty(&self) -> Result<bool> {
        Ok(self.temporary.is_some() && fs::metadata(self.temporary_path())?.len() == 0)
    }

    /// Gives it another name than the one that it was created for.
    pub fn commit_as(self, target: PathBuf) -> Result<()> {
        AtomicFile { target, ..self }.commit()
    }

    pub fn commit(self) -> Result<()> {
        let renamed = self.temporary.map_or(Ok(()), |temporary| temporary.persist(&self.target));
        renamed.map_err(|failure| cannot_write(&self.target, failure.error.into()))
    }
}

fn cannot_write(path: &Path, error: Error) -> Error {
    match error.kind() {
        crate::ErrorKind::Io(_) => error.within(format_args!("cannot write {}", path.display())),
        _ => error,
    }
}

/// Writes a file atomically, compressed if its name ends in `.xz` or `.gz`.
pub fn save(path: &Path, contents: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    stage(path, contents)?.commit()
}

/// The same, but the file has yet to be committed.
pub fn stage(
    path: &Path,
    contents: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<AtomicFile> {
    let atomic = AtomicFile::create(path)?;
    let write = || -> Result<()> {
        let mut file = BufWriter::with_capacity(BUFFER, &atomic.file);
        match extension::extension(path).as_deref() {
            Some("xz") => {
                let mut packer = XzWriter::new(&mut file, XzOptions::with_preset(XZ_PRESET))?;
                contents(&mut packer)?;
                packer.finish()?;
            }
            Some("gz") => {
                let mut packer = GzEncoder::new(&mut file, Compression::default());
                contents(&mut packer)?;
                packer.finish()?;
            }
            _ => contents(&mut file)?,
        }
        Ok(file.flush()?)
    };
    write().map_err(|error| cannot_write(path, error))?;
    Ok(atomic)
}

/// Reads through xz or gzip if the data starts as those do.
pub fn unpacked<'a>(input: impl Read + Send + 'a) -> io::Result<Box<dyn BufRead + Send + 'a>> {
    let mut input = BufReader::with_capacity(BUFFER, input);
    let unpacker: Box<dyn Read + Send> = match input.fill_buf()? {
        [0xfd, b'7', ..] => Box::new(XzReader::new_mem_limit(input, true, MAX_XZ_KIB)),
        [0x1f, 0x8b, ..] => Box::new(MultiGzDecoder::new(input)),
        _ => return Ok(Box::new(input)),
    };
    Ok(Box::new(BufReader::with_capacity(BUFFER, Capped { unpacker, room: MAX_UNPACKED })))
}

/// Fails where [`Read::take`] would end quietly.
struct Capped<R> {
    unpacker: R,
    room: u64,
}

impl<R: Read> Read for Capped<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.unpacker.read(buffer)?;
        self.room = self.room.checked_sub(count as u64).ok_or_else(|| {
            let cause = format!("it unpacks to more than the limit of {} GiB", MAX_UNPACKED >> 30);
            io::Error::new(io::ErrorKind::FileTooLarge, cause)
        })?;
        Ok(count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_compression_reads_back() {
        let folder = tempfile::tempdir().unwrap();
        for (name, start) in
            [("a.cnf", b'p'), ("a.cnf.gz", 0x1f), ("a.cnf.xz", 0xfd), ("A.XZ", 0xfd)]
        {
            let (path, mut text) = (folder.path().join(name), String::new());
            save(&path, |out| Ok(out.write_all(b"p cnf 0 0\n")?)).unwrap();
            assert_eq!(fs::read(&path).unwrap()[0], start);
            unpacked(File::open(&path).unwrap()).unwrap().read_to_string(&mut text).unwrap();
            assert_eq!(text, "p cnf 0 0\n");
        }
    }

    #[test]
    fn unpacking_past_the_limit_is_an_error_and_no_end() {
        let read = |room| io::read_to_string(Capped { unpacker: &b"12345"[..], room });
        assert_eq!(read(5).unwrap(), "12345");
        assert_eq!(read(4).unwrap_err().kind(), io::ErrorKind::FileTooLarge);
    }

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.cnf");
        fs::write(&path, "old").unwrap();
        let result = save(&path, |out| {
            out.write_all(&[b'x'; 3 * BUFFER])?;
            Err(Error::from(pencilsat_cnf::Stop::OutOfTime))
        });
        assert_eq!(result, Err(Error::from(pencilsat_cnf::Stop::OutOfTime)));
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
