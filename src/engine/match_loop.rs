//! The match loop: observe, collect the controllers' responses, step.

use std::mem;
use std::sync::Arc;

use xxhash_rust::xxh3::Xxh3Default;

use super::{Controller, ObjectId, Outcome, Reason, Request, RequestBatch, Side, Simulation, pool};

/// The cost of waking another thread, in the units of [`Controller::estimate_request_cost`].
const MIN_TASK_COST: u64 = 10_000;
const SIDE_IS_PRESENT: &str = "no task owns a side between ticks";

struct SideState<S: Simulation, C> {
    controller: C,
    batch: RequestBatch<S>,
}

impl<S: Simulation, C: Controller<S>> SideState<S, C> {
    async fn collect_responses(&mut self) {
        self.controller.respond(&mut self.batch).await;
        if self.controller.has_forfeited() {
            self.batch.requests.clear();
        }
    }

    fn estimate_cost(&self) -> u64 {
        self.batch.requests.len() as u64 * self.controller.estimate_request_cost()
    }
}

/// A match in progress. After each [`tick`](Self::tick) it holds that tick's requests and events.
pub struct MatchLoop<S: Simulation, C> {
    resolved: Arc<S::ResolvedScenario>,
    simulation: S,
    /// An entry is `None` only while a task owns it.
    sides: [Option<Box<SideState<S, C>>>; 2],
    is_single_threaded: bool,
    /// Whether the batches hold the requests of the next tick, and no longer those of the last.
    has_pending_requests: bool,
    tick_count: u32,
    external_inputs: Vec<(ObjectId, S::Command)>,
    events: Vec<S::Event>,
    encoded_events: Vec<u8>,
    hasher: Xxh3Default,
    decision_counts: [u64; 2],
    idle_decision_count: u64,
    outcome: Option<Outcome>,
}

impl<S: Simulation, C: Controller<S> + 'static> MatchLoop<S, C> {
    pub fn with_controllers(
        resolved: Arc<S::ResolvedScenario>,
        seed: u64,
        [first, second]: [C; 2],
    ) -> Self {
        let sides = [(Side::First, first), (Side::Second, second)].map(|(side, controller)| {
            Some(Box::new(SideState { controller, batch: RequestBatch::new(side) }))
        });
        Self {
            simulation: S::new(resolved.clone(), seed),
            resolved,
            sides,
            is_single_threaded: cfg!(target_family = "wasm"),
            has_pending_requests: false,
            tick_count: 0,
            external_inputs: Vec::new(),
            events: Vec::new(),
            encoded_events: Vec::new(),
            hasher: Xxh3Default::new(),
            decision_counts: [0; 2],
            idle_decision_count: 0,
            outcome: None,
        }
    }

    /// Spawns no task for a side. For callers that keep every core busy with matches of their own.
    pub fn into_single_threaded(self) -> Self {
        Self { is_single_threaded: true, ..self }
    }

    fn side_state(&self, side: Side) -> &SideState<S, C> {
        self.sides[side].as_ref().expect(SIDE_IS_PRESENT)
    }

    fn side_state_mut(&mut self, side: Side) -> &mut SideState<S, C> {
        self.sides[side].as_mut().expect(SIDE_IS_PRESENT)
    }

    pub fn controller(&self, side: Side) -> &C {
        &self.side_state(side).controller
    }

    pub fn controller_mut(&mut self, side: Side) -> &mut C {
        &mut self.side_state_mut(side).controller
    }

    /// The requests of the next tick, or `None` if the match has ended. A response given here takes
    /// precedence over the side's controller, and is one of that tick's
    /// [`external_inputs`](Self::external_inputs).
    pub fn observe(&mut self, side: Side) -> Option<&mut RequestBatch<S>> {
        self.prepare_requests();
        self.has_pending_requests.then(|| &mut self.side_state_mut(side).batch)
    }

    /// Replaces the last tick's requests with the next tick's, unless the match has ended.
    pub fn prepare_requests(&mut self) {
        if self.outcome.is_none() && !mem::replace(&mut self.has_pending_requests, true) {
            for state in self.sides.iter_mut().flatten() {
                state.batch.refill(&self.simulation, self.tick_count);
            }
        }
    }

    /// The requests of the next tick once they are [prepared](Self::prepare_requests), and otherwise none.
    pub fn pending_requests(&self, side: Side) -> &[Request<S::Observation>] {
        if self.has_pending_requests { self.side_state(side).batch.requests() } else { &[] }
    }

    /// The requests of the last tick until the next tick's are prepared, and then none.
    pub fn answered_requests(&self, side: Side) -> &[Request<S::Observation>] {
        if self.has_pending_requests { &[] } else { self.side_state(side).batch.requests() }
    }

    /// Moves the [`answered_requests`](Self::answered_requests) out, and lends the controller that
    /// answered them.
    pub fn drain_answered_requests(
        &mut self,
        side: Side,
    ) -> (impl Iterator<Item = Request<S::Observation>>, &mut C) {
        let count = self.answered_requests(side).len();
        let SideState { controller, batch } = self.side_state_mut(side);
        (batch.requests.drain(..count), controller)
    }

    /// Plays one tick, unless the match has ended.
    pub async fn tick(&mut self) {
        if self.outcome.is_some() {
            return;
        }
        self.external_inputs.clear();
        if self.has_pending_requests {
            let commands = self.sides.iter().flatten().flat_map(|state| state.batch.commands());
            self.external_inputs.extend(commands.map(|(agent, command)| (agent, command.clone())));
        }
        self.prepare_requests();
        self.collect_responses().await;
        self.has_pending_requests = false;
        self.events.clear();
        let is_playing = Side::BOTH.map(|side| !self.controller(side).has_forfeited());
        self.outcome = match is_playing {
            [true, true] => self.step_simulation(),
            _ => Some(Outcome::from_scores(is_playing, Reason::Forfeit)),
        };
        self.update_hash();
        self.tick_count += 1;
    }

    async fn collect_responses(&mut self) {
        let is_cheap = |side| self.side_state(side).estimate_cost() < MIN_TASK_COST;
        if self.is_single_threaded || Side::BOTH.into_iter().any(is_cheap) {
            for state in self.sides.iter_mut().flatten() {
                state.collect_responses().await;
            }
            return;
        }
        let tasks = mem::take(&mut self.sides).map(|state| {
            pool::spawn(async move {
                let mut state = state?;
                state.collect_responses().await;
                Some(state)
            })
        });
        for (state, task) in self.sides.iter_mut().zip(tasks) {
            *state = task.await;
        }
    }

    fn step_simulation(&mut self) -> Option<Outcome> {
        let mut sides = self.sides.each_mut().map(|state| state.as_mut().expect(SIDE_IS_PRESENT));
        let responses = sides.each_mut().map(|state| &mut state.batch.responses);
        let commands = responses.iter().flat_map(|responses| responses.iter());
        let idle_count = commands.filter(|command| command.as_ref().is_none_or(S::is_idle)).count();
        self.idle_decision_count += idle_count as u64;
        let outcome = self.simulation.step(responses, &mut self.events);
        for ObjectId { side, id } in self.events.iter().rev().filter_map(S::removed_agent) {
            sides[side].controller.remove_agent(id);
        }
        outcome
    }

    fn update_hash(&mut self) {
        self.encoded_events.clear();
        self.encoded_events =
            postcard::to_extend(&self.events, mem::take(&mut self.encoded_events))
                .expect("writing to a Vec cannot fail");
        self.hasher.update(&self.encoded_events);
        for SideState { controller, batch } in self.sides.iter().flatten().map(Box::as_ref) {
            self.decision_counts[batch.side()] += batch.requests.len() as u64;
            controller.hash_output(batch, &mut self.hasher);
        }
    }

    /// Plays to the end.
    #[cfg(feature = "internals")]
    pub async fn finish(&mut self) -> Outcome {
        loop {
            match self.outcome {
                Some(outcome) => return outcome,
                None => self.tick().await,
            }
        }
    }

    pub fn resolved_scenario(&self) -> &Arc<S::ResolvedScenario> {
        &self.resolved
    }

    #[cfg(feature = "internals")]
    pub fn simulation(&self) -> &S {
        &self.simulation
    }

    /// The number of ticks played.
    pub fn tick_count(&self) -> u32 {
        self.tick_count
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Covers the events and each controller's [output](Controller::hash_output).
    pub fn hash(&self) -> u64 {
        self.hasher.digest()
    }

    /// The number of requests that each side has had.
    pub fn decision_counts(&self) -> [u64; 2] {
        self.decision_counts
    }

    /// The number of decisions of both sides that did nothing.
    #[cfg(feature = "internals")]
    pub fn idle_decision_count(&self) -> u64 {
        self.idle_decision_count
    }

    /// The last tick's events.
    pub fn events(&self) -> &[S::Event] {
        &self.events
    }

    /// The last tick's events in postcard's encoding.
    pub fn encoded_events(&self) -> &[u8] {
        &self.encoded_events
    }

    /// The last tick's commands that were given through [`observe`](Self::observe).
    pub fn external_inputs(&self) -> &[(ObjectId, S::Command)] {
        &self.external_inputs
    }
}
