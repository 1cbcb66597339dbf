//! The result of a match.

use serde::{Deserialize, Serialize};

use super::Side;

/// Why a match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reason {
    Elimination,
    Timeout,
    /// A side exceeded a limit on memory or time.
    Forfeit,
}

/// Which side won a match, and why it ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Side>,
    pub reason: Reason,
}

impl Outcome {
    /// The side with the higher score wins.
    pub fn from_scores<T: Ord>([first, second]: [T; 2], reason: Reason) -> Self {
        let winner = (first != second).then(|| Side::BOTH[usize::from(first < second)]);
        Self { winner, reason }
    }
}
