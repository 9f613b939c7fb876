//! Presentations as books write them: `<a, b | a^4 = b^2 = 1, b a b^-1 = a^-1>`.

use std::str::FromStr;

use crate::group::{Letter, Presentation};
use crate::{Error, Result, Word, limits};

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻";
const EXAMPLE: &str = "a presentation looks like \"a, b | a^2, b^3, (a b)^5\"";

impl FromStr for Presentation {
    type Err = Error;

    /// Reads generators, a bar, and words or equations. A word is made of names, brackets, powers,
    /// `a'` for an inverse, `a^b` for `b⁻¹ a b`, and `[a, b]` for `a b a⁻¹ b⁻¹`.
    fn from_str(text: &str) -> Result<Self> {
        let mut reader = Reader { text, at: 0, names: Vec::new(), depth: 0 };
        reader.take("<⟨〈");
        while let Some(name) = reader.new_name()? {
            reader.names.push(name);
            limits::within(
                reader.names.len(),
                limits::PRESENTED_GENERATORS,
                "generators in a presentation",
            )?;
            reader.take(",");
        }
        if !reader.take("|:;∣") {
            return Err(reader.expected("a generator's name or `|`"));
        }
        let (mut relators, mut letters) = (Vec::new(), 0);
        while !reader.take(">⟩〉") && !reader.rest().is_empty() {
            let mut sides = vec![reader.word()?];
            while reader.take("=") {
                reader.take("=");
                sides.push(reader.word()?);
            }
            let last =
                if sides.len() > 1 { sides.pop() } else { None }.unwrap_or_default().inverse();
            for side in sides {
                letters += side.length() + last.length();
                check_length(letters)?;
                relators.push(product(&[&side, &last]));
            }
            if !reader.take(",;")
                && !reader.rest().is_empty()
                && !reader.rest().starts_with(['>', '⟩', '〉'])
            {
                return Err(reader.expected("a generator, `=` or a comma"));
            }
        }
        if !reader.rest().is_empty() {
            return Err(reader.expected("the end"));
        }
        relators.retain(|word| word.length() > 0);
        Ok(Self { names: reader.names, relators })
    }
}

fn product(words: &[&Word]) -> Word {
    words.iter().flat_map(|word| word.letters()).copied().collect()
}

fn check_length(letters: u64) -> Result<()> {
    limits::within(letters, limits::WORD_LETTERS as u64, "letters in the relations").map(drop)
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
    names: Vec<String>,
    depth: usize,
}

impl<'a> Reader<'a> {
    /// What follows, after any spaces.
    fn rest(&mut self) -> &'a str {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        rest
    }

    /// Passes over one of `symbols`, if it is next.
    fn take(&mut self, symbols: &str) -> bool {
        let next = self.rest().chars().next().filter(|&next| symbols.contains(next));
        self.at += next.map_or(0, char::len_utf8);
        next.is_some()
    }

    fn take_while(&mut self, fits: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|next| !fits(next)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    fn expected(&mut self, what: &str) -> Error {
        let next = self.rest().chars().next();
        let error = match next {
            Some(next) if next.is_alphabetic() => {
                Error::syntax(format!("`{next}` is none of the generators"))
                    .help("each generator is named before the `|`")
            }
            _ => Error::syntax(format!("expected {what}")).help(EXAMPLE),
        };
        error.at(self.text, self.at..self.at + next.map_or(0, char::len_utf8))
    }

    fn new_name(&mut self) -> Result<Option<String>> {
        if !self.rest().starts_with(char::is_alphabetic) {
            return Ok(None);
        }
        let name =
            self.take_while(|next| next.is_alphabetic() || next.is_ascii_digit() || next == '_');
        if self.names.iter().any(|known| known == name) {
            let error =
                Error::syntax(format!("the generator `{name}` is named twice")).help(EXAMPLE);
            return Err(error.at(self.text, self.at - name.len()..self.at));
        }
        Ok(Some(name.to_owned()))
    }

    fn word(&mut self) -> Result<Word> {
        self.depth = limits::within(self.depth + 1, limits::NESTING, "brackets within brackets")?;
        let mut word = self.power()?.ok_or_else(|| self.expected("a word in the generators"))?;
        let mut letters = word.length();
        loop {
            let has_sign = self.take("*·");
            match self.power()? {
                Some(next) => {
                    letters += next.length();
                    check_length(letters)?;
                    next.letters().iter().for_each(|&letter| word.push(letter));
                }
                None if has_sign => return Err(self.expected("a word in the generators")),
                None => break,
            }
        }
        self.depth -= 1;
        Ok(word)
    }

    fn power(&mut self) -> Result<Option<Word>> {
        let Some(mut word) = self.atom()? else { return Ok(None) };
        loop {
            let is_touching = self.text[self.at..].starts_with(|next: char| next.is_ascii_digit());
            word = if self.take("'’′") {
                word.inverse()
            } else if is_touching || self.rest().starts_with(|next| SUPERSCRIPTS.contains(next)) {
                self.raised(&word)?
            } else if !self.take("^") {
                return Ok(Some(word));
            } else if self
                .rest()
                .trim_start_matches(['(', '{', ' '])
                .starts_with(|c: char| c.is_ascii_digit() || "-−".contains(c))
            {
                let is_bracketed = self.take("({");
                let power = self.raised(&word)?;
                if is_bracketed {
                    self.close(")}")?;
                }
                power
            } else {
                let by = self.atom()?.ok_or_else(|| self.expected("an exponent"))?;
                check_length(word.length() + 2 * by.length())?;
                product(&[&by.inverse(), &word, &by])
            };
        }
    }

    /// `word` to the power that follows.
    fn raised(&mut self, word: &Word) -> Result<Word> {
        let base = if self.take("-−⁻") { word.inverse() } else { word.clone() };
        let digit = |next: char| {
            next.to_digit(10)
                .or_else(|| Some(SUPERSCRIPTS.chars().take(10).position(|c| c == next)? as u32))
        };
        let digits = self.take_while(|next| digit(next).is_some());
        if digits.is_empty() {
            return Err(self.expected("an exponent"));
        }
        let count = digits
            .chars()
            .filter_map(digit)
            .fold(0u64, |n, d| n.saturating_mul(10).saturating_add(d.into()));
        check_length(count.saturating_mul(base.length().max(1)))?;
        Ok(base.repeated(count as usize))
    }

    fn atom(&mut self) -> Result<Option<Word>> {
        let rest = self.rest();
        let names =
            self.names.iter().enumerate().filter(|(_, name)| rest.starts_with(name.as_str()));
        if let Some((generator, name)) = names.max_by_key(|(_, name)| name.len()) {
            self.at += name.len();
            return Ok(Some(Word::from_iter([Letter { generator, exponent: 1 }])));
        }
        if let Some(one) = ["1", "id", "e"].into_iter().find(|one| rest.starts_with(one))
            && !rest[one.len()..].starts_with(char::is_alphanumeric)
        {
            self.at += one.len();
            return Ok(Some(Word::default()));
        }
        if self.take("(") {
            let word = self.word()?;
            return self.close(")").map(|()| Some(word));
        }
        if !self.take("[") {
            return Ok(None);
        }
        let a = self.word()?;
        self.close(",")?;
        let b = self.word()?;
        self.close("]")?;
        check_length(2 * (a.length() + b.length()))?;
        Ok(Some(product(&[&a, &b, &a.inverse(), &b.inverse()])))
    }

    fn close(&mut self, symbols: &str) -> Result<()> {
        if self.take(symbols) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{}`", &symbols[..1])))
        }
    }
}
