//! The ECS resources of a match.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;

use crate::engine::{Outcome, Side};
use crate::games::war::{Command, Event, Id, ResolvedScenario};

#[derive(Resource)]
pub struct ScenarioResource(pub Arc<ResolvedScenario>);

/// The tick that is being played.
#[derive(Resource, Default)]
pub struct Clock(pub u32);

/// The rules' RNG, for damage rolls and tie-breaks. Brains have their own.
#[derive(Resource)]
pub struct MatchRng(pub Xoshiro256PlusPlus);

/// The input and output of one tick.
#[derive(Resource, Default)]
pub struct TickBuffers {
    pub responses: [Vec<Option<Command>>; 2],
    pub events: Vec<Event>,
    pub outcome: Option<Outcome>,
}

/// For each side, the agents that have a request in the current tick.
#[derive(Resource, Default)]
pub struct PendingAgents(pub [SideAgents; 2]);

/// The player's request comes first, and then the units'.
#[derive(Default)]
pub struct SideAgents {
    pub has_player: bool,
    pub units: EntityList,
}

/// Entities sorted by id. Unlike a query's iteration order, this is deterministic.
pub type EntityList = Vec<(u32, Entity)>;

pub fn find_entity(entities: &EntityList, id: u32) -> Option<Entity> {
    entities.binary_search_by_key(&id, |(id, _)| *id).ok().map(|index| entities[index].1)
}

pub fn remove_entity(entities: &mut EntityList, id: u32) {
    if let Ok(index) = entities.binary_search_by_key(&id, |(id, _)| *id) {
        entities.remove(index);
    }
}

pub struct Race {
    side: Side,
    last_id: u32,
    pub stock: u32,
    pub units: EntityList,
    /// Includes construction sites.
    pub buildings: EntityList,
    /// After a fault, the player's brain is not called before this tick.
    pub player_free_at: u32,
    /// The first tick at which the hall may shoot again.
    pub hall_ready_at: u32,
}

impl Race {
    pub fn new(side: Side, stock: u32, last_id: u32) -> Self {
        Self {
            side,
            last_id,
            stock,
            units: Vec::new(),
            buildings: Vec::new(),
            player_free_at: 0,
            hall_ready_at: 0,
        }
    }

    pub fn allocate_id(&mut self) -> Id {
        self.last_id += 1;
        Id { side: self.side, id: self.last_id }
    }
}

#[derive(Resource)]
pub struct Races(pub [Race; 2]);
