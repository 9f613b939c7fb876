//! Links of alg.cubing.net, CubeDB and Twizzle. The moves are in the link, so nothing is fetched.

use crate::{Error, Result};

/// The sites, and whether each writes `_` for a space and `-` for a prime.
const SITES: [(&str, bool); 3] =
    [("alg.cubing.net", true), ("cubedb.net", true), ("twizzle.net", false)];

/// What a link shows.
#[derive(Debug, Default)]
pub struct Link {
    /// Such as `4x4x4`, if it is named.
    pub puzzle: Option<String>,
    pub setup: String,
    pub alg: String,
    /// Whether `alg` ends at the setup, and so the link shows the case that it solves.
    pub is_case: bool,
}

/// `text` from its host on, if it is a link.
fn address(text: &str) -> Option<&str> {
    let text = text.trim_matches(|c: char| c.is_whitespace() || "<>\"".contains(c));
    let is_known =
        |site: &(&str, bool)| text.split(['/', '?']).next().is_some_and(|h| h.ends_with(site.0));
    let bare =
        || (text.starts_with(['a', 'c', 't', 'w']) && SITES.iter().any(is_known)).then_some(text);
    text.strip_prefix("https://").or_else(|| text.strip_prefix("http://")).or_else(bare)
}

pub fn is_link(text: &str) -> bool {
    address(text).is_some()
}

/// The contents of `text`, if it is a link.
pub fn read(text: &str) -> Option<Result<Link>> {
    let address = address(text)?;
    let refuse = |message: &str| Some(Err(Error::syntax(message).at(text, 0..text.len())));
    let (path, query) = address.split_once('?').unwrap_or((address, ""));
    let host = path.split('/').next().unwrap_or_default();
    let is_at = |site: &str| {
        host.strip_suffix(site).is_some_and(|sub| sub.is_empty() || sub.ends_with('.'))
    };
    let Some(&(_, is_escaped)) = SITES.iter().find(|(site, _)| is_at(site)) else {
        return refuse("only links of alg.cubing.net, CubeDB and Twizzle can be read");
    };
    let moves = |value: &str| match is_escaped {
        true => html_escape::decode_html_entities(
            &value.replace('_', " ").replace('-', "'").replace("&#2b;", "+"),
        )
        .into_owned(),
        false => value.to_owned(),
    };
    // A link that was copied from a page's source has `&amp;` between its parts.
    let query = query.split('#').next().unwrap_or_default().replace("&amp;", "&");
    let mut link = Link::default();
    for (key, value) in form_urlencoded::parse(query.as_bytes()) {
        match key.trim_start_matches("experimental-") {
            "alg" => link.alg = moves(&value),
            "setup" | "setup-alg" | "scramble" => link.setup = moves(&value),
            "puzzle" | "puzzle-description" | "puzzlegeometry" => {
                link.puzzle = Some(value.into_owned())
            }
            "type" => link.is_case = matches!(&*value, "alg" | "reconstruction-end-with-setup"),
            "setup-anchor" => link.is_case = value == "end",
            _ => {}
        }
    }
    match link.setup.is_empty() && link.alg.is_empty() {
        true => refuse("this link holds no moves, and nothing is downloaded"),
        false => Some(Ok(link)),
    }
}
