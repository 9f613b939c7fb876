//! Numbers and times, as timers write them and as spreadsheets spell them anew.

use unicode_normalization::UnicodeNormalization;

/// No solve takes this many milliseconds, a week. A longer time is damage.
pub const LONGEST_TIME: u32 = 7 * 24 * 3_600_000;

/// In seconds.
pub const DAY: f64 = 86_400.0;

/// A cell in plain capitals, without what spreadsheets put around text.
pub fn plain(cell: &str) -> String {
    let cell = if cell.is_ascii() { cell.to_owned() } else { cell.nfkc().collect() };
    cell.trim_matches(|c: char| c.is_whitespace() || "'\"=".contains(c)).to_ascii_uppercase()
}

/// A number without a sign, and the count of its decimals. The last point or comma marks those;
/// the other sign, or a space, may group the thousands.
pub fn decimal(text: &str) -> Option<(f64, usize)> {
    let (whole, fraction) = text.trim().rsplit_once(['.', ',']).unwrap_or((text.trim(), ""));
    let group = if text.rfind('.') > text.rfind(',') { ',' } else { '.' };
    let whole = whole.replace([group, ' '], "");
    whole.starts_with(|c: char| c.is_ascii_digit()).then_some(())?;
    Some((format!("{whole}.{fraction}").parse().ok()?, fraction.len()))
}

/// A whole number, whose thousands may be grouped.
pub fn number(cell: &str) -> Option<u64> {
    let cell = plain(cell);
    let whole = [".0", ",0", ".00", ",00"].iter().find_map(|zeros| cell.strip_suffix(zeros));
    let groups: Vec<&str> = whole.unwrap_or(&cell).split(['.', ',', ' ', '\'', '’']).collect();
    // `12.` numbers a list, and `12.34` is no whole number.
    groups[1..].iter().all(|group| matches!(group.len(), 0 | 3)).then_some(())?;
    groups.concat().parse().ok()
}

/// A cell of the column `Time`.
#[derive(Debug, PartialEq)]
pub struct Time {
    /// With the penalty; `None` for a DNF.
    pub milliseconds: Option<u32>,
    pub penalty: u32,
    pub has_thousandths: bool,
}

impl Time {
    /// Reads `12.34`, `14.50+`, `1:02.07`, `DNF(1:02.07)`, `1h 2:03.45` and their like.
    pub fn read(cell: &str) -> Option<Self> {
        let cell = plain(cell);
        if cell.starts_with("DNF") {
            return Some(Self { milliseconds: None, penalty: 0, has_thousandths: false });
        }
        // Twisty Timer leaves out the minutes if there are none.
        let cell = match cell.split_once("H ") {
            Some((hours, rest)) if rest.contains(':') => format!("{hours}:{rest}"),
            Some((hours, rest)) => format!("{hours}:0:{rest}"),
            None => cell,
        };
        let (clock, penalty) = cell.strip_suffix('+').map_or((&*cell, 0), |clock| (clock, 2000));
        // As a time of day, 1:02.07 is two minutes after midnight.
        let early = clock.strip_suffix("AM").and_then(|clock| clock.strip_prefix("12:"));
        let mut parts = early.unwrap_or(clock).rsplit(':');
        let (mut seconds, decimals) = decimal(parts.next()?)?;
        match (clock.contains(':'), decimals) {
            // A spreadsheet keeps a time with minutes as a fraction of a day.
            (false, 5..) if seconds < 0.05 => seconds *= DAY,
            // A decimal point has been taken for grouping, and nobody knows where it stood.
            (false, 0) if seconds >= 1000.0 => return None,
            _ => {}
        }
        let mut units = [60.0, 3600.0].into_iter();
        for part in parts {
            seconds += units.next()? * f64::from(part.trim().parse::<u32>().ok()?);
        }
        let total = Some((seconds * 1000.0).round() as u32).filter(|&ms| ms < LONGEST_TIME)?;
        let has_thousandths = decimals == 3 || total % 10 != 0;
        Some(Self { milliseconds: Some(total), penalty, has_thousandths })
    }
}
