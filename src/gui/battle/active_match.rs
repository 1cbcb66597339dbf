//! The match on screen, and replacing it: restarting, resuming, and following a changed file.

use std::sync::MutexGuard;

use bevy::prelude::*;

use super::playback::{Playback, ShownBoard};
use super::{BrainSources, POLL_INTERVAL};
use crate::engine::ObjectId;
use crate::gui::context::AppContext;
use crate::gui::notification::Notification;
use crate::render::Presentation;
use crate::replay::{Recording, Runner, RunnerOutput};
use crate::session::{Setup, generate_seed};

/// Each plays with the editor's brains.
#[derive(Event, Clone, Copy, PartialEq)]
pub enum MatchRequest {
    /// From the start, with the same seed.
    Restart,
    /// From the tick on screen.
    Resume,
    /// From the start, with a new seed.
    Rematch,
    SwapSides,
    /// From the start to the position on screen, since a file has changed.
    Reload,
}

/// A person's command for an agent, in the tick after the one on screen.
#[derive(Event)]
pub struct SubmitCommand<G: Presentation>(pub ObjectId, pub G::Command);

#[derive(Event, Clone, Copy)]
pub struct MatchReplaced {
    /// Where the playback of the new match begins, in ticks.
    pub position: f64,
    /// `None` for a [`SubmitCommand`].
    pub request: Option<MatchRequest>,
}

#[derive(Resource)]
pub struct ActiveMatch<G: Presentation> {
    runner: Runner<G>,
    /// It replaces `runner` once it has reached its position. If it cannot start, nothing changes.
    pending: Option<(Runner<G>, MatchReplaced)>,
    is_replay_unchecked: bool,
}

impl<G: Presentation> ActiveMatch<G> {
    pub fn start(setup: Setup<G>) -> Self {
        Self { runner: Runner::start(setup), pending: None, is_replay_unchecked: false }
    }

    pub fn from_recording(recording: Recording<G>) -> Self {
        Self { runner: Runner::from_recording(recording), pending: None, is_replay_unchecked: true }
    }

    pub fn lock_output(&self) -> MutexGuard<'_, RunnerOutput<G>> {
        self.runner.lock_output()
    }

    pub fn run_until(&self, tick_count: u32) {
        self.runner.run_until(tick_count);
    }

    pub fn has_pending_match(&self) -> bool {
        self.pending.is_some()
    }

    fn start_pending_match(&mut self, setup: Setup<G>, replacement: MatchReplaced) {
        let runner = Runner::start(setup);
        runner.run_until(replacement.position as u32 + 1);
        self.pending = Some((runner, replacement));
    }
}

pub fn game_plugin<G: Presentation>(app: &mut App) {
    let is_active = resource_exists::<ActiveMatch<G>>;
    app.add_observer(handle_request::<G>.run_if(is_active)).add_observer(submit_command::<G>);
}

fn handle_request<G: Presentation>(
    event: On<MatchRequest>,
    mut active_match: ResMut<ActiveMatch<G>>,
    (brain_sources, playback, shown_board): (Res<BrainSources>, Res<Playback>, Res<ShownBoard<G>>),
    mut context: AppContext,
) {
    let request = *event;
    if request != MatchRequest::Reload {
        context.trigger(Notification::Dismiss);
    }
    let Some(teams) = context.ok_or_report(brain_sources.load_teams::<G>(&context.storage)) else {
        return;
    };
    let (setup, tick) = (active_match.lock_output().recording.setup.clone(), shown_board.tick());
    let restart = |seed, teams| Setup::new(setup.scenario.clone(), seed, teams);
    let (setup, position) = match request {
        // A branch loads the original brains too, which at tick 0 may be why the match did not start.
        MatchRequest::Resume if tick > 0 => (setup.branch(tick, &teams), tick.into()),
        MatchRequest::Resume | MatchRequest::Restart => (restart(setup.seed, teams), 0.0),
        MatchRequest::Rematch => (restart(generate_seed(), teams), 0.0),
        MatchRequest::Reload => (restart(setup.seed, teams), playback.position()),
        MatchRequest::SwapSides => {
            let [first, second] = teams;
            (restart(setup.seed, [second, first]), 0.0)
        }
    };
    active_match.start_pending_match(setup, MatchReplaced { position, request: Some(request) });
}

fn submit_command<G: Presentation>(
    event: On<SubmitCommand<G>>,
    mut active_match: ResMut<ActiveMatch<G>>,
    shown_board: Res<ShownBoard<G>>,
) {
    let tick = shown_board.cursor().tick_count;
    let mut setup = active_match.lock_output().recording.setup.to_truncated(tick);
    setup.history.inputs.insert(tick, event.0, event.1.clone());
    active_match.start_pending_match(setup, MatchReplaced { position: tick.into(), request: None });
}

pub fn adopt_pending_match<G: Presentation>(
    mut active_match: ResMut<ActiveMatch<G>>,
    mut context: AppContext,
) {
    let is_ready = |(runner, replacement): &mut (Runner<G>, MatchReplaced)| {
        context.egui.wake_after(POLL_INTERVAL);
        let output = runner.lock_output();
        let has_ended = output.load_errors.is_some() || output.recording.summary.outcome.is_some();
        has_ended || output.recording.tick_count() > replacement.position as u32
    };
    let Some((runner, replacement)) = active_match.pending.take_if(is_ready) else { return };
    let load_errors = runner.lock_output().load_errors.clone();
    match load_errors {
        Some(diagnostics) => context.trigger(Notification::Error(diagnostics)),
        None => {
            active_match.runner = runner;
            context.trigger(replacement);
        }
    }
}

/// Warns once if a replay can only be watched. For one from another version of the rules, that is
/// known only when it has been simulated again.
pub fn report_replay_check<G: Presentation>(
    mut active_match: ResMut<ActiveMatch<G>>,
    mut context: AppContext,
) {
    let ActiveMatch { runner, is_replay_unchecked, .. } = &mut *active_match;
    let recording = &runner.lock_output().recording;
    if recording.needs_rules_check() {
        context.egui.wake_after(POLL_INTERVAL);
    } else if std::mem::take(is_replay_unchecked)
        && let Some(reason) = recording.describe_watch_only_reason()
    {
        context.notify(format!(
            "This replay {reason}. It can be watched, but not verified or resumed."
        ));
    }
}
