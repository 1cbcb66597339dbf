//! The winner dialog, and the window's title.

use bevy::prelude::{App, DetectChangesMut, Event, On, OnExit, Res, ResMut, Resource};
use egui::{Align, Grid, Key, Layout, RichText, Ui};

use super::playback::SeekTarget;
use super::share::{self, ShareDialog};
use super::{BattleView, MatchReplaced, MatchRequest, PlaybackCommand, init_battle_resource};
use crate::common::text;
use crate::engine::Side;
use crate::gui::context::AppContext;
use crate::gui::navigation::{Navigate, Screen, WindowTitle};
use crate::gui::notification::Notification;
use crate::gui::{theme, widgets};
use crate::render::{OutcomeText, Presentation, Sprite};
use crate::replay::{Recording, Report};

/// Jumps to the end, and opens the dialog again.
#[derive(Event)]
pub struct ShowResult;

#[derive(Resource, Default)]
pub struct ResultDialog {
    /// Whether the user has closed it since the playback reached the end.
    is_dismissed: bool,
}

pub fn plugin(app: &mut App) {
    init_battle_resource::<ResultDialog>(app);
    app.add_observer(|_: On<MatchReplaced>, mut dialog: ResMut<ResultDialog>| {
        dialog.is_dismissed = false
    })
    .add_observer(|_: On<ShowResult>, mut dialog: ResMut<ResultDialog>, mut context: AppContext| {
        dialog.is_dismissed = false;
        context.trigger(PlaybackCommand::Seek(SeekTarget::Tick(u32::MAX)));
    })
    .add_systems(OnExit(Screen::Battle), |mut title: ResMut<WindowTitle>| title.0 = None);
}

pub fn update_window_title<G: Presentation>(mut title: ResMut<WindowTitle>, battle: BattleView<G>) {
    let recording = &battle.lock_output().recording;
    let [first, second] =
        recording.setup.teams.each_ref().map(|team| text::escape_controls(&team.name));
    let outcome =
        battle.playback.is_at_end(recording).then(|| recording.describe_outcome()).flatten();
    title.set_if_neq(WindowTitle(Some(
        outcome.map_or(format!("{first} against {second}"), |it| it.headline),
    )));
}

pub fn show_dialog<G: Presentation>(
    mut dialog: ResMut<ResultDialog>,
    (battle, share_dialog): (BattleView<G>, Res<ShareDialog>),
    mut context: AppContext,
) {
    let recording = &battle.lock_output().recording;
    let is_at_end = battle.playback.is_at_end(recording);
    dialog.is_dismissed &= is_at_end;
    let is_covered = share_dialog.is_open() || battle.active_match.has_pending_match();
    if !is_at_end || dialog.is_dismissed || is_covered || battle.options.is_lesson {
        return;
    }
    let (Some(outcome_text), Some(report)) = (recording.describe_outcome(), recording.report())
    else {
        return;
    };
    let egui = egui::Context::clone(&context.egui);
    dialog.is_dismissed = widgets::show_modal(&egui, "result", 480.0, |ui| {
        ui.horizontal(|ui| show_headline(ui, recording, &outcome_text));
        ui.separator();
        // In a short window the statistics scroll, and the buttons stay in view.
        let max_height = egui.content_rect().height() - 230.0;
        let scroll_area =
            egui::ScrollArea::vertical().min_scrolled_height(max_height).max_height(max_height);
        scroll_area.auto_shrink([false, true]).show(ui, |ui| show_statistics::<G>(ui, &report));
        ui.label(RichText::new(format!("hash {}", report.hash)).small().weak());
        ui.separator();
        let is_closed =
            ui.horizontal(|ui| show_buttons(ui, &mut context, recording.has_sources())).inner;
        ui.horizontal(|ui| share::show_buttons(ui, &mut context, &battle.playback, recording));
        is_closed || ui.input(|input| input.key_pressed(Key::ArrowLeft))
    });
}

fn show_headline<G: Presentation>(ui: &mut Ui, recording: &Recording<G>, text: &OutcomeText) {
    let (icons, colour) = match recording.summary.outcome.and_then(|outcome| outcome.winner) {
        Some(side) => (
            [G::banner_sprite(side), Sprite::from_name("icon_trophy")],
            theme::to_color32(G::SIDE_COLOURS[side]),
        ),
        None => (Side::BOTH.map(G::banner_sprite), theme::ACCENT),
    };
    for sprite in icons {
        ui.add(widgets::load_icon(ui.ctx(), sprite, 56.0));
    }
    ui.vertical(|ui| {
        ui.label(RichText::new(&text.headline).size(27.0).color(colour));
        ui.label(&text.reason);
    });
}

fn show_statistics<G: Presentation>(ui: &mut Ui, report: &Report) {
    let grid = Grid::new("statistics").striped(true).min_col_width(150.0).min_row_height(17.0);
    grid.spacing([10.0, 2.0]).show(ui, |ui| {
        ui.weak(format!("after {}, seed {}", G::format_time(report.ticks), report.seed));
        for side in Side::BOTH {
            ui.colored_label(theme::to_color32(G::SIDE_COLOURS[side]), G::SIDE_TITLES[side]);
        }
        ui.end_row();
        for (name, values) in report.list_table_rows() {
            ui.weak(name);
            for value in values {
                ui.label(text::truncate(value, 24));
            }
            ui.end_row();
        }
    });
}

/// Returns whether the dialog was closed.
fn show_buttons(ui: &mut Ui, context: &mut AppContext, has_sources: bool) -> bool {
    let requests = [
        (
            widgets::create_primary_button("Rematch"),
            "The same teams with a new seed",
            MatchRequest::Rematch,
        ),
        (
            egui::Button::new("Swap sides"),
            "The same seed, with the teams on each other's sides",
            MatchRequest::SwapSides,
        ),
    ];
    for (button, tooltip, request) in requests {
        if ui.add_enabled(has_sources, button).on_hover_text(tooltip).clicked() {
            context.trigger(request);
        }
    }
    if ui.button("Back to setup").clicked() {
        context.trigger(Notification::Dismiss);
        context.trigger(Navigate::Back);
    }
    let close_button =
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.button("Study it"));
    close_button.inner.on_hover_text("Close this, and look back through the match").clicked()
}
