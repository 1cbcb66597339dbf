//! The observations and commands of WozCraft itself, for a [`RunningMatch<War>`].
//!
//! A side's player is the agent [`PLAYER`], and gets a request every fifth tick. A unit's agent is
//! its id, and it gets a request whenever its last action has ended.
//!
//! | Illegal command | Result |
//! |---|---|
//! | a [`UnitCommand`] for the player, or a [`PlayerCommand`] for a unit | the agent pauses, as after a fault |
//! | an [`Action`] that is impossible | the unit's next observation has the [`ActionResult`] |
//! | a wait of 0 ticks, or of over 2<sup>20</sup> | its length is clamped |
//! | a training that [`Map::check_training`] rejects | it is refused, and counted in the report |
//! | an order that is not a table, or for no living unit of that side | it is ignored |

use std::sync::Arc;

use super::{RunningMatch, Steppable};
use crate::engine::Side;
pub use crate::games::war::{
    Action, ActionResult, BuildingEntry, BuildingKind, Command, Contents, Fixed, Mobile,
    Observation, PLAYER, PlayerCommand, PlayerObservation, Square, Status, Surroundings,
    TrainError, UnitCommand, UnitEntry, UnitKind, UnitObservation, War,
};
use crate::games::war::{ResolvedScenario, TrainingBudget};
pub use crate::scripting::{LuaValue, Message, MessageError};

impl Steppable for War {}

impl RunningMatch<War> {
    pub fn map(&self) -> Map {
        Map(self.resolved_scenario())
    }
}

/// What both sides know from the start of a match. Cloning it copies no data.
#[derive(Clone)]
pub struct Map(Arc<ResolvedScenario>);

impl Map {
    pub fn width(&self) -> u16 {
        self.0.terrain().width()
    }

    pub fn height(&self) -> u16 {
        self.0.terrain().height()
    }

    /// Whether `square` is land.
    pub fn has_square(&self, square: Square) -> bool {
        self.0.terrain().contains(square) && self.0.terrain().exists(square)
    }

    /// The initial position of the hall of `side` or, without a hall, of its first piece.
    pub fn home(&self, side: Side) -> Square {
        self.0.homes[side]
    }

    /// What the rules will do if `kind` is the first training in the response to `player`.
    pub fn check_training(
        &self,
        player: &PlayerObservation,
        kind: UnitKind,
    ) -> Result<(), TrainError> {
        TrainingBudget::from_observation(&self.0.rules, player).reserve(&self.0.rules, kind)
    }
}
