//! The events of a turn. Each carries its result, so applying it requires no conflict resolution.

use serde::{Deserialize, Serialize};

use super::{ActionKind, ActionResult, Id, Name};
use crate::engine::{Direction, Side};

/// A turn's events are ordered by beat, and end with an `Acted` for each player that was not down.
///
/// Replay files store the index of each variant and the order of its fields, so append new
/// variants. The serialized names are the output of `match --events`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// Before beat 0.
    Threw {
        player: Id,
        direction: Direction,
        speed: u8,
        receiver: Option<Id>,
    },
    Ran {
        beat: u16,
        player: Id,
        node: Name,
    },
    #[serde(rename = "flew")]
    BallMoved {
        beat: u16,
        node: Name,
        direction: Direction,
    },
    Hit {
        beat: u16,
        player: Id,
        victim: Id,
    },
    /// `player` is down for this turn and `turns` more.
    #[serde(rename = "fell")]
    KnockedDown {
        beat: u16,
        player: Id,
        turns: u8,
    },
    /// The ball is loose and has stopped.
    #[serde(rename = "rested")]
    BallStopped {
        beat: u16,
        node: Name,
    },
    #[serde(rename = "took")]
    BallTaken {
        beat: u16,
        player: Id,
    },
    /// The ball stays in flight, with `speed` in the next turn.
    #[serde(rename = "slowed")]
    BallSlowed {
        speed: u8,
    },
    /// `side` scored. All players return to their starting nodes.
    Goal {
        beat: u16,
        side: Side,
    },
    Acted {
        player: Id,
        action: ActionKind,
        target: Option<Name>,
        #[serde(rename = "ending")]
        result: ActionResult,
    },
}
