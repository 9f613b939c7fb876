//! csTimer's scramblers, by the names that it stores as `scrType`.

/// Those of whole 3x3x3 solves, and those that pass on scrambles from elsewhere.
pub const USUAL: &[&str] =
    &["333", "333o", "333noob", "input", "remoteComp", "remoteBattle", "remoteOther"];

/// Stands for a puzzle that a timer says is no 3x3x3.
pub const OTHER_PUZZLE: &str = "another puzzle";

/// Puzzles that are no 3x3x3, however much their scrambles look like it.
pub const OTHER_PUZZLES: &[&str] = &["mrbl", "crz3a", OTHER_PUZZLE];

/// A scrambler for practising a part of a 3x3x3 solve.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trainer {
    /// Whether its scrambles may pass for those of whole solves.
    pub looks_whole: bool,
    /// Whether they may pass for another puzzle's, by turning few faces or many slices.
    pub looks_foreign: bool,
    /// Whether the setting `preScrT` rotates the cube before them, in place of `preScr`.
    pub is_rotated: bool,
}

impl Trainer {
    pub fn named(scrambler: &str) -> Option<Self> {
        let (looks_whole, looks_foreign, is_rotated) = match scrambler {
            "easyc" | "easyxc" | "edges" | "corners" | "333custom" | "nocache_333bldspec"
            | "nocache_333patspec" => (true, false, false),
            "eoline" | "eocross" | "sbrx" | "mt3qb" | "mteole" | "mttdr" => (true, false, true),
            "cmll" | "lse" | "mt6cp" | "mtcdrll" | "mtl5ep" => (true, true, true),
            "ll" | "oll" | "pll" | "cll" | "ell" | "coll" | "zbll" | "zzll" | "2gll" | "ttll"
            | "lsll" | "lsll2" | "zbls" | "eols" | "wvls" | "vls" | "f2l" | "lsemu" | "roux"
            | "2gen" | "2genl" | "3gen_F" | "3gen_L" | "333drud" => (false, true, true),
            "RrU" | "half" => (false, true, false),
            _ => return None,
        };
        Some(Self { looks_whole, looks_foreign, is_rotated })
    }
}
