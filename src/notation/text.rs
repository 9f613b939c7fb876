//! From bytes to text, and from the characters that people paste to the ones that they mean.

use std::borrow::Cow;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use crate::{Error, Result, limits};

/// The text of a file in UTF-8, UTF-16 or Windows-1252, without its byte order mark and with
/// each line ended by `\n`. Markdown fences become blank lines. `-` is standard input.
pub fn read_file(path: &Path) -> Result<String> {
    let fail = |cause| Error::io("read", path, &cause);
    let mut bytes = Vec::new();
    open(path)?.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(fail)?;
    if bytes.len() > limits::FILE_BYTES {
        let limit = limits::FILE_BYTES >> 20;
        return Err(Error::limit(format!("{} is over the limit of {limit} MiB", path.display())));
    }
    refuse_binary(&bytes, &path.display().to_string())?;
    let text = match wide_encoding(&bytes) {
        Some(encoding) => encoding.decode(&bytes).0,
        None => decode_narrow(&bytes),
    };
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    Ok(text.split('\n').map(|line| if is_wrapping(line) { "" } else { line }).join("\n"))
}

/// Whether a line only wraps the content: a Markdown fence, or a spreadsheet's `sep=;`.
pub(crate) fn is_wrapping(line: &str) -> bool {
    line.starts_with("```") || matches!(line.strip_prefix("sep="), Some("," | ";" | "\t" | "|"))
}

/// The file at `path`, or standard input for `-`.
pub(crate) fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    if path.as_os_str() == "-" {
        return Ok(Box::new(std::io::stdin()));
    }
    Ok(Box::new(std::fs::File::open(path).map_err(|cause| Error::io("read", path, &cause))?))
}

/// The UTF-16 encoding of a file that starts with `head`, told by its mark or its zero bytes.
pub(crate) fn wide_encoding(head: &[u8]) -> Option<&'static Encoding> {
    match (Encoding::for_bom(head), head) {
        (Some((encoding, _)), _) => (encoding != UTF_8).then_some(encoding),
        (None, [1..=255, 0, ..]) => Some(UTF_16LE),
        (None, [0, 1..=255, ..]) => Some(UTF_16BE),
        _ => None,
    }
}

/// `bytes` as UTF-8 if they are that, and otherwise as Windows saves text.
pub(crate) fn decode_narrow(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes)
        .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::Borrowed)
}

/// Fails, naming the format, if a file that starts with `head` is not text.
pub(crate) fn refuse_binary(head: &[u8], origin: &str) -> Result<()> {
    let (what, help) = match head {
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            ("a workbook, a document or an archive", "save it as plain text or CSV")
        }
        [0x1f, 0x8b, ..] => ("compressed with gzip", "unpack it first"),
        [b'%', b'P', b'D', b'F', ..] => ("a PDF", "copy the text into a plain file"),
        [b'{', b'\\', b'r', b't', b'f', ..] => ("rich text (RTF)", "save it as plain text"),
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => ("in UTF-32", "save it as UTF-8"),
        _ if wide_encoding(head).is_none() && head[..head.len().min(512)].contains(&0) => {
            ("not a text file", "give a file of plain text")
        }
        _ => return Ok(()),
    };
    Err(Error::syntax(format!("{origin} is {what}")).help(help))
}

/// Text in which typographic, full-width and invisible characters have given way to plain ones,
/// and which still knows where each part came from.
pub(crate) struct Folded<'a> {
    original: &'a str,
    pub text: Cow<'a, str>,
    /// Offsets in `text` and `original` from which the two run in step again.
    anchors: Vec<(usize, usize)>,
}

impl<'a> Folded<'a> {
    pub fn new(original: &'a str) -> Self {
        if original.is_ascii() && !original.contains(['\\', '`', '\r']) {
            return Self { original, text: original.into(), anchors: Vec::new() };
        }
        let (mut text, mut anchors) = (String::with_capacity(original.len()), Vec::new());
        let (mut rest, mut raised) = (original, false);
        while let Some(character) = rest.chars().next() {
            let before = (text.len(), rest.len());
            // GAP breaks long lines with a backslash, even inside a number; two end a LaTeX row.
            let joined = rest.strip_prefix("\\\r\n").or_else(|| rest.strip_prefix("\\\n"));
            if let Some(next_line) = joined.filter(|_| !text.ends_with('\\')) {
                rest = next_line;
            } else {
                rest = &rest[character.len_utf8()..];
                let was_raised = std::mem::replace(&mut raised, "⁰¹²³⁴⁵⁶⁷⁸⁹⁻".contains(character));
                text.extend((raised && !was_raised).then_some('^'));
                if character != '\r' || !rest.starts_with('\n') {
                    push_plain(&mut text, character);
                }
            }
            if text.len() - before.0 != before.1 - rest.len() {
                anchors.push((text.len(), original.len() - rest.len()));
            }
        }
        Self { original, text: text.into(), anchors }
    }

    /// `error`, pointing at the original of the bytes `span` of the folded text.
    pub fn place(&self, error: Error, span: Range<usize>) -> Error {
        let original = |offset: usize| {
            let passed = self.anchors.partition_point(|&(folded, _)| folded <= offset);
            let (folded, original) = passed.checked_sub(1).map_or((0, 0), |i| self.anchors[i]);
            original + offset - folded
        };
        error.at(self.original, original(span.start)..original(span.end))
    }
}

fn push_plain(text: &mut String, character: char) {
    match character {
        '\u{feff}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => {}
        '\u{2060}'..='\u{2069}' | '\u{fe0e}' | '\u{fe0f}' => {}
        '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => text.push('\n'),
        '`' | '´' | '‘' | '’' | '‛' | '′' | '‵' | 'ʼ' | 'ʹ' | 'ʻ' | 'ˈ' | 'ˊ' | 'ꞌ' | '׳'
        | '｀' => {
            text.push('\'');
        }
        '“' | '”' | '„' | '″' => text.push('"'),
        '−' | '⁻' | '\u{2010}'..='\u{2015}' => text.push('-'),
        '×' | '·' | '⋅' | '∗' | '✕' => text.push('*'),
        '、' => text.push(','),
        '【' => text.push('['),
        '】' => text.push(']'),
        '⟨' | '〈' => text.push('<'),
        '⟩' | '〉' => text.push('>'),
        _ if character.is_ascii() => text.push(character),
        _ if character.is_whitespace() => text.push(' '),
        _ if character.nfkc().all(|plain| plain.is_ascii()) => text.extend(character.nfkc()),
        _ => text.push(character),
    }
}

/// A character as a message names it: `` `Q` ``, or `` `В` (U+0412, Cyrillic) ``.
pub(crate) fn name_character(character: char) -> String {
    let code = u32::from(character);
    match character {
        '\n' => "the end of the line".to_owned(),
        _ if character.is_control() => format!("the control character U+{code:04X}"),
        _ if character.is_ascii() => format!("`{character}`"),
        '\u{370}'..='\u{3ff}' => format!("`{character}` (U+{code:04X}, Greek)"),
        '\u{400}'..='\u{4ff}' => format!("`{character}` (U+{code:04X}, Cyrillic)"),
        _ => format!("`{character}` (U+{code:04X})"),
    }
}
