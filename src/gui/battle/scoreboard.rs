//! The top bar: each side's counts, the time left, and who is ahead.

use bevy::prelude::ResMut;
use egui::{Align, Align2, FontId, Layout, Panel, Rect, RichText, Sense, Ui, UiBuilder, vec2};

use super::BattleView;
use super::selection::SelectionCommand;
use crate::engine::{ObjectId, Side};
use crate::gui::context::AppContext;
use crate::gui::schedule::RootUi;
use crate::gui::{theme, widgets};
use crate::render::Presentation;
use crate::replay::Recording;

const HEIGHT: f32 = 44.0;
const CLOCK_WIDTH: f32 = 150.0;

pub fn show_scoreboard<G: Presentation>(
    mut root: ResMut<RootUi>,
    battle: BattleView<G>,
    mut context: AppContext,
) {
    Panel::top("scoreboard")
        .frame(theme::panel_frame())
        .show(&mut root, |ui| show_bar(ui, &mut context, &battle));
}

fn show_bar<G: Presentation>(ui: &mut Ui, context: &mut AppContext, battle: &BattleView<G>) {
    let recording = &battle.lock_output().recording;
    let (bar, _) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
    let middle = Rect::from_center_size(bar.center(), vec2(CLOCK_WIDTH, HEIGHT));
    let halves = [
        (bar.with_max_x(middle.left() - 8.0), Layout::left_to_right(Align::Center)),
        (bar.with_min_x(middle.right() + 8.0), Layout::right_to_left(Align::Center)),
    ];
    for (side, (rect, layout)) in Side::BOTH.into_iter().zip(halves) {
        show_side(
            &mut ui.new_child(UiBuilder::new().max_rect(rect).layout(layout)),
            context,
            &battle.cursor().board,
            recording,
            side,
        );
    }

    let remaining_ticks =
        G::max_ticks(&recording.resolved).saturating_sub(battle.playback.position() as u32);
    let painter = ui.painter();
    painter.text(
        middle.center_top(),
        Align2::CENTER_TOP,
        G::format_time_left(remaining_ticks),
        FontId::proportional(20.0),
        theme::TEXT,
    );
    let score_bar = middle.with_min_y(middle.bottom() - 12.0).shrink2(vec2(0.0, 1.0));
    let (first_share, second_share) =
        score_bar.split_left_right_at_fraction(G::score_share(&battle.cursor().board));
    painter.rect_filled(first_share, 2, theme::to_color32(G::SIDE_COLOURS[0]));
    painter.rect_filled(second_share, 2, theme::to_color32(G::SIDE_COLOURS[1]));
    painter.vline(first_share.right(), score_bar.y_range(), (3.0, theme::BACKGROUND));
    painter.vline(score_bar.center().x, score_bar.y_range().expand(3.0), (1.5, theme::TEXT));
    ui.interact(score_bar, ui.id().with("balance"), Sense::hover())
        .on_hover_text("Who would win if time ran out now");
}

fn show_side<G: Presentation>(
    ui: &mut Ui,
    context: &mut AppContext,
    board: &G::Board,
    recording: &Recording<G>,
    side: Side,
) {
    ui.spacing_mut().item_spacing.x = 3.0;
    let banner = ui.add(
        egui::Button::image(widgets::load_icon(ui.ctx(), G::banner_sprite(side), 40.0))
            .frame(false),
    );
    if let Some(id) = G::OFF_BOARD_AGENT
        && banner.on_hover_text("Inspect the player's brain").clicked()
    {
        context.trigger(SelectionCommand::Select(ObjectId { side, id }));
    }
    let name_width = (ui.available_width() - 305.0).clamp(62.0, 170.0);
    ui.allocate_ui_with_layout(
        vec2(name_width, HEIGHT - 4.0),
        Layout::top_down([Align::Min, Align::Max][side]),
        |ui| {
            ui.set_width(name_width);
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(
                RichText::new(G::SIDE_TITLES[side])
                    .size(17.0)
                    .color(theme::to_color32(G::SIDE_COLOURS[side])),
            );
            ui.add(
                egui::Label::new(RichText::new(&recording.setup.teams[side].name).small())
                    .truncate(),
            );
        },
    );
    // Both sides read from left to right, so that their counts can be compared.
    let indicators = G::list_indicators(&recording.resolved, board, side);
    let widths: Vec<f32> = indicators
        .iter()
        .map(|indicator| 30.0 + 8.6 * indicator.text.len().max(2) as f32)
        .collect();
    let (row, _) = ui.allocate_exact_size(vec2(widths.iter().sum(), 28.0), Sense::hover());
    let mut x = row.left();
    for (indicator, width) in indicators.into_iter().zip(widths) {
        let cell = Rect::from_x_y_ranges(x..=x + width, row.y_range());
        widgets::load_icon(ui.ctx(), indicator.icon, 24.0).paint_at(
            ui,
            Rect::from_center_size(cell.left_center() + vec2(12.0, 0.0), vec2(24.0, 24.0)),
        );
        ui.painter().text(
            cell.left_center() + vec2(26.0, 0.0),
            Align2::LEFT_CENTER,
            indicator.text,
            FontId::proportional(15.0),
            theme::TEXT,
        );
        ui.interact(cell, ui.id().with((side, indicator.label)), Sense::hover())
            .on_hover_text(indicator.label);
        x += width;
    }
}
