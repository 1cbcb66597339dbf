//! The pass condition of a lesson.

use std::fmt;

use serde::Deserialize;

use crate::common::text::pluralize;
use crate::engine::{Outcome, Reason};
use crate::games::war::{Board, HUMANS, ORCS, Square};

/// `Display` formats it as an imperative sentence, without a full stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Goal {
    /// A unit stands on this square.
    Reach(Square),
    Collect(u64),
    Farms(u32),
    /// The humans win by elimination.
    Eliminate,
}

impl Goal {
    pub(super) fn is_met(self, board: &Board, outcome: Option<Outcome>) -> bool {
        match self {
            Self::Reach(square) => find_min_distance(square, board) == Some(0),
            Self::Collect(amount) => board.side_stats[HUMANS].collected >= amount,
            Self::Farms(count) => board.pieces.count_pieces(HUMANS).farms >= count,
            Self::Eliminate => {
                outcome == Some(Outcome { winner: Some(HUMANS), reason: Reason::Elimination })
            }
        }
    }

    pub(super) fn describe_progress(self, board: &Board) -> String {
        match self {
            Self::Reach(square) => match find_min_distance(square, board) {
                Some(steps) => format!("{} away", pluralize(steps, "square")),
                None => "no unit left".to_owned(),
            },
            Self::Collect(amount) => {
                format!("{} of {amount} collected", board.side_stats[HUMANS].collected)
            }
            Self::Farms(count) => {
                format!("{} of {count} farms", board.pieces.count_pieces(HUMANS).farms)
            }
            Self::Eliminate => {
                let orcs = board.pieces.count_pieces(ORCS);
                let units = pluralize(orcs.unit_count(), "unit");
                format!("the orcs have {units} and {}", pluralize(orcs.buildings, "building"))
            }
        }
    }
}

fn find_min_distance(square: Square, board: &Board) -> Option<u16> {
    let human_units = board.pieces.units.iter().filter(|(id, _)| id.side == HUMANS);
    human_units.map(|(_, unit)| unit.square.distance(square)).min()
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Reach(square) => write!(f, "Walk to {square}"),
            Self::Collect(amount) => write!(f, "Collect {amount} resources"),
            Self::Farms(count) => write!(f, "Build {count} farms"),
            Self::Eliminate => write!(f, "Eliminate the orcs"),
        }
    }
}
