//! A game's rules.

use std::fmt::Debug;
use std::sync::Arc;

use serde::Serialize;

use super::{ObjectId, Outcome, Side};

/// Asks one agent for a command.
#[derive(Clone, Debug, PartialEq)]
pub struct Request<O> {
    /// The agent's id, which is unique within its side.
    pub agent: u32,
    /// The index of the agent's role among the game's roles.
    pub role: usize,
    /// What the agent can see.
    pub observation: O,
}

/// The rules of a game for two sides. A value is one match in progress, and a function of its
/// scenario, its seed and the commands that it was given.
pub trait Simulation: Send + Sized + 'static {
    /// The initial state, and all that is constant during a match.
    type ResolvedScenario: Send + Sync;
    type Observation: Send + Sync;
    type Command: Clone + Debug + PartialEq + Send + Sync;
    /// A change of state. Its serialized form goes into the match's hash.
    type Event: Debug + Send + Serialize;

    fn new(resolved: Arc<Self::ResolvedScenario>, seed: u64) -> Self;

    /// Appends the pending requests of `side` to `requests`.
    fn observe(&self, side: Side, requests: &mut Vec<Request<Self::Observation>>);

    /// Simulates one tick, appends its events to `events`, and returns the outcome if the match ends.
    ///
    /// `responses` has, for each side, a command for each pending request in order, and may be
    /// drained. `None` or a missing entry is a fault of that agent. Every command is validated
    /// here: an illegal one has a defined result, and never causes a panic.
    fn step(
        &mut self,
        responses: [&mut Vec<Option<Self::Command>>; 2],
        events: &mut Vec<Self::Event>,
    ) -> Option<Outcome>;

    /// The agent that gets no more requests after `event`.
    fn removed_agent(_event: &Self::Event) -> Option<ObjectId> {
        None
    }

    /// Whether `command` does nothing. Benchmarks report the share of such commands.
    fn is_idle(_command: &Self::Command) -> bool {
        false
    }
}
