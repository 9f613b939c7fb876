//! The cells that have been run, for a console's Up key.

use itertools::Itertools;
use serde_json::Value;

use super::content::{Cell, HistoryReply};

/// Each cell's code and the text of its result. Cell `n` is at `n - 1`.
#[derive(Default)]
pub struct History(pub Vec<(String, Option<String>)>);

/// Nothing is kept from one start to the next, so there is only this session.
const SESSION: i64 = 1;

impl History {
    /// The entries that a `history_request` asks for.
    pub fn select(&self, request: &Value) -> HistoryReply {
        let number = |name: &str| request[name].as_i64();
        let mut cells = (1..).zip(&self.0).collect_vec();
        match request["hist_access_type"].as_str() {
            Some("range") => {
                let is_this = matches!(number("session"), None | Some(0 | SESSION));
                let lines = number("start").unwrap_or(0)..number("stop").unwrap_or(i64::MAX);
                cells.retain(|(line, _)| is_this && lines.contains(line));
            }
            Some("search") => {
                let pattern = request["pattern"].as_str().unwrap_or("*");
                cells.retain(|(_, (code, _))| fits(pattern, code));
                if request["unique"] == true {
                    cells = cells.into_iter().rev().unique_by(|&(_, (code, _))| code).collect();
                    cells.reverse();
                }
            }
            _ => {}
        }
        let most = number("n").and_then(|n| usize::try_from(n).ok()).unwrap_or(usize::MAX);
        let entry = |(line, (code, result)): &(i64, &(String, Option<String>))| {
            let cell = match request["output"] == true {
                true => Cell::WithResult(code.clone(), result.clone()),
                false => Cell::Code(code.clone()),
            };
            (SESSION, *line, cell)
        };
        HistoryReply {
            history: cells[cells.len().saturating_sub(most)..].iter().map(entry).collect(),
        }
    }
}

/// Whether `text` fits `pattern`, in which `*` is any text and `?` any character.
fn fits(pattern: &str, text: &str) -> bool {
    // Whether the pattern so far fits each beginning of the text.
    let mut fitting = vec![false; text.chars().count() + 1];
    fitting[0] = true;
    for wanted in pattern.chars() {
        let mut next = vec![wanted == '*' && fitting[0]];
        for (place, found) in text.chars().enumerate() {
            next.push(match wanted {
                '*' => next[place] || fitting[place + 1],
                _ => fitting[place] && (wanted == '?' || wanted == found),
            });
        }
        fitting = next;
    }
    fitting.pop() == Some(true)
}
