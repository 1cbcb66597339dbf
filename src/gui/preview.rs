//! Thumbnails of a board, rendered in the background.

use egui::{TextureHandle, Ui, Vec2};
use image::RgbaImage;

use super::job::AsyncMemo;
use super::{theme, widgets};
use crate::render::{Presentation, Scene, View, rasterise};

/// The board at its start, or only its ground, at most `max_size` pixels wide and high.
pub fn render_board<G: Presentation>(
    resolved: &G::ResolvedScenario,
    with_pieces: bool,
    max_size: f32,
) -> RgbaImage {
    let size = Vec2::from(G::board_size(resolved));
    let mut scene = Scene { quads: G::draw_ground(resolved), ..Scene::default() };
    if with_pieces {
        G::draw_board(
            resolved,
            &G::initial_board(resolved),
            &View::new_unclipped(0, 0.0),
            &mut scene,
        );
    }
    let margin = if with_pieces { 0.6 } else { 0.0 };
    let padded_size = size + Vec2::splat(2.0 * margin);
    let pixels = (padded_size * max_size / padded_size.max_elem()).ceil();
    rasterise(
        &scene.quads,
        [[-margin; 2], [size.x + margin, size.y + margin]],
        [pixels.x as u32, pixels.y as u32],
    )
}

#[derive(Default)]
pub struct Preview(AsyncMemo<(u64, u32), TextureHandle>);

impl Preview {
    /// `revision` changes whenever the scenario or the seed may have.
    pub fn show<G: Presentation>(
        &mut self,
        ui: &mut Ui,
        available_size: Vec2,
        revision: u64,
        scenario: &G::Scenario,
        seed: u64,
    ) {
        const SIZE_STEP: f32 = 128.0;
        let step_count = (available_size.x * ui.pixels_per_point() / SIZE_STEP).ceil();
        let prepare = || {
            let (egui, scenario) = (ui.ctx().clone(), scenario.clone());
            move || {
                let image = render_board::<G>(
                    &G::resolve_scenario(&scenario, seed),
                    true,
                    step_count * SIZE_STEP,
                );
                widgets::load_texture(&egui, "preview", &image)
            }
        };
        if let Some(texture) = self.0.get(ui.ctx(), &(revision, step_count as u32), prepare) {
            let size = texture.size_vec2()
                * (available_size.max(Vec2::splat(120.0)) / texture.size_vec2()).min_elem();
            ui.add(
                egui::Image::new((texture.id(), size))
                    .bg_fill(theme::to_color32(G::BACKGROUND_COLOUR))
                    .corner_radius(6),
            );
        }
    }
}
