//! The whole of a large board in a corner, while the view is zoomed in.

use std::sync::Arc;

use egui::{Color32, Mesh, Rect, Sense, StrokeKind, TextureHandle, Ui, Vec2, pos2};

use crate::engine::ObjectId;
use crate::gui::job::AsyncMemo;
use crate::gui::viewport::ViewTransform;
use crate::gui::{preview, theme, widgets};
use crate::render::{Point, Presentation};

const MAX_SIZE: f32 = 170.0;

#[derive(Default)]
pub struct Minimap(AsyncMemo<(), TextureHandle>);

impl Minimap {
    /// Returns the board point that the user is pressing.
    pub fn show<G: Presentation>(
        &mut self,
        ui: &Ui,
        board_rect: Rect,
        view_transform: &ViewTransform,
        resolved: &Arc<G::ResolvedScenario>,
        positions: &[(ObjectId, Point)],
        is_fitted: bool,
    ) -> Option<Point> {
        const MIN_LEGIBLE_ZOOM: f32 = 9.0;
        if is_fitted && view_transform.zoom >= MIN_LEGIBLE_ZOOM {
            return None;
        }
        let size = Vec2::from(G::board_size(resolved));
        let scale = MAX_SIZE.min(board_rect.size().min_elem() / 3.0) / size.max_elem();
        let rect = Rect::from_min_size(
            board_rect.right_bottom() - size * scale - Vec2::splat(10.0),
            size * scale,
        );
        let to_minimap = |point: Point| rect.min + Vec2::from(point) * scale;
        let prepare = || {
            let (egui, resolved) = (ui.ctx().clone(), resolved.clone());
            move || {
                let ground = preview::render_board::<G>(
                    &resolved,
                    false,
                    MAX_SIZE * egui.pixels_per_point(),
                );
                widgets::load_texture(&egui, "minimap", &ground)
            }
        };

        let painter = ui.painter_at(rect.expand(3.0));
        painter.rect(rect, 0, theme::BACKGROUND, (3.0, theme::BACKGROUND), StrokeKind::Outside);
        if let Some(ground) = self.0.get(ui.ctx(), &(), prepare) {
            painter.image(
                ground.id(),
                rect,
                Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                Color32::GRAY,
            );
        }
        let mut dots = Mesh::default();
        for &(object, position) in positions {
            dots.add_colored_rect(
                Rect::from_center_size(to_minimap(position), Vec2::splat(scale.clamp(2.5, 6.0))),
                theme::to_color32(G::SIDE_COLOURS[object.side]),
            );
        }
        painter.add(dots);
        let [min, max] = view_transform.to_board_rect(board_rect);
        painter.rect_stroke(
            Rect::from_min_max(to_minimap(min), to_minimap(max)).intersect(rect),
            0,
            (1.5, Color32::WHITE),
            StrokeKind::Inside,
        );
        let pointer = ui
            .interact(rect, ui.id().with("minimap"), Sense::CLICK | Sense::DRAG)
            .interact_pointer_pos()?;
        ui.ctx().request_repaint();
        Some(((pointer - rect.min) / scale).into())
    }
}
