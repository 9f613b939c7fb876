//! The serde forms of permutations, words and groups. Later releases keep them.
//!
//! A permutation is the text that it prints as, so its points count from 1, as in all text.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::group::Letter;
use crate::{Group, Perm, Result, Word, limits};

/// A string in cycle notation, with points counted from 1.
///
/// ```
/// let perm = cubesift::Perm::from_cycles([[0, 1, 2]])?;
/// assert_eq!(serde_json::to_string(&perm)?, r#""(1,2,3)""#);
/// assert_eq!(perm, serde_json::from_str(r#""(1,2,3)""#)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl Serialize for Perm {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Reads a string as [`str::parse`] does.
impl<'de> Deserialize<'de> for Perm {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}

/// The list of its letters.
///
/// ```
/// let json = r#"[{"generator":0,"exponent":2},{"generator":1,"exponent":-1}]"#;
/// let word: cubesift::Word = serde_json::from_str(json)?;
/// assert_eq!(word.text(&["R".into(), "U".into()]), "R2 U'");
/// assert_eq!(serde_json::to_string(&word)?, json);
/// # Ok::<(), serde_json::Error>(())
/// ```
impl Serialize for Word {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.letters().serialize(serializer)
    }
}

/// Reads a list of letters within the [`limits`], and reduces it freely.
impl<'de> Deserialize<'de> for Word {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        checked_word(Vec::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

fn checked_word(letters: Vec<Letter>) -> Result<Word> {
    limits::within(letters.len(), limits::WORD_LETTERS, "letters in a word")?;
    for letter in &letters {
        limits::within(letter.generator.saturating_add(1), limits::GENERATORS, "generators")?;
        let size = letter.exponent.unsigned_abs();
        limits::within(size, limits::AMOUNT.unsigned_abs(), "for the size of an exponent")?;
    }
    Ok(letters.into_iter().collect())
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Group")]
struct GroupForm<Name, Cycles> {
    #[serde(default)]
    degree: usize,
    generators: Vec<Generator<Name, Cycles>>,
}

#[derive(Serialize, Deserialize)]
struct Generator<Name, Cycles> {
    name: Name,
    perm: Cycles,
}

/// Its degree and its named generators. Nothing that was computed from them is kept.
///
/// ```
/// let json = r#"{"degree":4,"generators":[{"name":"a","perm":"(1,2,3)"}]}"#;
/// let group: cubesift::Group = serde_json::from_str(json)?;
/// assert_eq!(group.order(&cubesift::Control::new())?, 3u8.into());
/// assert_eq!(serde_json::to_string(&group)?, json);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl Serialize for Group {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let named = self.names().iter().zip(self.generators());
        let generators = named.map(|(name, perm)| Generator { name, perm }).collect();
        GroupForm { degree: self.degree(), generators }.serialize(serializer)
    }
}

/// Reads a group within the [`limits`]. As in [`Group::on_points`], `degree` is the least number
/// of points; it may be left out.
impl<'de> Deserialize<'de> for Group {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        checked_group(GroupForm::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

/// The generators stay text until their number is known, since a short text can be a large
/// permutation.
fn checked_group(form: GroupForm<String, String>) -> Result<Group> {
    let count = form.generators.len();
    limits::check_group(count, form.degree)?;
    let read = |Generator { name, perm }: Generator<String, String>| {
        let perm: Perm = perm.parse()?;
        limits::check_group(count, perm.degree())?;
        Ok((name, perm))
    };
    let generators: Vec<_> = form.generators.into_iter().map(read).collect::<Result<_>>()?;
    Ok(Group::on_points(form.degree, generators))
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::ChaCha8Rng;
    use serde::de::DeserializeOwned;
    use serde_json::{Value, json};

    use super::*;
    use crate::Control;

    fn through_json_and_ron<T: Serialize + DeserializeOwned>(value: &T) -> [T; 2] {
        [
            serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap(),
            ron::from_str(&ron::to_string(value).unwrap()).unwrap(),
        ]
    }

    fn refusal<T: DeserializeOwned + std::fmt::Debug>(value: Value) -> String {
        serde_json::from_value::<T>(value).unwrap_err().to_string()
    }

    #[test]
    fn what_is_written_reads_back() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for degree in [1, 2, 9, 70, 300] {
            let all = Group::symmetric(degree).unwrap();
            let perm = all.random(&mut rng, &Control::new()).unwrap();
            assert_eq!(through_json_and_ron(&perm), [perm.clone(), perm.clone()]);
            let named = [("R'\"".to_owned(), perm), ("é".to_owned(), Perm::identity())];
            let group = Group::on_points(degree + 3, named);
            for read in through_json_and_ron(&group) {
                assert_eq!((read.degree(), read.names()), (degree + 3, group.names()));
                assert_eq!(read.generators(), group.generators());
            }
        }
        let letters = [(3, i64::MAX), (0, -2)];
        let word =
            Word::from_iter(letters.map(|(generator, exponent)| Letter { generator, exponent }));
        assert_eq!(through_json_and_ron(&word), [word.clone(), word]);
    }

    #[test]
    fn a_word_is_reduced_as_it_is_read() {
        let letters = [(0, 1), (1, 2), (2, 0), (1, -2), (0, 1)];
        let letters = letters.map(|(generator, exponent)| Letter { generator, exponent });
        let word: Word = serde_json::from_value(json!(letters)).unwrap();
        assert_eq!(word.letters(), [Letter { generator: 0, exponent: 2 }]);
    }

    #[test]
    fn bad_and_oversized_values_are_refused() {
        assert!(refusal::<Perm>(json!("(1,2,1)")).contains("twice"));
        assert!(refusal::<Perm>(json!([1, 0])).contains("string"));
        assert!(refusal::<Perm>(json!("(1,1000001)")).contains("limit"));
        let letter = |generator, exponent| json!([Letter { generator, exponent }]);
        assert!(refusal::<Word>(letter(usize::MAX, 1)).contains("10,000 generators"));
        assert!(refusal::<Word>(letter(0, i64::MIN)).contains("exponent"));
        let group = |degree: usize, count: usize, perm: &str| {
            let generators = vec![json!({"name": "a", "perm": perm}); count];
            json!({"degree": degree, "generators": generators})
        };
        assert!(refusal::<Group>(group(1_000_001, 0, "()")).contains("1,000,000 points"));
        assert!(refusal::<Group>(group(2, 10_001, "(1,2)")).contains("10,000 generators"));
        assert!(refusal::<Group>(group(0, 10_000, "(1,1000000)")).contains("points in all"));
    }
}
