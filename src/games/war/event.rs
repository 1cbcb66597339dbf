//! The events of a tick. Each carries its results, so applying it requires no rule.

use serde::{Deserialize, Serialize};

use super::{Action, ActionResult, BuildingKind, Direction, Id, Square, TrainError, UnitKind};
use crate::engine::Side;

/// Replay files store the index of each variant and the order of its fields, so append new
/// variants. The serialized names are the output of `match --events`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// `to` is `None` for a blocked step.
    Step {
        unit: Id,
        direction: Direction,
        to: Option<Square>,
    },
    #[serde(rename = "blow")]
    Attack {
        unit: Id,
        direction: Direction,
        hit: Option<Hit>,
    },
    Shot {
        hall: Id,
        hit: Hit,
    },
    Died {
        unit: Id,
    },
    #[serde(rename = "fell")]
    Destroyed {
        building: Id,
    },
    Wait {
        unit: Id,
        ticks: u32,
    },
    Fault {
        unit: Id,
    },
    /// Collecting or building failed to start.
    Refused {
        unit: Id,
        action: Action,
        #[serde(rename = "why")]
        reason: ActionResult,
    },
    /// Work or a wait ended early.
    Interrupted {
        unit: Id,
    },
    Collecting {
        unit: Id,
        direction: Direction,
    },
    /// `amount` is 0 if other units depleted the resource first.
    Collected {
        unit: Id,
        from: Square,
        amount: u32,
        #[serde(rename = "left")]
        remaining: u32,
        stock: u32,
    },
    Building {
        unit: Id,
        direction: Direction,
        site: Id,
        kind: BuildingKind,
        stock: u32,
    },
    Built {
        unit: Id,
        site: Id,
    },
    /// A site's builder died or was interrupted, and the price was refunded.
    Abandoned {
        site: Id,
        stock: u32,
    },
    Training {
        building: Id,
        stock: u32,
    },
    Trained {
        building: Id,
        unit: Id,
        kind: UnitKind,
        #[serde(rename = "at")]
        square: Square,
    },
    TrainingRefused {
        side: Side,
        #[serde(rename = "why")]
        reason: TrainError,
        #[serde(rename = "times")]
        count: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hit {
    pub target: Id,
    pub damage: u32,
    /// The target's remaining health.
    pub health: u32,
}
