//! What a game supplies so that Lua can play it.

use std::sync::Arc;

use crate::engine::{Game, Side};
use crate::scripting::Api;

pub trait LuaBindings: Game {
    /// Converts observations to Lua, and a call's result to a command, or to `None` for a fault.
    type Api: Api<Observation = Self::Observation, Command: Into<Option<Self::Command>>>;

    fn create_api(resolved: Arc<Self::ResolvedScenario>, side: Side) -> Self::Api;

    /// The maximum instruction count of one call of a brain of `role`.
    fn instruction_budget(resolved: &Self::ResolvedScenario, role: usize) -> u32;

    /// For the inspector: the effects of `command` that the board does not show.
    fn list_side_effects(
        _resolved: &Self::ResolvedScenario,
        _observation: &Self::Observation,
        _command: &Self::Command,
    ) -> Vec<String> {
        Vec::new()
    }

    /// The approximate heap size of `observation`, which bounds the inspector's trace.
    fn estimate_observation_bytes(observation: &Self::Observation) -> usize;
}
