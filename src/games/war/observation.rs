//! The observations of units and players.

use serde::{Deserialize, Serialize};

use super::{Action, ActionResult, BuildingKind, Message, Square, UnitKind};
use crate::engine::Side;
use crate::scripting::LuaValue;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fixed {
    Resource { amount: u32 },
    Building { kind: BuildingKind, race: Side, health: u32, done: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mobile {
    pub kind: UnitKind,
    pub race: Side,
    pub health: u32,
}

/// The contents of a square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contents {
    pub fixed: Option<Fixed>,
    pub mobile: Option<Mobile>,
}

/// The adjacent squares, indexed by direction. `None` for a missing or out-of-bounds square.
pub type Surroundings = [Option<Contents>; 8];

#[derive(Clone, Debug, PartialEq)]
pub enum Observation {
    Unit(UnitObservation),
    Player(Box<PlayerObservation>),
}

/// The part of a unit's state that both the unit and its player observe.
#[derive(Clone, Debug, PartialEq)]
pub struct Status {
    pub id: u32,
    pub square: Square,
    pub health: u32,
    pub order: Option<Message>,
    pub last: Option<ActionResult>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct UnitObservation {
    pub tick: u32,
    pub status: Status,
    pub fresh: bool,
    pub here: Contents,
    pub surroundings: Surroundings,
}

#[derive(Clone, Debug, PartialEq)]
pub struct UnitEntry {
    pub status: Status,
    pub doing: Action,
    pub report: Option<Message>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BuildingEntry {
    pub id: u32,
    pub kind: BuildingKind,
    pub square: Square,
    pub health: u32,
    pub busy: bool,
}

/// Every list is oldest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlayerObservation {
    pub tick: u32,
    pub stock: u32,
    pub hall_surroundings: Surroundings,
    /// Indexed by [`UnitKind`].
    pub units: [Vec<UnitEntry>; 2],
    /// The finished buildings, indexed by [`BuildingKind`].
    pub buildings: [Vec<BuildingEntry>; 3],
    pub sites: Vec<BuildingEntry>,
    pub seen: Vec<(Square, Contents)>,
}

impl PlayerObservation {
    /// The number of units, including those in training.
    pub fn used_food(&self) -> u32 {
        let trainees = self.buildings.iter().flatten().filter(|building| building.busy).count();
        (self.units.iter().map(Vec::len).sum::<usize>() + trainees) as u32
    }

    pub fn farm_count(&self) -> u32 {
        self.buildings[BuildingKind::Farm as usize].len() as u32
    }
}

impl Observation {
    /// An overestimate, because a shared message is counted by each observation that holds it.
    pub(super) fn estimated_bytes(&self) -> usize {
        let message_bytes =
            |message: &Option<Message>| message.as_deref().map_or(0, LuaValue::estimated_bytes);
        match self {
            Self::Unit(unit) if unit.fresh => message_bytes(&unit.status.order),
            Self::Unit(_) => 0,
            Self::Player(player) => {
                let units = player.units.iter().flatten();
                size_of::<PlayerObservation>()
                    + units
                        .map(|unit| {
                            size_of::<UnitEntry>()
                                + message_bytes(&unit.status.order)
                                + message_bytes(&unit.report)
                        })
                        .sum::<usize>()
                    + player.buildings.iter().map(|list| size_of_val(&list[..])).sum::<usize>()
                    + size_of_val(&player.seen[..])
            }
        }
    }
}
