//! The commands that cannot be computed again, such as a person's.

use std::collections::BTreeMap;

use super::{Controller, ObjectId, RequestBatch, Simulation};

/// Commands by tick and agent. As a [`Controller`], it answers the requests that it has a command
/// for.
#[derive(Clone, Debug, PartialEq)]
pub struct InputLog<C>(BTreeMap<(u32, ObjectId), C>);

impl<C> Default for InputLog<C> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<C> InputLog<C> {
    /// Sets the command of `agent` at `tick`, replacing any earlier one.
    pub fn insert(&mut self, tick: u32, agent: ObjectId, command: C) {
        self.0.insert((tick, agent), command);
    }

    /// Removes the commands of `tick` and later.
    pub fn truncate(&mut self, tick: u32) {
        self.0.retain(|&(input_tick, _), _| input_tick < tick);
    }

    /// Each tick, agent and command, sorted by tick and then by agent.
    pub fn iter(&self) -> impl Iterator<Item = (u32, ObjectId, &C)> {
        self.0.iter().map(|(&(tick, agent), command)| (tick, agent, command))
    }
}

/// Of several commands for one tick and agent, the last is kept.
impl<C> FromIterator<(u32, ObjectId, C)> for InputLog<C> {
    fn from_iter<I: IntoIterator<Item = (u32, ObjectId, C)>>(inputs: I) -> Self {
        Self(inputs.into_iter().map(|(tick, agent, command)| ((tick, agent), command)).collect())
    }
}

impl<S: Simulation> Controller<S> for InputLog<S::Command> {
    async fn respond(&mut self, batch: &mut RequestBatch<S>) {
        if self.0.is_empty() {
            return;
        }
        let (tick, side) = (batch.tick(), batch.side());
        batch.respond_with(|request| {
            self.0.get(&(tick, ObjectId { side, id: request.agent })).cloned()
        });
    }
}
