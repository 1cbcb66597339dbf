//! The observations and commands of Kanonball, for a [`RunningMatch<Kanonball>`].
//!
//! Each standing player gets a request in every turn, and its agent is the number in its [`Id`]. The
//! command is an [`Action`]. One that [`Arena::check_action`] rejects becomes a wait, and the
//! player's [`Status`] in the next turn has the [`ActionResult`].

use std::sync::Arc;

use super::{RunningMatch, Steppable};
use crate::engine::{Direction, Side};
pub use crate::games::kanonball::{
    Action, ActionResult, Ball, Body, Flight, Id, Kanonball, Link, Node, Observation, Player,
    State, Status,
};
use crate::games::kanonball::{ResolvedScenario, plan_action};

impl Steppable for Kanonball {}

impl RunningMatch<Kanonball> {
    pub fn arena(&self) -> Arena {
        Arena(self.resolved_scenario())
    }
}

/// The nodes, goals and players of a match. Cloning it copies no data.
#[derive(Clone)]
pub struct Arena(Arc<ResolvedScenario>);

impl Arena {
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = Node> + use<> {
        self.0.graph().nodes()
    }

    pub fn find_node(&self, name: &str) -> Option<Node> {
        self.0.graph().find_node(name)
    }

    /// `None` if this arena has no such node.
    pub fn node_name(&self, node: Node) -> Option<&str> {
        let graph = self.0.graph();
        graph.contains(node).then(|| &**graph.name(node))
    }

    /// `None` at a wall, or if this arena has no such node.
    pub fn link(&self, node: Node, direction: Direction) -> Option<Link> {
        let graph = self.0.graph();
        graph.contains(node).then(|| graph.link(node, direction)).flatten()
    }

    /// The node that `side` defends.
    pub fn goal(&self, side: Side) -> Option<Node> {
        self.0.goal(side)
    }

    /// The players of both sides.
    pub fn players(&self) -> impl Iterator<Item = (Id, &Player)> {
        self.0.player_ids().map(|id| (id, &self.0[id]))
    }

    /// Whether `action` is legal in response to `observation`.
    ///
    /// # Panics
    /// If `observation` is of another arena.
    pub fn check_action(
        &self,
        observation: &Observation,
        action: Action,
    ) -> Result<(), ActionResult> {
        action.resolve(&self.0, &self.0.pathfinder(), &observation.state, observation.me).map(drop)
    }

    /// The action that the original game's planner chooses, as `plan(info)` does in Lua.
    ///
    /// # Panics
    /// If `observation` is of another arena.
    pub fn plan_action(&self, observation: &Observation) -> Action {
        plan_action(&self.0, &self.0.pathfinder(), &observation.state, observation.me).0
    }
}
