//! The labels of a reconstruction: `scramble:`, `cross:`, `F2L 1:`.

/// A longer text before a colon is a sentence.
const LONGEST: usize = 40;
/// Steps whose names can also be read as moves.
const STEPS: [&str; 8] = ["F2L", "DR", "LL", "FB", "SB", "F2B", "LS", "LSE"];
/// The labels of a cube's stickers.
const FACES: [&str; 10] =
    ["up", "upper", "top", "down", "bottom", "left", "right", "front", "back", "face"];

/// Whether `word` is spelt as cases are named: a capital and a small letter, as in `Ub`.
pub fn is_case(word: &str) -> bool {
    matches!(word.as_bytes(), [b'A'..=b'Z', b'a'..=b'f'])
}

/// The label that `text` starts with, without its colon. Within a line, where moves may stand
/// before it, a label is one word. `moves_in` counts the moves of a word that is nothing else.
pub fn label(
    text: &str,
    starts_line: bool,
    moves_in: impl Fn(&str) -> Option<usize>,
) -> Option<&str> {
    let is_in_label =
        |c: char| c.is_alphanumeric() || "#+-/&.".contains(c) || starts_line && " ()".contains(c);
    let (end, sign) = text.char_indices().take(LONGEST).find(|&(_, c)| !is_in_label(c))?;
    let (label, rest) = (text[..end].trim_end(), text[end..].strip_prefix(':')?);
    let words: Vec<_> = label.split_whitespace().collect();
    let is_step = |word: &str| {
        let stem = word.trim_end_matches(|c: char| c.is_ascii_digit() || "#-".contains(c));
        STEPS.iter().any(|step| step.eq_ignore_ascii_case(stem))
    };
    let is_moves = |word: &&str| !is_step(word) && moves_in(word).is_some();
    let is_label = match words[..] {
        _ if words.iter().all(|word| FACES.contains(&&*word.to_lowercase()) || word.len() == 1) => {
            false
        }
        // `RU: [F, D]` is a conjugate, but `Ub: F2 U' ...` is a name.
        [word] if is_moves(&word) => {
            moves_in(word) > Some(1) && (is_case(word) || !rest.trim_start().starts_with('['))
        }
        [_, kind] if kind.eq_ignore_ascii_case("perm") => true,
        ["x" | "X", kind] => kind.eq_ignore_ascii_case("cross"),
        _ => !words.iter().filter(|word| !word.starts_with('(')).any(is_moves),
    };
    (sign == ':' && is_label && label.starts_with(char::is_alphanumeric)).then_some(&text[..end])
}
