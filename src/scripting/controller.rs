//! The controller that answers a side's requests by calling its Lua brains.

mod bindings;
mod faults;
mod history;

use std::collections::BTreeSet;
use std::hash::Hasher;
use std::sync::Arc;
use std::time::Duration;

pub use bindings::LuaBindings;
pub use faults::{FaultGroup, FaultOccurrence};
pub use history::{Edit, LimitViolation, LuaHistory, ViolationKind};

use self::faults::FaultGroups;
use super::{Brain, Fault, FaultKind, Host, Limit, Limits, Mark, ProgramId};
use crate::common::Diagnostics;
use crate::engine::{Controller, ObjectId, Request, RequestBatch, Side, pool};

/// A side's marks beyond this size in one tick are discarded.
const MAX_MARK_BYTES: usize = 4 << 20;
/// The cost of converting an observation to Lua tables, in instructions.
const OBSERVATION_COST: u64 = 300;

/// Module names, each with the index of its brain in the order of loading: by role, then the edits.
pub type LoadedModules = BTreeSet<(usize, String)>;

/// What a call produced besides its command.
#[derive(Clone, Debug, Default)]
pub struct CallOutput {
    pub instructions: u32,
    pub printed: Vec<String>,
    pub marks: Vec<Mark>,
    /// Empty unless [`LuaController::enable_side_effects`] was called.
    pub side_effects: Vec<String>,
    /// The fault, and the index of its group.
    pub fault: Option<(Box<Fault>, usize)>,
}

impl CallOutput {
    pub(crate) fn printed_bytes(&self) -> usize {
        self.printed.iter().map(|line| size_of_val(line) + line.len()).sum()
    }

    pub(crate) fn mark_bytes(&self) -> usize {
        self.marks.iter().map(|mark| size_of_val(mark) + mark.text.len()).sum()
    }
}

/// One side's Lua state and its brains.
pub struct LuaController<G: LuaBindings> {
    side: Side,
    resolved: Arc<G::ResolvedScenario>,
    host: Host<G::Api>,
    /// By role.
    programs: Vec<ProgramId>,
    /// The tick, role and program of each edit.
    edits: Vec<(u32, usize, ProgramId)>,
    /// The violations of an earlier run, which this run reproduces.
    recorded_violations: Vec<LimitViolation>,
    limit_checked_ticks: u32,
    /// One for each request of the last tick.
    outputs: Vec<CallOutput>,
    /// Those of the last tick.
    violations: Vec<ViolationKind>,
    fault_groups: FaultGroups,
    records_side_effects: bool,
    /// The mean instruction count of a call, in the last tick that had any.
    mean_instructions: u64,
}

impl<G: LuaBindings> LuaController<G> {
    /// Loads `brains`, which are by role, and the edits of `side`. The error has the diagnostics of
    /// every file that does not load.
    pub fn new(
        resolved: Arc<G::ResolvedScenario>,
        match_seed: u64,
        side: Side,
        brains: &[Brain],
        history: LuaHistory,
        limits: Limits,
    ) -> Result<Self, Diagnostics> {
        let seed = xxhash_rust::xxh3::xxh3_64_with_seed(&[side as u8], match_seed);
        let mut host = Host::new(G::create_api(resolved.clone(), side), limits, seed);
        let mut diagnostics = Diagnostics::default();
        let mut load =
            |role: usize, brain| diagnostics.collect_errors(host.load(G::ROLES[role], brain));
        let programs = brains.iter().enumerate().filter_map(|(role, it)| load(role, it)).collect();
        let edits = history.edits.iter().filter(|edit| edit.side == side);
        let edits = edits
            .filter_map(|edit| Some((edit.tick, edit.role, load(edit.role, &edit.brain)?)))
            .collect();
        let violations = history.violations.iter().filter(|violation| violation.side == side);
        diagnostics.into_result(Self {
            side,
            resolved,
            host,
            programs,
            edits,
            recorded_violations: violations.copied().collect(),
            limit_checked_ticks: history.limit_checked_ticks,
            outputs: Vec::new(),
            violations: Vec::new(),
            fault_groups: FaultGroups::default(),
            records_side_effects: false,
            mean_instructions: 0,
        })
    }

    /// Fills [`CallOutput::side_effects`] from now on.
    pub fn enable_side_effects(&mut self) {
        self.records_side_effects = true;
    }

    pub fn cpu_time(&self) -> Duration {
        self.host.cpu_time()
    }

    /// Adds each module that has been required to `modules`.
    pub fn record_loaded_modules(&self, modules: &mut LoadedModules) {
        let loaded = self.host.loaded_modules();
        if !loaded.is_subset(modules) {
            modules.extend(loaded.iter().cloned());
        }
    }

    /// The limit whose violation forfeited the match.
    pub fn forfeit_limit(&self) -> Option<Limit> {
        self.violations.iter().find_map(|kind| match kind {
            ViolationKind::Forfeit(limit) => Some(*limit),
            ViolationKind::OutOfMemory { .. } => None,
        })
    }

    pub fn fault_groups(&self) -> &[FaultGroup] {
        self.fault_groups.as_slice()
    }

    /// The last tick's violations.
    pub fn violations(&self) -> &[ViolationKind] {
        &self.violations
    }

    /// The output for each request of the last tick. It is empty for a request that another
    /// controller answered.
    pub fn outputs(&self) -> &[CallOutput] {
        &self.outputs
    }

    pub fn drain_outputs(&mut self) -> impl Iterator<Item = CallOutput> {
        self.outputs.drain(..)
    }

    fn call_brain(
        &mut self,
        tick: u32,
        request: &Request<G::Observation>,
        response: &mut Option<G::Command>,
    ) -> CallOutput {
        let Request { agent, role, ref observation } = *request;
        let (program, out_of_memory) = (self.programs[role], ViolationKind::OutOfMemory { agent });
        let mut output = CallOutput::default();
        let fault = if self.violations.contains(&out_of_memory) {
            Some(self.host.apply_memory_fault(agent, program))
        } else {
            let budget = G::instruction_budget(&self.resolved, role);
            let result = self.host.call_agent(agent, program, budget, observation);
            if result.fault.as_ref().is_some_and(|fault| fault.kind == FaultKind::Memory) {
                self.violations.push(out_of_memory);
            } else {
                *response = result.command.into();
                if let Some(command) = response.as_ref().filter(|_| self.records_side_effects) {
                    output.side_effects =
                        G::list_side_effects(&self.resolved, observation, command);
                }
                output.instructions = result.instructions;
                (output.printed, output.marks) = (result.printed, result.marks);
            }
            result.fault
        };
        output.fault = fault.map(|fault| {
            let module = fault.chunk.strip_suffix(".lua").filter(|name| *name != G::ROLES[role]);
            let group = self.fault_groups.add(program, &fault, || FaultGroup {
                agent: ObjectId { side: self.side, id: agent },
                role,
                module: module.map(str::to_owned),
                tick,
                count: 0,
                kind: fault.kind,
                diagnostic: self.host.create_diagnostic(program, &fault),
            });
            (fault, group)
        });
        output
    }
}

impl<G: LuaBindings> Controller<G> for LuaController<G> {
    /// If the side forfeits, the outputs of this tick are discarded.
    async fn respond(&mut self, batch: &mut RequestBatch<G>) {
        let tick = batch.tick();
        self.outputs.clear();
        self.violations.clear();
        for &(_, role, program) in self.edits.iter().filter(|(edit_tick, ..)| *edit_tick == tick) {
            self.programs[role] = program;
        }
        let request_count = batch.requests().len() as u64;
        if request_count == 0 {
            return;
        }
        let recorded = self.recorded_violations.iter().filter(|violation| violation.tick == tick);
        self.violations.extend(recorded.map(|violation| violation.kind));
        self.host.set_limits_relaxed(tick < self.limit_checked_ticks);
        self.host.start_clock();
        let (mut printed_bytes, mut mark_bytes, mut instructions) = (0, 0, 0);
        for (request, response) in batch.entries_mut() {
            if self.has_forfeited() {
                break;
            }
            if pool::is_time_slice_over() {
                self.host.stop_clock();
                pool::suspend_task().await;
                self.host.start_clock();
            }
            let mut output = match response {
                Some(_) => CallOutput::default(),
                None => self.call_brain(tick, request, response),
            };
            instructions += u64::from(output.instructions);
            printed_bytes += output.printed_bytes();
            mark_bytes += output.mark_bytes();
            if mark_bytes > MAX_MARK_BYTES {
                output.marks = Vec::new();
            }
            self.outputs.push(output);
            let exceeded_limit = self.host.find_exceeded_limit(printed_bytes);
            self.violations.extend(exceeded_limit.map(ViolationKind::Forfeit));
        }
        self.host.stop_clock();
        self.mean_instructions = instructions / request_count;
        if self.has_forfeited() {
            self.outputs.clear();
        }
    }

    fn has_forfeited(&self) -> bool {
        self.forfeit_limit().is_some()
    }

    fn remove_agent(&mut self, agent: u32) {
        self.host.remove_agent(agent);
    }

    fn estimate_request_cost(&self) -> u64 {
        OBSERVATION_COST + self.mean_instructions
    }

    /// Covers the printed lines, and each fault's kind and line. It covers no name, path or fault
    /// message.
    fn hash_output(&self, batch: &RequestBatch<G>, hasher: &mut impl Hasher) {
        for (request, output) in batch.requests().iter().zip(&self.outputs) {
            if !output.printed.is_empty() || output.fault.is_some() {
                let fault = output.fault.as_ref().map(|(fault, _)| (fault.kind, fault.line));
                let record = (self.side as usize, request.agent, &output.printed, fault);
                hasher.write(&postcard::to_stdvec(&record).expect("writing to a Vec cannot fail"));
            }
        }
    }
}
