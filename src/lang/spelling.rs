//! Whether an unknown name is a slip for a function's, or rather a function that there is not.

const KEYBOARD: [&str; 3] = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
/// Words of Python and GAP, and what to write in their place.
pub const HABITS: [(&[&str], &str); 6] = [
    (&["range"], "a range is 1..5"),
    (&["mod"], "a remainder is a % b"),
    (&["def", "lambda", "function", "return"], "a function is f(g) = g^2, or g -> g^2"),
    (&["break", "continue"], "use `while`, or first(x for x in xs if ...)"),
    (&["od", "fi"], "a block ends with `end`"),
    (&["elif"], "write `else if`; with `do`, each `if` has its own `end`"),
];
/// From this length on, two names are seldom near each other by chance.
const LONG: usize = 8;

/// Whether `typed` is a likely slip for `name`. Short words are often one letter apart, as `max`
/// and `map` are, so there only what fingers do counts: two letters swapped, the next key hit, or
/// a letter dropped or added.
pub fn is_slip(typed: &str, name: &str) -> bool {
    let (typed, length) = (typed.to_lowercase(), name.len().min(typed.len()));
    let differences = typed.chars().zip(name.chars()).filter(|(a, b)| a != b).collect::<Vec<_>>();
    match (strsim::osa_distance(&typed, name), &differences[..]) {
        (0, _) => true,
        (distance, _) if length >= LONG => distance <= 2,
        (1, _) if typed.len() != name.len() => length > 3,
        (1, &[(a, b)]) => length > 5 || are_neighbours(a, b),
        (distance, _) => distance == 1,
    }
}

fn are_neighbours(a: char, b: char) -> bool {
    KEYBOARD.iter().any(|row| row.find(a).zip(row.find(b)).is_some_and(|(a, b)| a.abs_diff(b) == 1))
}
