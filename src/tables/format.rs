//! The file of one table: a header block, the contents, and a checksum for each block of them.
//!
//! The header is text, so that `head` shows what a file is. Each checksum is seeded with the
//! header's and with its block's number, so a block that is intact but belongs to another place or
//! another table does not pass.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::{Control, Error, ErrorKind, Progress, Result};

/// The unit that one checksum covers, and the size of the header.
pub const BLOCK: usize = 4096;
/// The unit of reading and writing, between two looks at the `Control`.
pub const CHUNK: usize = 64 * BLOCK;
const MAGIC: &str = "cubesift table";
const FORMAT: u32 = 1;
const BYTE_ORDER: &str =
    if cfg!(target_endian = "little") { "little-endian" } else { "big-endian" };

/// What a table is cached under.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Key {
    /// The stem of the file's name.
    pub name: String,
    /// One short line with all that the contents depend on, the version of their layout included.
    pub parameters: String,
}

#[derive(Clone, Debug)]
pub struct Header {
    pub key: Key,
    pub bytes: usize,
    checksum: u64,
}

impl Header {
    pub fn new(key: Key, bytes: usize) -> Self {
        let mut header = Self { key, bytes, checksum: 0 };
        header.checksum = xxh3_64(header.fields().as_bytes());
        header
    }

    fn fields(&self) -> String {
        let Self { key: Key { name, parameters }, bytes, .. } = self;
        format!("{MAGIC}\nformat {FORMAT} {BYTE_ORDER}\n{name}\n{parameters}\n{bytes}\n")
    }

    fn block(&self) -> Vec<u8> {
        let mut block = format!("{}{:016x}\n", self.fields(), self.checksum).into_bytes();
        block.resize(BLOCK, 0);
        block
    }

    /// Where the checksums start.
    pub fn contents_end(&self) -> usize {
        BLOCK + self.bytes
    }

    pub fn blocks(&self) -> usize {
        self.bytes.div_ceil(BLOCK)
    }

    pub fn block_checksum(&self, number: usize, block: &[u8]) -> [u8; 8] {
        xxh3_64_with_seed(block, self.checksum ^ number as u64).to_le_bytes()
    }
}

/// Why a file that could be read cannot be used.
pub fn unusable(path: &Path, why: &str) -> Error {
    Error::new(ErrorKind::Io, format!("the table {} {why}", path.display()))
}

/// A file whose header is intact and whose length is right.
pub struct TableFile<'a> {
    pub path: &'a Path,
    pub file: File,
    pub header: Header,
}

impl<'a> TableFile<'a> {
    pub fn open(path: &'a Path) -> Result<Self> {
        let failed = |cause| Error::io("read", path, &cause);
        let metadata = path.metadata().map_err(failed)?;
        if !metadata.is_file() {
            return Err(unusable(path, "is not a file"));
        }
        if metadata.len() < BLOCK as u64 {
            return Err(unusable(path, "is cut short"));
        }
        let mut file = File::open(path).map_err(failed)?;
        let mut block = [0; BLOCK];
        file.read_exact(&mut block).map_err(failed)?;
        let text = String::from_utf8_lossy(&block);
        let lines: Vec<&str> = text.splitn(6, '\n').collect();
        // Only the first two lines are the same in every version.
        if matches!(lines[..], [MAGIC, format, ..] if format != format!("format {FORMAT} {BYTE_ORDER}"))
        {
            return Err(unusable(path, "is from another version of cubesift"));
        }
        let [MAGIC, _, name, parameters, bytes, _] = lines[..] else {
            return Err(unusable(path, "has a damaged header"));
        };
        let key = Key { name: name.to_owned(), parameters: parameters.to_owned() };
        let header = Header::new(key, bytes.parse().unwrap_or(0));
        if header.block() != block {
            return Err(unusable(path, "has a damaged header"));
        }
        let expected = BLOCK as u128 + header.bytes as u128 + 8 * header.blocks() as u128;
        match u128::from(file.metadata().map_err(failed)?.len()) {
            length if length < expected => Err(unusable(path, "is cut short")),
            length if length > expected => Err(unusable(path, "is too long")),
            _ => Ok(Self { path, file, header }),
        }
    }

    /// Reads and checks all the contents: into `destination`, which must have their size, or else
    /// only to check them.
    pub fn read(mut self, mut destination: Option<&mut [u8]>, control: &Control) -> Result<()> {
        let failed = |cause| Error::io("read", self.path, &cause);
        let mut checksums = vec![[0; 8]; self.header.blocks()];
        self.file.seek(SeekFrom::Start(self.header.contents_end() as u64)).map_err(failed)?;
        self.file.read_exact(checksums.as_flattened_mut()).map_err(failed)?;
        self.file.seek(SeekFrom::Start(BLOCK as u64)).map_err(failed)?;
        let task = format!("reading {}", self.header.key.name);
        let mut scratch = vec![0; CHUNK];
        for start in (0..self.header.bytes).step_by(CHUNK) {
            step(control, &task, start, self.header.bytes)?;
            let length = CHUNK.min(self.header.bytes - start);
            let chunk = destination.as_mut().map_or(&mut scratch[..], |all| &mut all[start..]);
            self.file.read_exact(&mut chunk[..length]).map_err(failed)?;
            let mut blocks = (start / BLOCK..).zip(chunk[..length].chunks(BLOCK));
            if blocks.any(|(n, block)| self.header.block_checksum(n, block) != checksums[n]) {
                return Err(unusable(self.path, "is damaged"));
            }
        }
        Ok(())
    }
}

/// Writes a whole table to `file`, which is to become `path`, and waits until it is on the disk.
pub fn write(
    file: &mut File,
    path: &Path,
    key: &Key,
    contents: &[u8],
    control: &Control,
) -> Result<()> {
    let failed = |cause| Error::io("write", path, &cause);
    let header = Header::new(key.clone(), contents.len());
    file.write_all(&header.block()).map_err(failed)?;
    let task = format!("writing {}", key.name);
    let mut checksums = Vec::with_capacity(header.blocks());
    for chunk in contents.chunks(CHUNK) {
        step(control, &task, checksums.len() * BLOCK, contents.len())?;
        for block in chunk.chunks(BLOCK) {
            checksums.push(header.block_checksum(checksums.len(), block));
        }
        file.write_all(chunk).map_err(failed)?;
    }
    file.write_all(checksums.as_flattened()).and_then(|()| file.sync_data()).map_err(failed)
}

fn step(control: &Control, task: &str, done: usize, total: usize) -> Result<()> {
    control.report(Progress::Step { task, done: done as u64, total: total as u64 });
    control.check()
}
