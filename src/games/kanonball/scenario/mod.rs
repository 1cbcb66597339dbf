//! An arena: the floor, goals, players, initial ball state and rule values.

mod floor;
mod grid;
mod read;
mod write;

use std::ops::Index;
use std::sync::Arc;

pub use floor::Floor;
pub use grid::{Grid, Tile};
use serde::{Deserialize, Serialize};

use super::{Ball, Body, BodyStats, Graph, Name, Node, Rules};
use crate::engine::{ObjectId, Side};

/// The original game's example. It is a fragment: valid for the planner, but not for a match.
pub const EXAMPLE: &str = include_str!("../../../../scenarios/kanonball/fragments/example.ron");

/// A 1-based index into the arena's list of players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Id(pub u8);

impl Id {
    pub(super) fn index(self) -> usize {
        usize::from(self.0).wrapping_sub(1)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    pub name: Name,
    pub body: Body,
    pub side: Side,
    pub start: Node,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Goal {
    node: Node,
    name: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub name: String,
    pub description: String,
    pub rules: Rules,
    pub(super) floor: Arc<Floor>,
    /// Indexed by the defending side. `None` only in a fragment.
    goals: [Option<Goal>; 2],
    players: Vec<Player>,
    pub(super) ball: Ball,
}

impl Index<Id> for Scenario {
    type Output = Player;

    fn index(&self, id: Id) -> &Player {
        &self.players[id.index()]
    }
}

impl Scenario {
    #[inline]
    pub fn graph(&self) -> &Graph {
        &self.floor.graph
    }

    /// The node that `side` defends.
    pub fn goal(&self, side: Side) -> Option<Node> {
        self.goals[side].as_ref().map(|goal| goal.node)
    }

    pub fn player_ids(&self) -> impl Iterator<Item = Id> + use<> {
        (1..=self.players.len() as u8).map(Id)
    }

    pub fn team_player_ids(&self, side: Side) -> impl Iterator<Item = Id> {
        self.player_ids().filter(move |&id| self[id].side == side)
    }

    pub fn has_player(&self, id: Id) -> bool {
        id.index() < self.players.len()
    }

    pub fn body_stats(&self, id: Id) -> BodyStats {
        self.rules.body_stats(self[id].body)
    }

    pub fn object_id(&self, id: Id) -> ObjectId {
        ObjectId { side: self[id].side, id: id.0.into() }
    }

    pub fn find_player_id(&self, object_id: ObjectId) -> Option<Id> {
        self.player_ids().find(|&id| self.object_id(id) == object_id)
    }
}
