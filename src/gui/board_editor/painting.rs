//! The middle of the board editor: the board, and painting on it.

use bevy::prelude::*;
use egui::{Align2, CentralPanel, FontId, Frame, Ui};

use super::BoardEditor;
use crate::games::war::scenario::Map;
use crate::games::war::{Square, War};
use crate::gui::canvas::Canvas;
use crate::gui::schedule::RootUi;
use crate::gui::{input, theme};
use crate::render::{Colour, Quad, ScenePresentation, Sprite, View};

const DIAGNOSTIC_COLOUR: Colour = [255, 40, 40, 255];
const CURSOR_COLOUR: Colour = [255; 4];

pub(super) fn show_board(
    mut root: ResMut<RootUi>,
    mut editor: ResMut<BoardEditor>,
    mut canvas: ResMut<Canvas>,
) {
    CentralPanel::default()
        .frame(Frame::NONE)
        .show(&mut root, |ui| editor.show_board(ui, &mut canvas));
}

impl BoardEditor {
    fn show_board(&mut self, ui: &mut Ui, canvas: &mut Canvas) {
        self.update_preview();
        let Some(preview) = &self.preview else { return };
        let (response, transform) = self.viewport.show::<War>(ui, canvas, &preview.resolved);
        let mut scene = canvas.begin_scene();
        let view =
            View { bounds: transform.to_board_rect(response.rect), ..View::new_unclipped(0, 0.0) };
        War::draw_board(&preview.resolved, &preview.board, &view, &mut scene);
        let create_frame = |square: Square, tint| {
            let centre = War::locate_mark(&preview.resolved, [square.x, square.y].map(i32::from));
            Quad::new(Sprite::from_name("frame"), centre).scaled(1.2).tinted(tint)
        };
        let marked_squares = preview.diagnostics.iter().filter_map(|diagnostic| diagnostic.square);
        scene.quads.extend(marked_squares.map(|square| create_frame(square, DIAGNOSTIC_COLOUR)));

        let terrain = preview.resolved.terrain();
        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        let square = (pointer.map(|pointer| Vec2::from(transform.to_board(pointer)) + 1.0))
            .map(|point| Square::new(point.x as u16, point.y as u16))
            .filter(|&square| terrain.contains(square));
        let is_pressed =
            response.is_pointer_button_down_on() && ui.input(|input| input.pointer.primary_down());
        let is_painting = (is_pressed || response.clicked()) && !input::is_closing_menu(ui.ctx());
        let previous_square =
            std::mem::replace(&mut self.stroke_end, square.filter(|_| is_painting));
        if let Some(square) = square {
            let cursors = std::iter::once(square).chain(self.mirror.reflect(terrain, square));
            scene.quads.extend(cursors.map(|square| create_frame(square, CURSOR_COLOUR)));
            let position = response.rect.left_bottom() + egui::vec2(8.0, -6.0);
            ui.painter().text(
                position,
                Align2::LEFT_BOTTOM,
                square,
                FontId::monospace(13.0),
                theme::TEXT,
            );
            if is_painting && previous_square != Some(square) {
                let mut map = Map::clone(&self.get_map());
                self.brush.paint(&mut map, self.mirror, previous_square.unwrap_or(square), square);
                self.set_map(map);
                ui.ctx().request_repaint();
            }
        }
        canvas.set_quads(scene.quads);
    }
}
