//! Finds the selected agent's latest call, and simulates the match again where that is necessary.

use bevy::platform::cell::SyncCell;
use bevy::prelude::*;

use super::{BattleView, MatchReplaced};
use crate::engine::ObjectId;
use crate::gui::context::UiContext;
use crate::render::Presentation;
use crate::replay::{Recording, Runner, RunnerOutput};
use crate::scripting::controller::{CallOutput, FaultGroup};
use crate::scripting::{Host, Limits, LuaValue};
use crate::session::Trace;

const MAX_LOG_LINES: usize = 100;
/// The second runner goes this far past the tick on screen, so that playback need not wait for it.
const LOOKAHEAD_TICKS: u32 = 50;

pub struct InspectedCall {
    pub tick: u32,
    pub role: usize,
    pub budget: u32,
    pub info: LuaValue,
    pub output: CallOutput,
    /// The group of this call's fault, with this call's own diagnostic.
    pub fault: Option<FaultGroup>,
    /// The latest printed lines, with their ticks, the newest first.
    pub log: Vec<String>,
}

#[derive(Resource)]
pub struct CallInspector<G: Presentation> {
    /// Simulates the match again, for ticks that the active match's trace does not have.
    second_runner: Option<Runner<G>>,
    /// For each side, a Lua state that converts an observation to the table that the brain got.
    hosts: SyncCell<[Option<Host<G::Api>>; 2]>,
    /// The agent and the tick for which `call` was looked up.
    key: Option<(ObjectId, u32)>,
    call: Option<InspectedCall>,
    /// Whether `key` is the selected agent and the tick on screen.
    is_current: bool,
    is_simulating: bool,
}

impl<G: Presentation> Default for CallInspector<G> {
    fn default() -> Self {
        let (second_runner, key, call, is_current, is_simulating) = default();
        Self {
            second_runner,
            hosts: SyncCell::new([None, None]),
            key,
            call,
            is_current,
            is_simulating,
        }
    }
}

pub fn game_plugin<G: Presentation>(app: &mut App) {
    app.add_observer(|_: On<MatchReplaced>, mut inspector: If<ResMut<CallInspector<G>>>| {
        *inspector.0 = default();
    });
}

pub fn update_inspected_call<G: Presentation>(
    mut inspector: ResMut<CallInspector<G>>,
    battle: BattleView<G>,
    egui: Res<UiContext>,
) {
    let key = battle.selection.object().map(|agent| (agent, battle.tick()));
    inspector.is_simulating = false;
    if let Some((agent, tick)) = key.filter(|_| inspector.key != key) {
        inspector.find_call(&battle.lock_output(), agent, tick);
    }
    inspector.is_current = key.is_some() && inspector.key == key;
    if inspector.is_simulating {
        egui.request_repaint();
    }
}

impl<G: Presentation> CallInspector<G> {
    /// The selected agent's latest call at the tick on screen, if it has had one and that is known.
    pub fn call(&self) -> Option<&InspectedCall> {
        self.call.as_ref().filter(|_| self.is_current)
    }

    /// Whether the second runner has yet to reach the tick on screen.
    pub fn is_simulating(&self) -> bool {
        self.is_simulating
    }

    fn find_call(&mut self, output: &RunnerOutput<G>, agent: ObjectId, tick: u32) {
        let recording = &output.recording;
        if output.trace.ticks().contains(&tick) {
            return self.read_call(recording, &output.trace, agent, tick);
        }
        if recording.describe_watch_only_reason().is_some() || tick >= recording.tick_count() {
            return;
        }
        let runner =
            self.second_runner.take().filter(|it| it.lock_output().trace.ticks().start <= tick);
        let runner = runner.unwrap_or_else(|| Runner::start(recording.setup.clone()));
        runner.run_until(tick + 1);
        match &*runner.lock_output() {
            RunnerOutput { trace, .. } if trace.ticks().contains(&tick) => {
                self.read_call(recording, trace, agent, tick);
                runner.run_until(tick + LOOKAHEAD_TICKS.min(trace.ticks().len() as u32 / 2));
            }
            output => {
                self.is_simulating =
                    output.load_errors.is_none() && output.recording.summary.outcome.is_none()
            }
        }
        self.second_runner = Some(runner);
    }

    fn read_call(
        &mut self,
        recording: &Recording<G>,
        trace: &Trace<G>,
        agent: ObjectId,
        tick: u32,
    ) {
        let is_same_agent =
            self.key.replace((agent, tick)).is_some_and(|(previous, _)| previous == agent);
        let latest = trace.list_calls(agent, tick).next();
        if is_same_agent
            && latest.map(|entry| entry.tick) == self.call.as_ref().map(|call| call.tick)
        {
            return;
        }
        let (resolved, side) = (&recording.resolved, agent.side);
        let host = self.hosts.get()[side].get_or_insert_with(|| {
            Host::new(G::create_api(resolved.clone(), side), Limits::default(), 0)
        });
        let log = trace.list_calls(agent, tick).flat_map(|entry| {
            entry.call_output.printed.iter().rev().map(|line| format!("{:>5} {line}", entry.tick))
        });
        self.call = latest.map(|entry| {
            let role = entry.request.role;
            let fault = entry.call_output.fault.as_ref().and_then(|(fault, group_index)| {
                let brain = &recording.setup.teams_at(entry.tick)[side].brains[role];
                let diagnostic = host.create_diagnostic_for(brain, fault);
                Some(FaultGroup {
                    diagnostic,
                    ..recording.summary.faults[side].get(*group_index)?.clone()
                })
            });
            InspectedCall {
                tick: entry.tick,
                role,
                budget: G::instruction_budget(resolved, role),
                info: host.build_info(&entry.request.observation),
                output: entry.call_output.clone(),
                fault,
                log: log.take(MAX_LOG_LINES).collect(),
            }
        });
    }
}
