//! The layers that have too many quads for an entity each: the ground, and a very large scene.

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;

use super::texture::AtlasTexture;
use super::{Canvas, to_color};
use crate::render::{Quad, Sprite, atlas};

#[derive(Component, Clone, Copy)]
pub enum Layer {
    Ground,
    Pieces,
}

pub fn spawn_layers(
    mut commands: Commands,
    atlas: Res<AtlasTexture>,
    meshes: Res<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    let material = MeshMaterial2d(materials.add(atlas.0.clone()));
    for (layer, z) in [(Layer::Ground, 0.0), (Layer::Pieces, 1.0)] {
        let (mesh, transform) = (Mesh2d(meshes.reserve_handle()), Transform::from_xyz(0.0, 0.0, z));
        commands.spawn((layer, mesh, material.clone(), transform, NoFrustumCulling));
    }
}

pub fn update_layers(
    mut canvas: ResMut<Canvas>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut layers: Query<(&Layer, &Mesh2d, &mut Visibility)>,
) -> Result {
    let ground = canvas.pending_ground.take().unwrap_or_default();
    let (_, pieces) = canvas.split_quads();
    for (layer, handle, mut visibility) in &mut layers {
        let (quads, is_visible) = match layer {
            Layer::Ground => (&ground[..], canvas.view.is_some()),
            Layer::Pieces => (pieces, !pieces.is_empty()),
        };
        visibility.set_if_neq(if is_visible { Visibility::Inherited } else { Visibility::Hidden });
        if !quads.is_empty() {
            meshes.insert(handle, build_mesh(quads))?;
        }
    }
    Ok(())
}

fn build_mesh(quads: &[Quad]) -> Mesh {
    let atlas_size = UVec2::from(atlas().dimensions()).as_vec2();
    let vertex_count = 4 * quads.len();
    let mut positions = Vec::with_capacity(vertex_count);
    let (mut uvs, mut colours) =
        (Vec::with_capacity(vertex_count), Vec::with_capacity(vertex_count));
    // Consecutive quads usually have the same tint, whose conversion is slow.
    let (mut tint, mut colour) = ([0; 4], [0.0; 4]);
    for quad in quads {
        if quad.tint != tint {
            (tint, colour) = (quad.tint, to_color(quad.tint).to_linear().to_f32_array());
        }
        let corner = UVec2::from(quad.sprite.atlas_position()).as_vec2();
        positions.extend(quad.corners().map(Vec2::from).map(|point| [point.x, -point.y, 0.0]));
        uvs.extend(
            [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y]
                .map(|offset| (corner + offset * Sprite::SIZE_PIXELS as f32) / atlas_size),
        );
        colours.extend([colour; 4]);
    }
    let indices =
        (0..quads.len() as u32).flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|corner| 4 * quad + corner));
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours)
        .with_inserted_indices(Indices::U32(indices.collect()))
}
