//! The one place where bytes become text.
//!
//! `encoding_rs_io` follows a byte order mark, and `chardetng` tells UTF-8 from the code pages of
//! Windows. A byte that has no meaning becomes U+FFFD, which no reader passes over.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use itertools::Itertools;

use crate::{Error, Result, limits};

const BUFFER_BYTES: usize = 1 << 16;
/// How much the detector is shown, past the ASCII at the start. It is too slow for all of a file.
const SAMPLE_BYTES: usize = 1024;
/// The detector takes its prior from a country's domain. This one favours Windows-1252.
const WESTERN: &[u8] = b"fr";

/// The bytes of a text file, for [`decode`].
pub type Bytes = BufReader<Box<dyn Read + Send>>;

/// The text of a file, with each line ended by `\n`. Markdown fences become blank lines. `-` is
/// standard input.
pub fn read_file(path: &Path) -> Result<String> {
    let (mut stored, mut bytes) = (Vec::new(), Vec::new());
    let failed = |cause| Error::io("read", path, &cause);
    // A browser has no files, and so need not download the tables of their encodings.
    if cfg!(target_os = "unknown") {
        return Err(failed(io::ErrorKind::Unsupported.into()));
    }
    source(path)?.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut stored).map_err(failed)?;
    if stored.len() > limits::FILE_BYTES {
        let limit = limits::FILE_BYTES >> 20;
        return Err(Error::limit(format!("{} is over the limit of {limit} MiB", path.display())));
    }
    without_mark(Box::new(io::Cursor::new(stored)), path)?
        .read_to_end(&mut bytes)
        .map_err(failed)?;
    Ok(plain_lines(&decode(&bytes)))
}

/// `text` with each line ended by `\n`, and with blank lines for those that only wrap the content.
pub fn plain_lines(text: &str) -> String {
    let text = text.trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n");
    text.split('\n').map(|line| if is_wrapping(line) { "" } else { line }).join("\n")
}

/// Whether a line only wraps the content: a Markdown fence, or a spreadsheet's `sep=;`.
pub fn is_wrapping(line: &str) -> bool {
    line.starts_with("```") || matches!(line.strip_prefix("sep="), Some("," | ";" | "\t" | "|"))
}

/// The file at `path`, or standard input for `-`.
pub fn source(path: &Path) -> Result<Box<dyn Read + Send>> {
    if path.as_os_str() == "-" {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(|cause| Error::io("read", path, &cause))?))
}

/// `source` as it is, or in UTF-8 if it starts with a byte order mark.
pub fn without_mark(source: Box<dyn Read + Send>, path: &Path) -> Result<Bytes> {
    let buffered = |reader| Bytes::with_capacity(BUFFER_BYTES, reader);
    let mut file = buffered(source);
    let head = file.fill_buf().map_err(|cause| Error::io("read", path, &cause))?;
    refuse_binary(head, path)?;
    // The library would wait for a third byte, but the sender of `R\n` waits for its answer.
    if matches!(head, [] | [b'\n'] | [_, b'\n']) {
        return Ok(file);
    }
    Ok(buffered(Box::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(file))))
}

/// The text of whole lines that [`without_mark`] has given.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == bytes.len());
    detector.guess(Some(WESTERN), Utf8Detection::Allow).decode(bytes).0
}

/// Fails, naming the format, if a file that starts with `head` is not text.
fn refuse_binary(head: &[u8], path: &Path) -> Result<()> {
    let (what, help) = match head {
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            ("a workbook, a document or an archive", "save it as plain text or CSV")
        }
        [0x1f, 0x8b, ..] => ("compressed with gzip", "unpack it first"),
        [b'%', b'P', b'D', b'F', ..] => ("a PDF", "copy the text into a plain file"),
        [b'{', b'\\', b'r', b't', b'f', ..] => ("rich text (RTF)", "save it as plain text"),
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => ("in UTF-32", "save it as UTF-8"),
        _ if Encoding::for_bom(head).is_none() && head[..head.len().min(512)].contains(&0) => {
            ("not a text file", "give plain text; in UTF-16 it needs a byte order mark")
        }
        _ => return Ok(()),
    };
    Err(Error::syntax(format!("{} is {what}", path.display())).help(help))
}
