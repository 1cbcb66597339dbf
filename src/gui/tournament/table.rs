//! A tournament's standings, and each team's score against each other.

use egui::{Align2, Button, Color32, Rect, Sense, TextStyle, Ui, UiBuilder, vec2};

use crate::gui::{theme, widgets};
use crate::tournament::Standing;

const ROW_HEIGHT: f32 = 26.0;
/// The columns before those of the opponents, and their widths.
const COLUMNS: [(&str, f32); 6] = [
    ("", 32.0),
    ("Team", 130.0),
    ("Elo (95%)", 150.0),
    ("Won-lost-drawn", 112.0),
    ("Faults", 60.0),
    ("Forfeits", 68.0),
];
const NAME_COLUMN: usize = 1;
const OPPONENT_COLUMN_WIDTH: f32 = 46.0;

/// A click on a team's name sets or clears `selected_team`. Only the visible cells are laid out.
pub fn show_standings(ui: &mut Ui, standings: &[Standing], selected_team: &mut Option<usize>) {
    let get_column_offset = |column: usize| {
        let fixed: f32 = COLUMNS.iter().take(column).map(|(_, width)| width).sum();
        fixed + OPPONENT_COLUMN_WIDTH * column.saturating_sub(COLUMNS.len()) as f32
    };
    let team_count = standings.len();
    let (id, table) = ui.allocate_space(vec2(
        get_column_offset(COLUMNS.len() + team_count),
        ROW_HEIGHT * (team_count + 1) as f32,
    ));
    let get_cell_rect = |row: usize, column: usize| {
        let corner = table.min + vec2(get_column_offset(column), ROW_HEIGHT * row as f32);
        Rect::from_min_size(
            corner,
            vec2(get_column_offset(column + 1) - get_column_offset(column), ROW_HEIGHT),
        )
    };
    let (view, font) = (ui.clip_rect(), TextStyle::Body.resolve(ui.style()));
    let opponents = widgets::get_visible_range(
        view.x_range(),
        get_cell_rect(0, COLUMNS.len()).left(),
        OPPONENT_COLUMN_WIDTH,
        team_count,
    );
    let painter = ui.painter().clone();
    let paint_cell = |row, column, text: String, colour: Color32| {
        let position = get_cell_rect(row, column).left_center();
        painter.text(position, Align2::LEFT_CENTER, text, font.clone(), colour);
    };

    for (column, (title, _)) in COLUMNS.into_iter().enumerate() {
        paint_cell(0, column, title.into(), theme::ACCENT);
    }
    for opponent in opponents.clone() {
        let column = COLUMNS.len() + opponent;
        paint_cell(0, column, format!("v {}", standings[opponent].rank), theme::ACCENT);
        let heading =
            ui.interact(get_cell_rect(0, column), id.with(("opponent", opponent)), Sense::hover());
        heading.on_hover_text(&standings[opponent].name);
    }
    for index in
        widgets::get_visible_range(view.y_range(), table.top() + ROW_HEIGHT, ROW_HEIGHT, team_count)
    {
        let (
            Standing {
                rank,
                team_index,
                name,
                rating,
                score,
                fault_count,
                forfeit_count,
                against,
                ..
            },
            row,
        ) = (&standings[index], index + 1);
        if index % 2 == 0 {
            let stripe = Rect::from_x_y_ranges(table.x_range(), get_cell_rect(row, 0).y_range());
            painter.rect_filled(stripe, 2, ui.visuals().faint_bg_color);
        }
        paint_cell(row, 0, rank.to_string(), theme::WEAK_TEXT);
        let builder =
            UiBuilder::new().id(id.with(team_index)).max_rect(get_cell_rect(row, NAME_COLUMN));
        let button = ui
            .new_child(builder)
            .add(Button::selectable(*selected_team == Some(*team_index), name).truncate());
        if button.on_hover_text("List its games").clicked() {
            *selected_team = (*selected_team != Some(*team_index)).then_some(*team_index);
        }
        let elo = format!("{:.0} ({:.0} to {:.0})", rating.elo, rating.elo_low, rating.elo_high);
        paint_cell(row, 2, elo, theme::TEXT);
        let record = format!("{}-{}-{}", score.wins, score.losses, score.draws);
        paint_cell(row, 3, record, theme::TEXT);
        for (column, count) in [(4, *fault_count), (5, u64::from(*forfeit_count))] {
            let colour = if count > 0 { theme::ERROR } else { theme::WEAK_TEXT };
            paint_cell(row, column, count.to_string(), colour);
        }
        for opponent in opponents.clone().filter(|&opponent| against[opponent].game_count() > 0) {
            let score_fraction =
                against[opponent].points() / f64::from(against[opponent].game_count());
            let colour = if score_fraction > 0.5 { theme::SUCCESS } else { theme::WEAK_TEXT };
            paint_cell(
                row,
                COLUMNS.len() + opponent,
                format!("{:.0}%", 100.0 * score_fraction),
                colour,
            );
        }
    }
}
