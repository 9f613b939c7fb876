//! From the characters that people paste to the ones that they mean.

use std::borrow::Cow;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use crate::Error;

/// Text in which typographic, full-width and invisible characters have given way to plain ones,
/// and which still knows where each part came from.
pub(crate) struct Folded<'a> {
    pub original: &'a str,
    pub text: Cow<'a, str>,
    /// Offsets in `text` and `original` from which the two run in step again.
    anchors: Vec<(usize, usize)>,
}

impl<'a> Folded<'a> {
    pub fn new(original: &'a str) -> Self {
        if original.is_ascii() && !original.contains(['\\', '`', '\r', '\x1b']) {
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
            } else if let Some(uncoloured) = after_colour_code(rest) {
                rest = uncoloured;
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

/// What follows a terminal's code for a colour, such as the log of a session has.
fn after_colour_code(text: &str) -> Option<&str> {
    let numbers = text.strip_prefix("\x1b[")?;
    numbers.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').strip_prefix('m')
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
