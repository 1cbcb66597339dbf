//! The match loop with the controllers of a [`Setup`].

use std::sync::Arc;
use std::time::Duration;

use super::{Playable, Setup};
use crate::common::Diagnostics;
use crate::engine::{InputLog, MatchLoop, ObjectId, Request, Side, Simulation};
use crate::scripting::controller::{
    CallOutput, FaultGroup, LimitViolation, LuaController, LuaHistory,
};
use crate::scripting::{Limit, Limits};

/// A match in progress. For each side, the setup's input log answers the requests that it has a
/// command for, and the team's brains answer the others.
pub type Match<G> = MatchLoop<G, (InputLog<<G as Simulation>::Command>, LuaController<G>)>;

impl<G: Playable> Match<G> {
    /// Loads the brains. The error has the diagnostics of every file that does not load.
    pub fn new(setup: &Setup<G>) -> Result<Self, Diagnostics> {
        Self::with_limits(setup, Limits::default())
    }

    pub fn with_limits(setup: &Setup<G>, limits: Limits) -> Result<Self, Diagnostics> {
        let resolved = Arc::new(G::resolve_scenario(&setup.scenario, setup.seed));
        let mut diagnostics = Diagnostics::default();
        let controllers = Side::BOTH.map(|side| {
            let lua =
                diagnostics.collect_errors(load_side(setup, resolved.clone(), side, limits))?;
            Some((setup.history.inputs.clone(), lua))
        });
        let [Some(first), Some(second)] = controllers else { return Err(diagnostics) };
        Ok(Self::with_controllers(resolved, setup.seed, [first, second]))
    }

    /// The diagnostics of `side` among those that prevent the match from starting.
    pub fn find_load_errors(setup: &Setup<G>, side: Side, limits: Limits) -> Option<Diagnostics> {
        let resolved = Arc::new(G::resolve_scenario(&setup.scenario, setup.seed));
        load_side(setup, resolved, side, limits).err()
    }

    /// For the inspector: each call's output also lists its side effects.
    pub fn with_side_effects(mut self) -> Self {
        for side in Side::BOTH {
            self.controller_mut(side).1.enable_side_effects();
        }
        self
    }

    fn lua_controller(&self, side: Side) -> &LuaController<G> {
        &self.controller(side).1
    }

    /// The CPU time that the brains of `side` have used.
    pub fn cpu_time(&self, side: Side) -> Duration {
        self.lua_controller(side).cpu_time()
    }

    pub fn fault_groups(&self, side: Side) -> &[FaultGroup] {
        self.lua_controller(side).fault_groups()
    }

    /// The limit whose violation forfeited the match for `side`.
    pub fn forfeit_limit(&self, side: Side) -> Option<Limit> {
        self.lua_controller(side).forfeit_limit()
    }

    /// Adds to `setup` what it needs to reproduce the last tick: its external inputs, its limit
    /// violations, and the modules that it loaded.
    pub(crate) fn update_setup(&self, setup: &mut Setup<G>) {
        let (tick, history) = (self.tick_count() - 1, &mut setup.history);
        for (agent, command) in self.external_inputs() {
            history.inputs.insert(tick, *agent, command.clone());
        }
        for side in Side::BOTH {
            let controller = self.lua_controller(side);
            controller.record_loaded_modules(&mut setup.loaded_modules[side]);
            if tick >= history.limit_checked_ticks {
                let kinds = controller.violations().iter();
                history.violations.extend(kinds.map(|&kind| LimitViolation { tick, side, kind }));
            }
        }
        history.limit_checked_ticks = history.limit_checked_ticks.max(tick + 1);
    }

    /// The agent, role and output of each of the last tick's calls.
    pub(crate) fn call_outputs(&self) -> impl Iterator<Item = (ObjectId, usize, &CallOutput)> {
        Side::BOTH.into_iter().flat_map(move |side| {
            let calls =
                self.answered_requests(side).iter().zip(self.lua_controller(side).outputs());
            calls.map(move |(request, output)| {
                (ObjectId { side, id: request.agent }, request.role, output)
            })
        })
    }

    /// Moves the last tick's calls out, which leaves [`Self::call_outputs`] empty.
    pub(crate) fn drain_calls(
        &mut self,
        side: Side,
    ) -> impl Iterator<Item = (Request<G::Observation>, CallOutput)> {
        let (requests, (_, lua)) = self.drain_answered_requests(side);
        requests.zip(lua.drain_outputs())
    }
}

fn load_side<G: Playable>(
    setup: &Setup<G>,
    resolved: Arc<G::ResolvedScenario>,
    side: Side,
    limits: Limits,
) -> Result<LuaController<G>, Diagnostics> {
    let history = LuaHistory {
        edits: &setup.history.edits,
        violations: &setup.history.violations,
        limit_checked_ticks: setup.history.limit_checked_ticks,
    };
    LuaController::new(resolved, setup.seed, side, &setup.teams[side].brains, history, limits)
}
