//! What a beginner has to remember: seven stages, and for each the cases to look for.
//!
//! A sticker is named by its piece, starting with its own face: `FU` is the front sticker of the
//! edge between the front and the top. In a text, `{D}` is the colour of the face that is down.

/// One stage. It ends in a subgroup of the one that it starts in.
pub struct Stage {
    pub title: &'static str,
    pub goal: &'static str,
    /// Who is in the subgroup.
    pub subgroup: &'static str,
    /// What its elements keep, beside all that earlier stages keep: sets of stickers, with commas between.
    pub keeps: &'static str,
    /// Whether those are single pieces, which are brought home one after another.
    pub is_by_pieces: bool,
    /// Whether the whole cube may be turned about its top, so that a case comes to the front.
    pub may_regrip: bool,
    pub cases: &'static [Case],
}

/// Something to see, and what to do then. The cube and its top are first turned until it is seen.
pub struct Case {
    pub sign: Sign,
    pub look: &'static str,
    pub alg: &'static str,
}

/// What tells a case.
pub enum Sign {
    /// The piece that is being solved has the sticker that belongs on the first place on the second.
    At(&'static str, &'static str),
    /// That piece lies on this place, in any way, and is not solved.
    Stuck(&'static str),
    /// Of the stickers that the stage is about, just these show the colour of their face.
    Matching(&'static str),
    /// The corner at the top front right is in its place, and the one that belongs here is at the top front left.
    Anchored(&'static str),
    /// No corner of the top is in its place.
    Adrift,
    /// This sticker has the colour of the top.
    Top(&'static str),
}

use Sign::*;

const fn case(sign: Sign, look: &'static str, alg: &'static str) -> Case {
    Case { sign, look, alg }
}

const RIGHT_EDGE: &str = "[U, R] [U', F']";
const EDGE_FLIP: &str = "[F: [R, U]]";
const NIKLAS: &str = "[[U: R], L']";

#[rustfmt::skip]
pub const STAGES: [Stage; 7] = [
    Stage {
        title: "The {D} cross",
        goal: "Bring the four edges (pieces with two colours) that have {D} to the bottom, each under the centre of its other colour.",
        subgroup: "the moves that keep the four bottom edges",
        keeps: "DF, DR, DB, DL",
        is_by_pieces: true,
        may_regrip: true,
        cases: &[
            case(At("DF", "UF"), "It is at the top front, above its {F} centre, with {D} on top. Turn it down.", "F2"),
            case(At("DF", "FU"), "It is at the top front, above its {F} centre, with {D} facing you. Bring it down by the right.", "U' [R': F]"),
            case(At("DF", "RF"), "It is just right of its {F} centre, with {F} facing you. Turn it down.", "F"),
            case(At("DF", "LF"), "It is just left of its {F} centre, with {F} facing you. Turn it down.", "F'"),
            case(Stuck("FR"), "It is at the front right, where one turn will not do. Lift it to the top.", "[R: U]"),
            case(Stuck("DF"), "It is at the bottom front, but wrong. Lift it to the top.", "F2"),
        ],
    },
    Stage {
        title: "The {D} corners",
        goal: "Bring the four corners (pieces with three colours) that have {D} to the bottom, each between the centres of its other colours.",
        subgroup: "the moves that keep the bottom layer",
        keeps: "DFR, DRB, DBL, DLF",
        is_by_pieces: true,
        may_regrip: true,
        cases: &[
            case(At("DFR", "RUF"), "It is at the top front right, above its place, with {D} facing right.", "[R: U]"),
            case(At("DFR", "FUR"), "It is at the top front right, above its place, with {D} facing you.", "[F': U']"),
            case(At("DFR", "UFR"), "It is at the top front right, above its place, with {D} on top. Make {D} face sideways.", "[R: U2]"),
            case(Stuck("DFR"), "It is at the bottom front right, but wrong. Lift it to the top.", "[R: U]"),
        ],
    },
    Stage {
        title: "The middle layer",
        goal: "Put the four edges that have no {U} between the centres of their colours.",
        subgroup: "the moves that keep two layers",
        keeps: "FR, RB, BL, LF",
        is_by_pieces: true,
        may_regrip: true,
        cases: &[
            case(At("FR", "FU"), "It is at the top front, with {F} facing you above the {F} centre. Its {R} belongs to the right.", RIGHT_EDGE),
            case(At("FL", "FU"), "It is at the top front, with {F} facing you above the {F} centre. Its {L} belongs to the left.", "[U', L'] [U, F]"),
            case(Stuck("FR"), "It is at the front right, but wrong. Push it out to the top with any other edge.", RIGHT_EDGE),
        ],
    },
    Stage {
        title: "The {U} cross",
        goal: "Make the four top edges show {U} on top. Their places do not matter yet.",
        subgroup: "those that also flip no edge",
        keeps: "UF UR UB UL",
        is_by_pieces: false,
        may_regrip: true,
        cases: &[
            case(Matching("UL UR"), "Two edges have {U} on top, in a line from left to right.", EDGE_FLIP),
            case(Matching("UB UL"), "Two edges have {U} on top, at the back and the left. This is the line's algorithm backwards.", "[F: [U, R]]"),
            case(Matching(""), "No edge has {U} on top.", EDGE_FLIP),
        ],
    },
    Stage {
        title: "The {U} edges",
        goal: "Move the top edges until each is above the centre of its other colour.",
        subgroup: "those that keep every edge",
        keeps: "FU, RU, BU, LU",
        is_by_pieces: false,
        may_regrip: true,
        cases: &[
            case(Matching("FU RU BU LU"), "Turn the top until all four edges match their centres.", ""),
            case(Matching("RU BU"), "Two edges match their centres, at the back and the right. Exchange the other two.", "[R U: [R', U]] U"),
            case(Matching("FU BU"), "Two opposite edges match their centres, at the front and the back. After this, two neighbours will.", "[R U: [R', U]]"),
        ],
    },
    Stage {
        title: "The places of the {U} corners",
        goal: "Move each top corner between the centres of its colours. It may still be twisted.",
        subgroup: "those that only twist the top corners",
        keeps: "UFR RUF FUR, UFL FUL LUF, UBL LUB BUL, UBR BUR RUB",
        is_by_pieces: false,
        may_regrip: true,
        cases: &[
            case(Anchored("UBR"), "The top front right corner is in its place, twisted or not. The one at the front left belongs at the back right.", NIKLAS),
            case(Anchored("UBL"), "The top front right corner is in its place, twisted or not. The one at the front left belongs at the back left, so go backwards.", "[L', [U: R]]"),
            case(Adrift, "No top corner is between the centres of its colours. After this, one will be.", NIKLAS),
        ],
    },
    Stage {
        title: "The twists of the {U} corners",
        goal: "Twist the top corners one by one, until each has {U} on top.",
        subgroup: "the identity alone",
        keeps: "UFR, UFL, UBL, UBR",
        is_by_pieces: false,
        may_regrip: false,
        cases: &[
            case(Top("RUF"), "The top front right corner has {U} facing right. Do not turn the whole cube: the lower layers come back with the last corner.", "[R', D']2"),
            case(Top("FUR"), "The top front right corner has {U} facing you. Do not turn the whole cube: the lower layers come back with the last corner.", "[D', R']2"),
            case(Matching("UFR UFL UBL UBR"), "The top is all {U}. Turn it until the sides match.", ""),
        ],
    },
];
