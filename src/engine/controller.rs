//! What plays a side.

use std::hash::Hasher;

use super::{ObjectId, Request, Side, Simulation};

/// Answers the requests of one side.
///
/// A controller may leave a request unanswered, so controllers combine by role or by agent: in the
/// pair `(first, second)`, `second` answers what `first` did not. A closure from a request to an
/// optional command is a controller too.
pub trait Controller<S: Simulation>: Send {
    /// Answers any of the unanswered requests in `batch`. It is asynchronous so that a slow
    /// controller can yield the thread.
    fn respond(&mut self, batch: &mut RequestBatch<S>) -> impl Future<Output = ()> + Send;

    /// Whether the last [`respond`](Self::respond) forfeited the match.
    fn has_forfeited(&self) -> bool {
        false
    }

    /// Frees the state of an agent that gets no more requests.
    fn remove_agent(&mut self, _agent: u32) {}

    /// The expected cost of one request, in units of about one bytecode instruction.
    fn estimate_request_cost(&self) -> u64 {
        0
    }

    /// Adds to the match's hash what the last [`respond`](Self::respond) produced besides commands.
    fn hash_output(&self, _batch: &RequestBatch<S>, _hasher: &mut impl Hasher) {}
}

impl<S: Simulation, A: Controller<S>, B: Controller<S>> Controller<S> for (A, B) {
    async fn respond(&mut self, batch: &mut RequestBatch<S>) {
        self.0.respond(batch).await;
        self.1.respond(batch).await;
    }

    fn has_forfeited(&self) -> bool {
        self.0.has_forfeited() || self.1.has_forfeited()
    }

    fn remove_agent(&mut self, agent: u32) {
        self.0.remove_agent(agent);
        self.1.remove_agent(agent);
    }

    fn estimate_request_cost(&self) -> u64 {
        self.0.estimate_request_cost() + self.1.estimate_request_cost()
    }

    fn hash_output(&self, batch: &RequestBatch<S>, hasher: &mut impl Hasher) {
        self.0.hash_output(batch, hasher);
        self.1.hash_output(batch, hasher);
    }
}

impl<S, F> Controller<S> for F
where
    S: Simulation,
    F: FnMut(&Request<S::Observation>) -> Option<S::Command> + Send,
{
    async fn respond(&mut self, batch: &mut RequestBatch<S>) {
        batch.respond_with(self);
    }
}

/// The error for a command to an agent that has no request in the current tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("agent {agent} has no pending request at tick {tick}")]
pub struct NoPendingRequest {
    pub agent: u32,
    pub tick: u32,
}

/// The requests of one side in one tick, and the responses so far. Its buffers are reused.
pub struct RequestBatch<S: Simulation> {
    side: Side,
    tick: u32,
    pub(super) requests: Vec<Request<S::Observation>>,
    /// One for each request, until the tick is simulated.
    pub(super) responses: Vec<Option<S::Command>>,
}

impl<S: Simulation> RequestBatch<S> {
    pub(super) fn new(side: Side) -> Self {
        Self { side, tick: 0, requests: Vec::new(), responses: Vec::new() }
    }

    /// Replaces the contents with the pending requests of `simulation`, all unanswered.
    pub(super) fn refill(&mut self, simulation: &S, tick: u32) {
        self.tick = tick;
        self.requests.clear();
        self.responses.clear();
        simulation.observe(self.side, &mut self.requests);
        self.responses.resize_with(self.requests.len(), || None);
    }

    pub fn side(&self) -> Side {
        self.side
    }

    pub fn tick(&self) -> u32 {
        self.tick
    }

    pub fn requests(&self) -> &[Request<S::Observation>] {
        &self.requests
    }

    /// Each request with its response, which is `None` while it is unanswered.
    pub fn entries_mut(
        &mut self,
    ) -> impl Iterator<Item = (&Request<S::Observation>, &mut Option<S::Command>)> {
        self.requests.iter().zip(&mut self.responses)
    }

    /// Calls `choose_command` with each unanswered request. `None` leaves it unanswered.
    pub fn respond_with(
        &mut self,
        mut choose_command: impl FnMut(&Request<S::Observation>) -> Option<S::Command>,
    ) {
        for (request, response) in self.entries_mut().filter(|(_, response)| response.is_none()) {
            *response = choose_command(request);
        }
    }

    /// Answers the request of `agent`, replacing any earlier response.
    pub fn submit(&mut self, agent: u32, command: S::Command) -> Result<(), NoPendingRequest> {
        let error = NoPendingRequest { agent, tick: self.tick };
        let entry = self.entries_mut().find(|(request, _)| request.agent == agent);
        *entry.ok_or(error)?.1 = Some(command);
        Ok(())
    }

    /// The commands so far, with their agents.
    pub(super) fn commands(&self) -> impl Iterator<Item = (ObjectId, &S::Command)> {
        self.requests.iter().zip(&self.responses).filter_map(|(request, response)| {
            Some((ObjectId { side: self.side, id: request.agent }, response.as_ref()?))
        })
    }
}
