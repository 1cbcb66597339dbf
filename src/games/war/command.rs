//! The commands with which a controller responds to a request.

use std::collections::BTreeMap;

use super::{Action, Message, UnitKind};

/// The response to an [`Observation`](super::Observation) of the same variant. A command of the other
/// variant is a fault.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Unit(UnitCommand),
    Player(PlayerCommand),
}

/// A unit's next action, and an optional report to its player.
#[derive(Clone, Debug, PartialEq)]
pub struct UnitCommand {
    pub action: Action,
    pub report: Option<Message>,
}

/// The commands of one call of a player. The default does nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlayerCommand {
    /// A new order for each unit, by its id. The rules ignore an order that is not a table, or whose
    /// id is not that of a living unit of this side.
    pub orders: BTreeMap<u32, Message>,
    /// The units to train, in order. The rules refuse each that lacks a building, resources or food.
    pub trainings: Vec<UnitKind>,
    /// Whether the brain faulted after these commands. They still apply, and its next turn is delayed.
    pub has_faulted: bool,
}

impl Command {
    pub(super) fn is_idle(&self) -> bool {
        matches!(self, Self::Unit(UnitCommand { action: Action::Wait { .. } | Action::Fault, .. }))
    }
}

/// The command of an agent whose brain faulted before it did anything.
impl Default for Command {
    fn default() -> Self {
        Action::Fault.into()
    }
}

impl From<Action> for Command {
    fn from(action: Action) -> Self {
        Self::Unit(UnitCommand { action, report: None })
    }
}

impl From<UnitCommand> for Command {
    fn from(command: UnitCommand) -> Self {
        Self::Unit(command)
    }
}

impl From<PlayerCommand> for Command {
    fn from(command: PlayerCommand) -> Self {
        Self::Player(command)
    }
}
