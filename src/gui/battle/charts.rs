//! Each side's counts over the part of the match that has been watched.

use egui::{RichText, ScrollArea, Ui};
use egui_plot::{AxisHints, GridInput, GridMark, Line, LineStyle, Plot, VLine};

use super::playback::SeekTarget;
use super::workshop::{Tab, WorkshopPanel};
use super::{BattleView, PlaybackCommand};
use crate::engine::Side;
use crate::gui::context::AppContext;
use crate::gui::theme;
use crate::render::Presentation;

pub fn show_charts<G: Presentation>(
    mut panel: WorkshopPanel,
    battle: BattleView<G>,
    mut context: AppContext,
) {
    panel.show(Tab::Charts, |ui| {
        ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| show_plots(ui, &mut context, &battle));
    });
}

fn show_plots<G: Presentation>(ui: &mut Ui, context: &mut AppContext, battle: &BattleView<G>) {
    let recording = &battle.lock_output().recording;
    ui.spacing_mut().item_spacing.y = 2.0;
    // The lines differ in more than colour.
    let styles = [(LineStyle::Solid, "solid"), (LineStyle::dashed_dense(), "dashed")];
    let get_colour = |side: Side| theme::to_color32(G::SIDE_COLOURS[side]);
    ui.horizontal(|ui| {
        for side in Side::BOTH {
            ui.colored_label(
                get_colour(side),
                format!("{}: {}", G::SIDE_TITLES[side], styles[side].1),
            );
        }
    });
    let height = (ui.available_height() / G::SERIES_NAMES.len() as f32 - 28.0).clamp(40.0, 170.0);
    let current_values = Side::BOTH.map(|side| G::sample_series(&battle.cursor().board, side));
    let max_position = battle.playback.max_position();
    for (series, name) in G::SERIES_NAMES.iter().enumerate() {
        ui.horizontal(|ui| {
            ui.label(*name);
            for side in Side::BOTH {
                ui.label(
                    RichText::new(current_values[side][series].to_string()).color(get_colour(side)),
                );
            }
        });
        let plot = Plot::new(name)
            .height(height)
            .show_axes([false, true])
            .show_grid([false, true])
            .y_grid_spacer(compute_grid_marks)
            .custom_y_axes(vec![AxisHints::new_y().min_thickness(34.0).label_spacing(8.0..=10.0)]);
        let plot = plot
            .allow_drag(false)
            .allow_zoom(false)
            .allow_scroll(false)
            .allow_boxed_zoom(false)
            .allow_axis_zoom_drag(false);
        let plot = plot
            .show_x(false)
            .show_y(false)
            .include_x(0.0)
            .include_x(max_position.max(10.0))
            .include_y(0.0)
            .include_y(5.0);
        let response = plot.show(ui, |plot| {
            for side in Side::BOTH {
                let points: Vec<_> = recording
                    .list_series_points(series, side, max_position as u32)
                    .map(|(tick, value)| [f64::from(tick), f64::from(value)])
                    .collect();
                plot.line(
                    Line::new(G::SIDE_TITLES[side], points)
                        .color(get_colour(side))
                        .width(2.0)
                        .style(styles[side].0),
                );
            }
            plot.vline(VLine::new("now", battle.playback.position()).color(theme::ACCENT));
            plot.pointer_coordinate()
        });
        if let Some(point) =
            response.inner.filter(|_| response.response.is_pointer_button_down_on())
        {
            context
                .trigger(PlaybackCommand::Seek(SeekTarget::Tick(point.x.min(max_position) as u32)));
        }
    }
}

/// Two to five marks at round numbers. A chart is too short for the plot's own powers of ten.
fn compute_grid_marks(GridInput { bounds: (_, max), .. }: GridInput) -> Vec<GridMark> {
    let steps = (0..10).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
    let step_size = steps.take_while(|step| 1.5 * step <= max).last().unwrap_or(1.0);
    let values = (0..).map(|count| f64::from(count) * step_size).take_while(|value| *value <= max);
    values.take(6).map(|value| GridMark { value, step_size }).collect()
}
