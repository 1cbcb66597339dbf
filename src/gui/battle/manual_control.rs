//! A person who chooses an agent's actions in place of its brain.

use bevy::prelude::*;

use super::playback::{Playback, ShownBoard};
use super::{ActiveMatch, MatchReplaced, MatchRequest, PlaybackCommand, init_battle_resource};
use crate::engine::ObjectId;
use crate::gui::context::UiContext;
use crate::render::Presentation;

/// Takes over the agent, or hands it back if it is controlled already.
#[derive(Event)]
pub struct ToggleManualControl(pub ObjectId);

#[derive(Resource, Default)]
pub struct ManualControl {
    agent: Option<ObjectId>,
    /// The next tick for which the person chooses.
    tick: u32,
}

impl ManualControl {
    pub fn agent(&self) -> Option<ObjectId> {
        self.agent
    }

    /// The playback stops before this tick.
    pub fn tick_limit(&self) -> u32 {
        self.agent.map_or(u32::MAX, |_| self.tick)
    }

    /// The agent for whose action the playback waits, when `tick_count` ticks are on screen.
    pub fn find_awaited_agent(&self, tick_count: u32, playback: &Playback) -> Option<ObjectId> {
        self.agent.filter(|_| tick_count == self.tick && playback.position() >= self.tick.into())
    }
}

pub fn plugin(app: &mut App) {
    init_battle_resource::<ManualControl>(app);
    app.add_observer(toggle_control).add_observer(
        |event: On<MatchReplaced>, mut control: ResMut<ManualControl>| {
            control.tick = event.position as u32 + u32::from(event.request.is_none());
            control.agent.take_if(|_| event.request == Some(MatchRequest::SwapSides));
        },
    );
}

fn toggle_control(
    event: On<ToggleManualControl>,
    mut control: ResMut<ManualControl>,
    playback: Res<Playback>,
    mut commands: Commands,
) {
    control.agent = (control.agent != Some(event.0)).then_some(event.0);
    control.tick = playback.position().ceil() as u32;
    commands.trigger(PlaybackCommand::Play);
}

pub fn skip_turn_without_options<G: Presentation>(
    mut control: ResMut<ManualControl>,
    (active_match, shown_board): (Res<ActiveMatch<G>>, Res<ShownBoard<G>>),
    (playback, egui): (Res<Playback>, Res<UiContext>),
) {
    let (recording, cursor) = (&active_match.lock_output().recording, shown_board.cursor());
    if let Some(agent) = control.find_awaited_agent(cursor.tick_count, &playback)
        && !playback.is_at_end(recording)
        && G::list_action_options(&recording.resolved, &cursor.board, agent).is_empty()
    {
        control.tick += 1;
        egui.request_repaint();
    }
}
