//! The actions of a unit, and their results.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::{EnumCount, IntoStaticStr, VariantArray};

use super::rules::{Rules, TICK_MS, ms_to_ticks};
use super::{BuildingKind, Direction};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Step(Direction),
    Fight(Direction),
    Collect(Direction),
    Build(Direction, BuildingKind),
    Wait {
        ticks: u32,
    },
    /// The uninterruptible pause after a fault.
    #[default]
    Fault,
}

impl Action {
    /// The action of a brain that returns `nil`.
    pub const WAIT_ONE_TICK: Self = Self::Wait { ticks: 1 };

    /// Clamps the length of a wait to between one tick and a limit that exceeds any timeout.
    pub(super) fn clamp_wait_ticks(ticks: u32) -> u32 {
        const MAX_WAIT_TICKS: u32 = 1 << 20;
        ticks.clamp(1, MAX_WAIT_TICKS)
    }

    /// The duration in ticks, if the action starts successfully.
    pub fn duration_ticks(self, rules: &Rules) -> u32 {
        const FAULT_PAUSE_MS: u32 = 1000;
        match self {
            Self::Step(_) => ms_to_ticks(rules.step_ms),
            Self::Fight(_) => ms_to_ticks(rules.fight_ms),
            Self::Collect(_) => ms_to_ticks(rules.collect_ms),
            Self::Build(_, kind) => rules.building_stats(kind).ticks,
            Self::Wait { ticks } => ticks,
            Self::Fault => ms_to_ticks(FAULT_PAUSE_MS),
        }
    }

    pub fn direction(self) -> Option<Direction> {
        match self {
            Self::Step(direction)
            | Self::Fight(direction)
            | Self::Collect(direction)
            | Self::Build(direction, _) => Some(direction),
            Self::Wait { .. } | Self::Fault => None,
        }
    }

    pub fn is_work(self) -> bool {
        matches!(self, Self::Collect(_) | Self::Build(..))
    }
}

/// Formats the action as a Lua expression.
impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Step(direction) => write!(f, "{:?}", direction.name()),
            Self::Fight(direction) => write!(f, "fight({:?})", direction.name()),
            Self::Collect(direction) => write!(f, "collect({:?})", direction.name()),
            Self::Build(direction, kind) => {
                write!(f, "build({:?}, {:?})", direction.name(), kind.name())
            }
            Self::WAIT_ONE_TICK => f.write_str("wait()"),
            Self::Wait { ticks } => write!(f, "wait({})", u64::from(ticks) * u64::from(TICK_MS)),
            Self::Fault => f.write_str("nothing"),
        }
    }
}

/// The result of an action. Brains read it as `info.last`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ActionResult {
    Ok,
    Blocked,
    Missed,
    Interrupted,
    TooPoor,
    Occupied,
    NothingThere,
    NotAllowed,
    Fault,
}

/// The reason that a training request failed.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumCount,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum TrainError {
    NoBuilding,
    Busy,
    TooPoor,
    NoFood,
}

impl TrainError {
    pub const ALL: [Self; Self::COUNT] = *Self::VARIANTS.as_array().unwrap();

    /// The reason string that `train` returns.
    pub fn name(self) -> &'static str {
        self.into()
    }
}
