//! The bottom bar: the timeline, the playback buttons, the workshop's tabs, and their keys.

use bevy::prelude::{Res, ResMut};
use egui::{Align, Button, ComboBox, Key, Layout, Panel, Rect, RichText, Sense, Ui, pos2, vec2};

use super::board::FitBoard;
use super::playback::{Playback, SPEEDS, SeekTarget};
use super::result_dialog::ShowResult;
use super::selection::SelectionCommand;
use super::share::{self, OpenDialog};
use super::workshop::{Tab, TabCommand, Workshop};
use super::{BattleView, PlaybackCommand};
use crate::engine::Side;
use crate::gui::context::AppContext;
use crate::gui::input::{is_shortcut_pressed, show_shortcut_button};
use crate::gui::navigation::Navigate;
use crate::gui::notification::Notification;
use crate::gui::schedule::RootUi;
use crate::gui::theme;
use crate::render::Presentation;
use crate::replay::Recording;

const JUMP_KEYS: [Key; 8] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8];
/// From right to left.
const TAB_KEYS: [(Tab, Key); 4] =
    [(Tab::Faults, Key::X), (Tab::Charts, Key::C), (Tab::Editor, Key::E), (Tab::Inspector, Key::I)];

pub fn show_controls<G: Presentation>(
    mut root: ResMut<RootUi>,
    (battle, workshop): (BattleView<G>, Res<Workshop>),
    mut context: AppContext,
) {
    let (recording, context) = (&battle.lock_output().recording, &mut context);
    Panel::bottom("controls").frame(theme::panel_frame()).show(&mut root, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        if ui.available_width() < 1000.0 {
            ui.spacing_mut().button_padding.x = 6.0;
        }
        ui.horizontal(|ui| {
            let label = RichText::new(format!("{} {}", G::TICK_NOUN, battle.tick())).monospace();
            ui.add_sized([78.0, 20.0], egui::Label::new(label));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                // It keeps its space while hidden, so that the timeline does not change under a drag.
                let has_result = battle.playback.has_reached_end(recording);
                if !battle.options.is_lesson
                    && ui.add_visible(has_result, Button::new("Result")).clicked()
                {
                    context.trigger(ShowResult);
                }
                show_timeline(ui, context, &battle.playback, recording);
            });
        });
        ui.horizontal(|ui| {
            if ui.button(if battle.options.is_lesson { "Lessons" } else { "Back" }).clicked() {
                context.trigger(Notification::Dismiss);
                context.trigger(Navigate::Back);
            }
            ui.separator();
            show_playback_buttons(ui, context, &battle.playback, recording);
            ui.separator();
            show_jump_buttons::<G>(ui, context);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let mut fault_groups = recording.summary.faults.iter().flatten();
                show_tabs(
                    ui,
                    context,
                    &workshop,
                    fault_groups.any(|group| group.tick <= battle.tick()),
                );
                ui.separator();
                ui.menu_button("More", |ui| show_more_menu(ui, context, &battle, recording));
            });
        });
    });
    handle_keys(context, &battle);
}

/// The keys that have no button.
fn handle_keys<G: Presentation>(context: &mut AppContext, battle: &BattleView<G>) {
    let egui = egui::Context::clone(&context.egui);
    let (speed_index, selection) = (battle.playback.speed_index(), &battle.selection);
    let next_fog_side = selection
        .fog_side()
        .map_or(Some(Side::First), |side| (side == Side::First).then_some(Side::Second));
    for key in [Key::ArrowUp, Key::ArrowDown, Key::V, Key::F, Key::Escape, Key::F1] {
        match key {
            _ if !is_shortcut_pressed(&egui, key) => {}
            Key::ArrowUp => context.trigger(PlaybackCommand::SetSpeed(speed_index + 1)),
            Key::ArrowDown => {
                context.trigger(PlaybackCommand::SetSpeed(speed_index.saturating_sub(1)))
            }
            Key::V if G::HAS_FOG => context.trigger(SelectionCommand::SetFogSide(next_fog_side)),
            Key::F => context.trigger(SelectionCommand::SetFollowing(!selection.is_following())),
            Key::Escape => context.trigger(SelectionCommand::Clear),
            Key::F1 => context.trigger(OpenDialog::Keys),
            _ => {}
        }
    }
}

/// Until the end has been watched, the timeline spans the longest that the match could last.
fn show_timeline<G: Presentation>(
    ui: &mut Ui,
    context: &mut AppContext,
    playback: &Playback,
    recording: &Recording<G>,
) {
    let (area, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::CLICK | Sense::DRAG);
    let length = match playback.has_reached_end(recording) {
        true => recording.tick_count(),
        false => G::max_ticks(&recording.resolved),
    };
    // The scale must not change under a drag that reaches the end.
    let length = ui.data_mut(|data| {
        let stored_length = data.get_temp_mut_or(response.id, length);
        *stored_length = if response.dragged() { *stored_length } else { length };
        *stored_length
    });
    let track = area.shrink2(vec2(8.0, 6.0));
    let to_x = |position: f64| {
        track.left() + track.width() * (position / f64::from(length)).min(1.0) as f32
    };
    if let Some(pointer) = response.interact_pointer_pos() {
        let fraction = ((pointer.x - track.left()) / track.width()).clamp(0.0, 1.0);
        context.trigger(PlaybackCommand::Seek(SeekTarget::Tick(
            (fraction * length as f32).round() as u32,
        )));
    }
    let (painter, y) = (ui.painter(), track.center().y);
    painter.rect_filled(track, 4, theme::BACKGROUND);
    painter.rect_filled(track.with_max_x(to_x(playback.max_position())), 4, theme::BORDER);
    painter.rect_filled(
        track.with_max_x(to_x(playback.position())),
        4,
        theme::ACCENT.gamma_multiply(0.75),
    );
    for edit in &recording.setup.history.edits {
        painter.vline(to_x(edit.tick.into()), area.y_range(), (2.0, theme::SUCCESS));
    }
    let fault_ticks = recording.summary.faults.iter().flatten().map(|group| f64::from(group.tick));
    for tick in fault_ticks.filter(|tick| *tick <= playback.max_position()) {
        painter.rect_filled(
            Rect::from_center_size(pos2(to_x(tick), y), vec2(3.0, 14.0)),
            1,
            theme::ERROR,
        );
    }
    painter.circle(
        pos2(to_x(playback.position()), y),
        7.5,
        theme::ACCENT,
        (1.5, theme::BACKGROUND),
    );
}

fn show_playback_buttons<G: Presentation>(
    ui: &mut Ui,
    context: &mut AppContext,
    playback: &Playback,
    recording: &Recording<G>,
) {
    let (tick, seek) =
        (playback.position() as u32, |tick| PlaybackCommand::Seek(SeekTarget::Tick(tick)));
    let (play_label, play_command) = match (playback.is_at_end(recording), playback.is_paused()) {
        (true, _) => ("Play", PlaybackCommand::PlayFromStart),
        (_, true) if playback.is_seeking() => ("Play", PlaybackCommand::Pause),
        (_, true) => ("Play", PlaybackCommand::Play),
        (_, false) => ("Pause", PlaybackCommand::Pause),
    };
    let buttons = [
        (Button::new("⏮"), Key::Home, "To the start", seek(0)),
        (Button::new("⏴"), Key::ArrowLeft, "One step back", seek(tick.saturating_sub(1))),
        (
            Button::new(play_label).min_size(vec2(58.0, 0.0)),
            Key::Space,
            "Play or pause",
            play_command,
        ),
        (Button::new("⏵"), Key::ArrowRight, "One step forward", seek(tick + 1)),
        (Button::new("⏭"), Key::End, "To the end", seek(u32::MAX)),
    ];
    for (button, key, tooltip, command) in buttons {
        if show_shortcut_button(ui, button, key, tooltip) {
            context.trigger(command);
        }
    }
    let mut speed_index = playback.speed_index();
    let menu = ComboBox::from_id_salt("speed").width(62.0);
    let response = menu.show_index(ui, &mut speed_index, SPEEDS.len(), |index| SPEEDS[index].1);
    if response.on_hover_text("Speed (Up, Down)").changed() {
        context.trigger(PlaybackCommand::SetSpeed(speed_index));
    }
}

fn show_jump_buttons<G: Presentation>(ui: &mut Ui, context: &mut AppContext) {
    ui.weak("Next");
    let categories = G::EVENT_CATEGORIES.iter().enumerate();
    let targets = categories.map(|(index, category)| (category.name, SeekTarget::NextEvent(index)));
    for ((name, target), key) in targets.chain([("fault", SeekTarget::NextFault)]).zip(JUMP_KEYS) {
        if show_shortcut_button(ui, Button::new(name), key, &format!("Jump to the next {name}")) {
            context.trigger(PlaybackCommand::Seek(target));
        }
    }
}

fn show_tabs(ui: &mut Ui, context: &mut AppContext, workshop: &Workshop, has_faults: bool) {
    for (tab, key) in TAB_KEYS {
        let (label, is_open) = (RichText::new(tab.to_string()), workshop.tab() == Some(tab));
        let label = if tab == Tab::Faults && has_faults && !is_open {
            label.color(theme::ERROR)
        } else {
            label
        };
        if show_shortcut_button(ui, Button::new(label).selected(is_open), key, "Show or hide") {
            context.trigger(TabCommand::Toggle(tab));
        }
    }
}

fn show_more_menu<G: Presentation>(
    ui: &mut Ui,
    context: &mut AppContext,
    battle: &BattleView<G>,
    recording: &Recording<G>,
) {
    share::show_buttons(ui, context, &battle.playback, recording);
    ui.separator();
    for side in [None, Some(Side::First), Some(Side::Second)].into_iter().filter(|_| G::HAS_FOG) {
        let label = side.map_or("See everything".into(), |side| {
            format!("See as the {} do", G::SIDE_TITLES[side])
        });
        if ui.radio(battle.selection.fog_side() == side, label).clicked() {
            context.trigger(SelectionCommand::SetFogSide(side));
        }
    }
    if ui.button("Fit the board").clicked() {
        context.trigger(SelectionCommand::SetFollowing(false));
        context.trigger(FitBoard);
    }
    if ui.button("Keys").clicked() {
        context.trigger(OpenDialog::Keys);
    }
}
