//! The part of a screen that shows a board, with its pan and zoom.

use egui::{Id, Key, PointerButton, Pos2, Rect, Response, Sense, Ui, Vec2, vec2};

use super::canvas::Canvas;
use super::{input, widgets};
use crate::render::{Point, Presentation};

/// In points per square.
const MAX_ZOOM: f32 = 160.0;
/// The margin around a fitted board, in squares.
const MARGIN: f32 = 0.7;
const PAN_POINTS_PER_SECOND: f32 = 700.0;
const ZOOM_STEP: f32 = 1.4;

/// Maps board coordinates to screen coordinates.
#[derive(Clone, Copy, Debug)]
pub struct ViewTransform {
    screen: Rect,
    origin: Pos2,
    /// In points per square.
    pub zoom: f32,
}

impl ViewTransform {
    pub fn to_screen(self, point: Point) -> Pos2 {
        self.origin + Vec2::from(point) * self.zoom
    }

    pub fn to_board(self, pos: Pos2) -> Point {
        ((pos - self.origin) / self.zoom).into()
    }

    /// The board point at `fraction` of the window's width and height.
    pub fn get_point_at_fraction(&self, fraction: [f32; 2]) -> Point {
        self.to_board(self.screen.lerp_inside(fraction))
    }

    pub fn to_board_rect(self, rect: Rect) -> [Point; 2] {
        [rect.min, rect.max].map(|corner| self.to_board(corner))
    }
}

pub struct Viewport {
    id: Id,
    centre: Point,
    /// `None` while the whole board is fitted to the viewport.
    zoom: Option<f32>,
    /// The buttons whose drags pan.
    panning_buttons: &'static [PointerButton],
}

impl Viewport {
    pub fn new(panning_buttons: &'static [PointerButton]) -> Self {
        Self { id: widgets::create_unique_id(), centre: [0.0; 2], zoom: None, panning_buttons }
    }

    pub fn fit_board(&mut self) {
        self.zoom = None;
    }

    pub fn is_fitted(&self) -> bool {
        self.zoom.is_none()
    }

    /// Also zooms in, if the board is fitted.
    pub fn centre_on(&mut self, point: Point) {
        const MIN_LEGIBLE_ZOOM: f32 = 40.0;
        (self.centre, self.zoom) = (point, self.zoom.or(Some(MIN_LEGIBLE_ZOOM)));
    }

    /// Rebuilds the ground's mesh at the next [`Self::show`].
    pub fn invalidate_ground(&mut self) {
        self.id = widgets::create_unique_id();
    }

    /// Takes the rest of `ui`, and points the camera at it.
    pub fn show<G: Presentation>(
        &mut self,
        ui: &mut Ui,
        canvas: &mut Canvas,
        resolved: &G::ResolvedScenario,
    ) -> (Response, ViewTransform) {
        let response =
            ui.allocate_rect(ui.available_rect_before_wrap(), Sense::CLICK | Sense::DRAG);
        let (rect, size) = (response.rect, Vec2::from(G::board_size(resolved)));
        let fitted_zoom =
            (rect.size() / (size + Vec2::splat(2.0 * MARGIN))).min_elem().clamp(0.01, MAX_ZOOM);
        let mut centre = if self.is_fitted() { size / 2.0 } else { self.centre.into() };
        let previous_zoom = self.zoom.unwrap_or(fitted_zoom);

        let (pan, factor) = self.read_gesture(ui, &response);
        let zoom = (previous_zoom * factor).clamp(fitted_zoom, MAX_ZOOM);
        // The board point under the pointer stays fixed.
        let anchor = response.hover_pos().map_or(Vec2::ZERO, |pointer| pointer - rect.center());
        centre += anchor / previous_zoom - anchor / zoom - pan / zoom;
        if factor < 1.0 && zoom == fitted_zoom {
            self.fit_board();
        } else if factor != 1.0 || pan != Vec2::ZERO {
            self.zoom = Some(zoom);
        }
        self.centre =
            if self.is_fitted() { size / 2.0 } else { centre.clamp(Vec2::ZERO, size) }.into();

        let view_transform = ViewTransform {
            screen: ui.ctx().viewport_rect(),
            origin: rect.center() - Vec2::from(self.centre) * zoom,
            zoom,
        };
        canvas.set_view(view_transform, G::BACKGROUND_COLOUR);
        canvas.set_ground(self.id, || G::draw_ground(resolved));
        (response, view_transform)
    }

    /// This frame's pan, in points, and its zoom factor.
    fn read_gesture(&mut self, ui: &Ui, response: &Response) -> (Vec2, f32) {
        let is_dragged = self.panning_buttons.iter().any(|&button| response.dragged_by(button));
        let mut pan = if is_dragged { response.drag_delta() } else { Vec2::ZERO };
        let mut factor = 1.0;
        if response.hovered() {
            factor *=
                ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 250.0).exp());
        }
        if input::are_shortcuts_enabled(ui.ctx()) {
            let (direction, seconds) = ui.input(|input| {
                let axis = |positive, negative| {
                    f32::from(input.key_down(positive)) - f32::from(input.key_down(negative))
                };
                factor *= ZOOM_STEP.powi(
                    (input.num_presses(Key::Plus) + input.num_presses(Key::Equals)) as i32
                        - input.num_presses(Key::Minus) as i32,
                );
                (vec2(axis(Key::A, Key::D), axis(Key::W, Key::S)), input.stable_dt.min(0.1))
            });
            if direction != Vec2::ZERO {
                pan += direction * PAN_POINTS_PER_SECOND * seconds;
                ui.ctx().request_repaint();
            }
            if ui.input(|input| input.key_pressed(Key::Num0)) {
                self.fit_board();
            }
        }
        (pan, factor)
    }
}
