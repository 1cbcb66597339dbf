//! A match that the caller steps.

use std::sync::Arc;

use bevy_tasks::block_on;

use super::{Error, Match};
use crate::engine::{NoPendingRequest, Outcome, Request, Side};
use crate::render::Presentation;
use crate::replay::Recording;
use crate::session::{self, Log, Setup};

/// The game of a [`RunningMatch`]: [`War`](crate::war::War) or
/// [`Kanonball`](crate::kanonball::Kanonball). Other crates cannot implement it.
pub trait Steppable: Presentation {}

/// A match in progress, from [`Scenario::start`](super::Scenario::start).
///
/// Before each tick, some agents have a [`Request`]. The caller may answer any of them, and the
/// side's Lua brains answer the rest. So a program can play a whole side or one role, and take an
/// agent over or hand it back at any tick. Its commands are recorded, so the replay verifies.
///
/// The rules validate every command. An illegal one is no error here: it fails in the match.
///
/// ```
/// use wozcraft::war::{Observation, PlayerCommand, UnitKind, War};
/// use wozcraft::{Game, Scenario, Side, Team};
///
/// let scenario = Scenario::open(Game::War, "default")?.with_rules(&[("timeout_secs", 10)])?;
/// let team = Team::open(Game::War, "starter")?;
/// let mut running = scenario.start::<War>(7, [&team, &team])?;
/// while running.outcome().is_none() {
///     // Rust is the humans' player, and Lua controls their units.
///     running.respond(Side::First, |request| match request.observation {
///         Observation::Player(_) => {
///             Some(PlayerCommand { trainings: vec![UnitKind::Peon], ..Default::default() }.into())
///         }
///         Observation::Unit(_) => None,
///     });
///     running.step();
/// }
/// assert_eq!(running.finish().report.ticks, 100);
/// # Ok::<(), wozcraft::Error>(())
/// ```
///
/// The brains run on the calling thread. It needs a stack of 2 MiB, which is Rust's default for a
/// spawned thread. The match is `Send`, so several threads can each step their own.
pub struct RunningMatch<G: Steppable> {
    match_loop: session::Match<G>,
    recording: Recording<G>,
    log: Log,
}

impl<G: Steppable> RunningMatch<G> {
    pub(super) fn new(setup: Setup<G>) -> Result<Self, Error> {
        let mut match_loop =
            session::Match::new(&setup).map_err(Error::new)?.into_single_threaded();
        match_loop.prepare_requests();
        let recording = Recording::new(setup, match_loop.resolved_scenario().clone());
        Ok(Self { match_loop, recording, log: Log::default() })
    }

    pub(super) fn resolved_scenario(&self) -> Arc<G::ResolvedScenario> {
        self.recording.resolved.clone()
    }

    /// The number of ticks played, which is also the index of the next tick.
    pub fn tick_count(&self) -> u32 {
        self.match_loop.tick_count()
    }

    /// `None` until the match ends.
    pub fn outcome(&self) -> Option<Outcome> {
        self.match_loop.outcome()
    }

    /// The value that would decide the match if time ran out now: the number of units and buildings
    /// of `side`, or its goals.
    pub fn score(&self, side: Side) -> u32 {
        G::score(self.recording.last_board(), side)
    }

    /// The whole board as `wozcraft replay show` prints it.
    pub fn board(&self) -> String {
        G::format_board(&self.recording.resolved, self.recording.last_board())
    }

    /// The requests of `side` for the next tick. There are none once the match has ended.
    pub fn requests(&self, side: Side) -> &[Request<G::Observation>] {
        self.match_loop.pending_requests(side)
    }

    /// Calls `choose_command` with each unanswered request of `side`. A request for which it returns
    /// `None` stays unanswered.
    pub fn respond(
        &mut self,
        side: Side,
        choose_command: impl FnMut(&Request<G::Observation>) -> Option<G::Command>,
    ) {
        if let Some(batch) = self.match_loop.observe(side) {
            batch.respond_with(choose_command);
        }
    }

    /// Answers the request of `agent`, replacing any earlier command for this tick. It searches the
    /// requests, so [`respond`](Self::respond) is faster for many agents.
    pub fn submit(
        &mut self,
        side: Side,
        agent: u32,
        command: impl Into<G::Command>,
    ) -> Result<(), NoPendingRequest> {
        let error = NoPendingRequest { agent, tick: self.tick_count() };
        self.match_loop.observe(side).ok_or(error)?.submit(agent, command.into())
    }

    /// Lets the brains answer the unanswered requests, plays one tick, and returns the
    /// [`outcome`](Self::outcome). It does nothing once the match has ended.
    pub fn step(&mut self) -> Option<Outcome> {
        if self.outcome().is_none() {
            block_on(self.match_loop.tick());
            self.recording.record(&self.match_loop);
            self.log.record(&self.match_loop);
            self.match_loop.prepare_requests();
        }
        self.outcome()
    }

    /// Lets the brains play any remaining ticks, and returns the report and the replay.
    pub fn finish(mut self) -> Match {
        while self.step().is_none() {}
        Match::new(self.recording, &self.log)
    }
}
