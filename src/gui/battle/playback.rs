//! The screen's position in the recording, and how it advances.

use bevy::prelude::*;

use super::manual_control::ManualControl;
use super::selection::SelectionCommand;
use super::{ActiveMatch, MatchReplaced, MatchRequest, POLL_INTERVAL, init_battle_resource};
use crate::engine::ObjectId;
use crate::gui::context::AppContext;
use crate::render::Presentation;
use crate::replay::{Cursor, Recording};

/// Each multiple of the normal speed, and its label.
pub const SPEEDS: [(f64, &str); 8] = [
    (0.25, "¼×"),
    (0.5, "½×"),
    (1.0, "1×"),
    (2.0, "2×"),
    (4.0, "4×"),
    (8.0, "8×"),
    (16.0, "16×"),
    (f64::INFINITY, "Max"),
];
const NORMAL_SPEED_INDEX: usize = 2;

/// Where to jump to, once the match has been simulated that far.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SeekTarget {
    Tick(u32),
    /// With an index into the game's event categories.
    NextEvent(usize),
    NextFault,
}

#[derive(Event, Clone, Copy)]
pub enum PlaybackCommand {
    Play,
    PlayFromStart,
    Pause,
    Seek(SeekTarget),
    /// With an index into [`SPEEDS`].
    SetSpeed(usize),
}

#[derive(Resource)]
pub struct Playback {
    position: f64,
    max_position: f64,
    speed_index: usize,
    is_paused: bool,
    seek_target: Option<SeekTarget>,
    has_seek_failed: bool,
    /// Whether the position is where the last [`SeekTarget::NextFault`] stopped.
    is_at_fault: bool,
}

impl Default for Playback {
    fn default() -> Self {
        let (position, max_position, is_paused, seek_target, has_seek_failed, is_at_fault) =
            default();
        let speed_index = NORMAL_SPEED_INDEX;
        Self {
            position,
            max_position,
            speed_index,
            is_paused,
            seek_target,
            has_seek_failed,
            is_at_fault,
        }
    }
}

/// The board at the playback's position.
#[derive(Resource)]
pub struct ShownBoard<G: Presentation>(Cursor<G>);

impl<G: Presentation> ShownBoard<G> {
    pub fn new(recording: &Recording<G>) -> Self {
        Self(recording.initial_cursor())
    }

    pub fn cursor(&self) -> &Cursor<G> {
        &self.0
    }

    /// The last tick that has been applied.
    pub fn tick(&self) -> u32 {
        self.0.tick_count.saturating_sub(1)
    }
}

pub fn plugin(app: &mut App) {
    init_battle_resource::<Playback>(app);
    app.add_observer(handle_command).add_observer(
        |event: On<MatchReplaced>, mut playback: ResMut<Playback>| {
            let is_paused = playback.is_paused && event.request == Some(MatchRequest::Reload);
            let (position, speed_index) = (event.position, playback.speed_index);
            *playback =
                Playback { position, max_position: position, speed_index, is_paused, ..default() };
        },
    );
}

pub fn game_plugin<G: Presentation>(app: &mut App) {
    app.add_observer(
        |_: On<MatchReplaced>, active_match: If<Res<ActiveMatch<G>>>, mut commands: Commands| {
            commands.insert_resource(ShownBoard::new(&active_match.lock_output().recording));
        },
    );
}

fn handle_command(command: On<PlaybackCommand>, mut playback: ResMut<Playback>) {
    match *command {
        PlaybackCommand::Play => playback.is_paused = false,
        PlaybackCommand::PlayFromStart => (playback.position, playback.is_paused) = (0.0, false),
        PlaybackCommand::Pause => (playback.is_paused, playback.seek_target) = (true, None),
        PlaybackCommand::Seek(target) => {
            (playback.is_paused, playback.seek_target) = (true, Some(target));
            playback.has_seek_failed = false;
        }
        PlaybackCommand::SetSpeed(index) => playback.speed_index = index.min(SPEEDS.len() - 1),
    }
}

pub fn advance_playback<G: Presentation>(
    (mut playback, mut shown_board): (ResMut<Playback>, ResMut<ShownBoard<G>>),
    (active_match, manual_control): (Res<ActiveMatch<G>>, Res<ManualControl>),
    mut context: AppContext,
) {
    if active_match.has_pending_match() {
        return;
    }
    let output = active_match.lock_output();
    let (recording, max_ticks) = (&output.recording, manual_control.tick_limit());
    let seconds = context.egui.input(|input| input.stable_dt).clamp(1e-4, 0.25);
    if let Some(agent) = playback.advance(recording, max_ticks, seconds) {
        context.trigger(SelectionCommand::Select(agent));
    }
    recording.seek(&mut shown_board.0, (playback.position as u32 + 1).min(max_ticks));
    active_match.run_until(playback.compute_horizon(G::TICKS_PER_SECOND));
    let is_waiting_for_user =
        manual_control.find_awaited_agent(shown_board.0.tick_count, &playback).is_some();
    if output.load_errors.is_some() || playback.is_at_end(recording) || is_waiting_for_user {
        return;
    }
    if recording.tick_count() == 0 || playback.is_seeking() {
        context.egui.wake_after(POLL_INTERVAL);
    } else if !playback.is_paused {
        context.egui.request_repaint();
    }
}

impl Playback {
    /// In ticks. Tick 7 is on screen from 7.0 up to 8.0.
    pub fn position(&self) -> f64 {
        self.position
    }

    /// The largest position so far. No panel may reveal anything beyond it.
    pub fn max_position(&self) -> f64 {
        self.max_position
    }

    /// An index into [`SPEEDS`].
    pub fn speed_index(&self) -> usize {
        self.speed_index
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub fn is_seeking(&self) -> bool {
        self.seek_target.is_some()
    }

    /// Whether the last seek found no such event or fault.
    pub fn has_seek_failed(&self) -> bool {
        self.has_seek_failed
    }

    pub fn is_at_end<G: Presentation>(&self, recording: &Recording<G>) -> bool {
        recording.summary.outcome.is_some() && self.position >= recording.tick_count().into()
    }

    pub fn has_reached_end<G: Presentation>(&self, recording: &Recording<G>) -> bool {
        recording.summary.outcome.is_some() && self.max_position >= recording.tick_count().into()
    }

    /// How many ticks to simulate: only a little ahead, so that a paused battle soon goes idle.
    fn compute_horizon(&self, ticks_per_second: f32) -> u32 {
        const SECONDS_AHEAD: f64 = 2.0;
        let speed = if self.is_paused { 1.0 } else { SPEEDS[self.speed_index].0 };
        match self.seek_target {
            Some(SeekTarget::Tick(tick)) => tick.saturating_add(1),
            Some(_) => u32::MAX,
            None => {
                (self.position + 2.0 + SECONDS_AHEAD * speed * f64::from(ticks_per_second)) as u32
            }
        }
    }

    /// Advances by `seconds`, up to `max_ticks`. Returns the agent of a fault that it has sought.
    fn advance<G: Presentation>(
        &mut self,
        recording: &Recording<G>,
        max_ticks: u32,
        seconds: f32,
    ) -> Option<ObjectId> {
        let tick_count = recording.tick_count().min(max_ticks);
        let is_complete = recording.summary.outcome.is_some() || tick_count == max_ticks;
        let mut fault = None;
        if let Some(target) = self.seek_target {
            let target_tick = match target {
                SeekTarget::Tick(tick) => (tick < tick_count || is_complete).then_some(tick),
                SeekTarget::NextEvent(category) => {
                    recording.find_next_event(category, self.position as u32)
                }
                SeekTarget::NextFault => {
                    fault = self.find_next_fault(recording);
                    fault.map(|(tick, _)| tick)
                }
            };
            if let Some(tick) = target_tick {
                (self.position, self.is_at_fault) = (tick.into(), fault.is_some());
            }
            if target_tick.is_some() || is_complete {
                (self.seek_target, self.has_seek_failed) = (None, target_tick.is_none());
            }
        } else if !self.is_paused {
            self.position += SPEEDS[self.speed_index].0 * f64::from(G::TICKS_PER_SECOND * seconds);
            (self.has_seek_failed, self.is_at_fault) = (false, false);
        }
        self.position = self.position.min(tick_count.into());
        self.max_position = self.max_position.max(self.position);
        fault.map(|(_, agent)| agent)
    }

    /// No position is before tick 0, so a fault in that tick is also the next one from there.
    fn find_next_fault<G: Presentation>(
        &self,
        recording: &Recording<G>,
    ) -> Option<(u32, ObjectId)> {
        let tick = self.position as u32;
        let mut groups = recording.summary.faults.iter().flatten();
        match groups.find(|group| group.tick == 0).filter(|_| tick == 0 && !self.is_at_fault) {
            Some(group) => Some((0, group.agent)),
            None => recording.find_next_fault(tick).map(|fault| (fault.tick, fault.agent)),
        }
    }
}
