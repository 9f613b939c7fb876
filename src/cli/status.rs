//! The exit status.

use crate::ErrorKind;

/// The exit status. Of several, the highest counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    #[default]
    Done = 0,
    No = 1,
    BadInput = 2,
    Limit = 3,
    Internal = 70,
    Interrupted = 130,
}

impl From<ErrorKind> for Status {
    fn from(kind: ErrorKind) -> Self {
        use ErrorKind::*;
        match kind {
            NotAMember | Length | ColourCount | Centres | NoSuchPiece | DuplicatePiece
            | TwistedCorner | FlippedEdge | Parity => Self::No,
            Syntax | Io => Self::BadInput,
            Limit => Self::Limit,
            Internal => Self::Internal,
            Interrupted => Self::Interrupted,
        }
    }
}
