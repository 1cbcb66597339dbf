//! The board editor's side panels: brushes, diagnostics and rules.

use egui::{Button, ComboBox, DragValue, Grid, RichText, TextEdit, Ui};
use strum::IntoEnumIterator;

use super::BoardEditor;
use super::brush::{Brush, Mirror};
use crate::engine::Side;
use crate::games::war::scenario::{MAX_SIDE, Map, TIMEOUT, Token};
use crate::games::war::{Rules, War};
use crate::gui::{fields, theme, widgets};
use crate::render::{Sprite, TextPresentation};

fn get_token_title(token: Token) -> &'static str {
    match token {
        Token::Resource => "Resource",
        Token::Building(race, kind) => kind.display_name(race),
        Token::Unit(race, kind) => kind.display_name(race),
    }
}

impl BoardEditor {
    pub(super) fn show_brushes(&mut self, ui: &mut Ui) {
        let mut show_row = |ui: &mut Ui, title: &str, brushes: Vec<(Brush, Sprite, &str)>| {
            widgets::show_caption(ui, title);
            ui.horizontal(|ui| {
                (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding) =
                    (2.0, egui::Vec2::splat(2.0));
                for (brush, sprite, name) in brushes {
                    if ui
                        .add(
                            Button::image(
                                widgets::load_icon(ui.ctx(), sprite, 32.0).alt_text(name),
                            )
                            .selected(self.brush == brush),
                        )
                        .on_hover_text(name)
                        .clicked()
                    {
                        self.brush = brush;
                    }
                }
            });
        };
        let create_token_brush =
            |token: Token| (Brush::Token(token), token.sprite(), get_token_title(token));
        show_row(
            ui,
            "Land",
            vec![
                (Brush::Ground, Sprite::from_name("ground_5"), "Empty ground, which erases"),
                (Brush::Water, Sprite::from_name("water_0"), "Water: no square"),
                create_token_brush(Token::Resource),
            ],
        );
        for race in Side::BOTH {
            show_row(
                ui,
                War::SIDE_TITLES[race],
                Token::all()
                    .filter(|token| token.race() == Some(race))
                    .map(create_token_brush)
                    .collect(),
            );
        }
        widgets::show_labelled_row(ui, "Mirror", |ui| {
            ComboBox::from_id_salt("mirror").selected_text(self.mirror.to_string()).show_ui(
                ui,
                |ui| {
                    for mirror in Mirror::iter() {
                        ui.selectable_value(&mut self.mirror, mirror, mirror.to_string());
                    }
                },
            )
        });
        ui.label(RichText::new("Drag to paint. The right button pans.").small().weak());
    }

    pub(super) fn show_diagnostics(&mut self, ui: &mut Ui) {
        const MAX_SHOWN_COUNT: usize = 20;
        widgets::show_caption(ui, "Problems");
        let diagnostics = &self.update_preview().diagnostics;
        if diagnostics.is_empty() {
            ui.colored_label(theme::SUCCESS, "None.");
        }
        for diagnostic in diagnostics.iter().take(MAX_SHOWN_COUNT) {
            let colour = if diagnostic.is_error { theme::ERROR } else { theme::ACCENT };
            ui.colored_label(colour, &diagnostic.message);
        }
    }

    /// The board takes each size as it is typed or dragged. A smaller size on the way to a larger
    /// one loses nothing, since each applies to the map as it was when the editing began.
    fn show_size_fields(&mut self, ui: &mut Ui) {
        let map = self.get_map();
        let mut size = [map.terrain.width(), map.terrain.height()];
        let [width, height] =
            size.each_mut().map(|side| ui.add(DragValue::new(side).range(1..=MAX_SIDE)));
        if width.changed() || height.changed() {
            let resized_map = resize_map(self.map_before_resize.get_or_insert(map), size);
            self.set_map(resized_map);
        }
        if ![width, height].iter().any(|field| field.has_focus() || field.dragged()) {
            self.map_before_resize = None;
        }
    }

    pub(super) fn show_settings(&mut self, ui: &mut Ui) {
        let scenario = &mut self.draft.document;
        for (label, text) in [("Name", &mut scenario.name), ("About", &mut scenario.description)] {
            let field = TextEdit::singleline(text).desired_width(f32::INFINITY);
            widgets::show_labelled_row(ui, label, |ui| ui.add(field));
        }
        widgets::show_labelled_row(ui, "Size", |ui| self.show_size_fields(ui));
        let field = fields::create_seconds_field(&mut self.draft.document.timeout_secs);
        widgets::show_labelled_row(ui, "Timeout", |ui| ui.add(field.range(TIMEOUT.range)));
        widgets::show_caption(ui, "Rules");
        Grid::new("rules").striped(true).spacing([8.0, 2.0]).show(ui, |ui| {
            for ((rule, value), (_, default)) in
                self.draft.document.rules.values_mut().zip(Rules::default().values())
            {
                let key = RichText::new(rule.key).monospace().color(if *value == default {
                    theme::WEAK_TEXT
                } else {
                    theme::ACCENT
                });
                ui.label(key).on_hover_text(format!("{}; default {default}", rule.description));
                ui.add(DragValue::new(value).range(rule.range.clone()));
                ui.end_row();
            }
        });
    }
}

/// The same board with its east and south edges moved.
fn resize_map(map: &Map, [width, height]: [u16; 2]) -> Map {
    let mut resized =
        Map { fixed: map.fixed.clone(), units: map.units.clone(), ..Map::new(width, height) };
    for square in map.terrain.squares() {
        if resized.terrain.contains(square) {
            resized.terrain.set_exists(square, map.terrain.exists(square))
        } else {
            resized.clear_square(square)
        }
    }
    resized
}
