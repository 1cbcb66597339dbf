//! The faults so far: the latest over the board, and all of them in a list.

use egui::{CursorIcon, RichText, ScrollArea, Sense, Ui};

use super::editor::OpenFault;
use super::playback::SeekTarget;
use super::selection::SelectionCommand;
use super::workshop::{Tab, WorkshopPanel};
use super::{BattleView, PlaybackCommand};
use crate::common::{Diagnostic, text};
use crate::engine::Side;
use crate::gui::context::AppContext;
use crate::gui::{theme, widgets};
use crate::render::Presentation;
use crate::replay::Recording;

/// How long a fault stays over the board, in seconds of game time.
const OVERLAY_SECONDS: f32 = 5.0;
const MAX_OVERLAY_COUNT: usize = 2;

/// Shows `diagnostic`, and returns whether it was clicked.
pub fn show_diagnostic_link(ui: &mut Ui, diagnostic: &Diagnostic) -> bool {
    let response = widgets::show_diagnostic(ui, diagnostic);
    ui.interact(response.rect, response.id.with("link"), Sense::click())
        .on_hover_cursor(CursorIcon::PointingHand)
        .on_hover_text("Open this line")
        .clicked()
}

pub fn show_recent_faults<G: Presentation>(
    ui: &mut Ui,
    context: &mut AppContext,
    recording: &Recording<G>,
    tick: u32,
) {
    let occurrences = &recording.summary.fault_occurrences;
    let min_tick = tick.saturating_sub((OVERLAY_SECONDS * G::TICKS_PER_SECOND) as u32);
    let past = occurrences.range(..occurrences.partition_point(|fault| fault.tick <= tick));
    let mut keys = Vec::new();
    for fault in past.rev().take_while(|fault| fault.tick >= min_tick) {
        let key = (fault.agent.side, fault.group_index);
        if keys.len() < MAX_OVERLAY_COUNT && !keys.contains(&key) {
            keys.push(key);
        }
    }
    // In a stable order, so that one can be clicked while others arrive.
    keys.sort();
    for group in keys.into_iter().map(|(side, index)| &recording.summary.faults[side][index]) {
        if theme::overlay_frame().show(ui, |ui| show_diagnostic_link(ui, &group.diagnostic)).inner {
            context.trigger(OpenFault(group.clone()));
        }
    }
}

pub fn show_faults<G: Presentation>(
    mut panel: WorkshopPanel,
    battle: BattleView<G>,
    mut context: AppContext,
) {
    panel.show(Tab::Faults, |ui| {
        let (recording, max_tick) =
            (&battle.lock_output().recording, battle.playback.max_position() as u32);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for side in Side::BOTH {
                show_side_faults(ui, &mut context, recording, side, max_tick);
            }
        });
    });
}

/// Lists the faults of `side` up to `max_tick`.
fn show_side_faults<G: Presentation>(
    ui: &mut Ui,
    context: &mut AppContext,
    recording: &Recording<G>,
    side: Side,
    max_tick: u32,
) {
    let (groups, occurrences) =
        (&recording.summary.faults[side], &recording.summary.fault_occurrences);
    ui.label(
        RichText::new(G::SIDE_TITLES[side])
            .heading()
            .color(theme::to_color32(G::SIDE_COLOURS[side])),
    );
    let mut counts: Vec<u32> = groups.iter().map(|group| group.count).collect();
    let unwatched = occurrences.iter().rev().take_while(|fault| fault.tick > max_tick);
    for fault in unwatched.filter(|fault| fault.agent.side == side) {
        counts[fault.group_index] = counts[fault.group_index].saturating_sub(1);
    }
    let mut groups =
        groups.iter().zip(counts).filter(|(group, _)| group.tick <= max_tick).peekable();
    if groups.peek().is_none() {
        ui.weak("No faults so far.");
    }
    for (group, count) in groups {
        if show_diagnostic_link(ui, &group.diagnostic) {
            context.trigger(OpenFault(group.clone()));
        }
        let (count, agent) =
            (text::pluralize(count, "time"), G::format_agent_name(group.agent, group.role));
        let label = format!("{count}, first {agent} at {} {}", G::TICK_NOUN, group.tick);
        if ui.small_button(label).on_hover_text("Go there").clicked() {
            context.trigger(PlaybackCommand::Seek(SeekTarget::Tick(group.tick)));
            context.trigger(SelectionCommand::Select(group.agent));
        }
        ui.separator();
    }
}
