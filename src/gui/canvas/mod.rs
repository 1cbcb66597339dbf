//! Draws the board's scene with Bevy, below egui's panels.

mod mesh;
mod sprites;
mod texture;

use bevy::prelude::*;

pub use self::texture::downsample;
use super::schedule::FrameSystems;
use super::viewport::ViewTransform;
use crate::render::{Colour, Quad, Scene};

/// A scene with more quads is drawn as one mesh: `docs/benchmarks.md` has the cost of a sprite.
const MAX_SPRITE_COUNT: usize = 250;

/// What the current screen draws in this frame.
#[derive(Resource, Default)]
pub struct Canvas {
    /// `None` if the screen has no board.
    view: Option<(ViewTransform, Colour)>,
    /// The ID of the ground that was set last.
    ground_id: Option<egui::Id>,
    /// That ground, until its mesh is built.
    pending_ground: Option<Vec<Quad>>,
    /// Everything above the ground, from the bottom up.
    quads: Vec<Quad>,
}

impl Canvas {
    pub fn set_view(&mut self, transform: ViewTransform, backdrop: Colour) {
        self.view = Some((transform, backdrop));
    }

    /// Calls `create_ground` only if `id` differs from that of the last call.
    pub fn set_ground(&mut self, id: egui::Id, create_ground: impl FnOnce() -> Vec<Quad>) {
        if self.ground_id.replace(id) != Some(id) {
            self.pending_ground = Some(create_ground());
        }
    }

    /// An empty scene that reuses the last one's allocation.
    pub fn begin_scene(&mut self) -> Scene {
        self.quads.clear();
        Scene { quads: std::mem::take(&mut self.quads), labels: Vec::new() }
    }

    pub fn set_quads(&mut self, quads: Vec<Quad>) {
        self.quads = quads;
    }

    /// The quads that are `Sprite` entities, and those that are part of a mesh.
    fn split_quads(&self) -> (&[Quad], &[Quad]) {
        self.quads.split_at(if self.quads.len() <= MAX_SPRITE_COUNT { self.quads.len() } else { 0 })
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<texture::AtlasTexture>()
        .add_systems(Startup, mesh::spawn_layers)
        .add_systems(
            Update,
            (
                clear_canvas.in_set(FrameSystems::Logic),
                (move_camera, mesh::update_layers, sprites::update_sprites)
                    .in_set(FrameSystems::Draw),
            ),
        );
}

fn clear_canvas(mut canvas: ResMut<Canvas>) {
    canvas.view = None;
    canvas.quads.clear();
}

fn move_camera(
    canvas: Res<Canvas>,
    window: Single<&Window>,
    camera: Single<(&mut Transform, &mut Camera)>,
) {
    let Some((view_transform, backdrop)) = canvas.view else { return };
    let (mut transform, mut camera) = camera.into_inner();
    let centre = Vec2::from(view_transform.get_point_at_fraction([0.5; 2]));
    let corner = Vec2::from(view_transform.get_point_at_fraction([0.0; 2]));
    let scale = 2.0 * (centre.x - corner.x) / window.width();
    *transform = Transform::from_xyz(centre.x, -centre.y, 0.0).with_scale(vec3(scale, scale, 1.0));
    camera.clear_color = to_color(backdrop).into();
}

fn to_color([red, green, blue, alpha]: Colour) -> Color {
    Color::srgba_u8(red, green, blue, alpha)
}
