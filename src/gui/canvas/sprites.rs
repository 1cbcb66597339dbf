//! Keeps a `Sprite` entity for each quad of the scene.

use bevy::camera::visibility::NoFrustumCulling;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::texture::AtlasTexture;
use super::{Canvas, to_color};
use crate::render::{self, Colour, Quad};

/// The atlas cell and the tint. Bevy has a material for each pair, so changing an entity's costs
/// far more than moving it.
type Appearance = (render::Sprite, Colour);

pub fn update_sprites(
    (canvas, atlas): (Res<Canvas>, Res<AtlasTexture>),
    mut sprites: Query<(&mut Sprite, &mut Transform)>,
    mut entities: Local<HashMap<Appearance, Vec<Entity>>>,
    mut commands: Commands,
) -> Result {
    let (quads, _) = canvas.split_quads();
    let mut unused = std::mem::take(&mut *entities);
    // In reverse, so that an unchanged scene gives each quad the entity that it had.
    let reuse = |quad: &Quad| unused.get_mut(&(quad.sprite, quad.tint))?.pop();
    let matches: Vec<_> = quads.iter().rev().map(reuse).collect();
    let mut unused = unused.into_values().flatten();
    for (index, (quad, matched)) in quads.iter().zip(matches.into_iter().rev()).enumerate() {
        let transform = to_transform(quad, index);
        let entity = match matched.or_else(|| unused.next()) {
            Some(entity) => {
                let (mut sprite, mut current_transform) = sprites.get_mut(entity)?;
                current_transform.set_if_neq(transform);
                if matched.is_none() {
                    *sprite = to_sprite(quad, &atlas);
                }
                entity
            }
            // The scene has only what is in view.
            None => commands.spawn((to_sprite(quad, &atlas), transform, NoFrustumCulling)).id(),
        };
        entities.entry((quad.sprite, quad.tint)).or_default().push(entity);
    }
    unused.for_each(|entity| commands.entity(entity).despawn());
    Ok(())
}

fn to_sprite(quad: &Quad, atlas: &AtlasTexture) -> Sprite {
    let corner = UVec2::from(quad.sprite.atlas_position());
    Sprite {
        image: atlas.0.clone(),
        rect: Some(URect::from_corners(corner, corner + render::Sprite::SIZE_PIXELS).as_rect()),
        color: to_color(quad.tint),
        custom_size: Some(Vec2::ONE),
        ..default()
    }
}

/// The scene's `y` grows downward, and Bevy's upward. A later quad is nearer the camera.
fn to_transform(quad: &Quad, index: usize) -> Transform {
    let centre = Vec2::from(quad.centre) * vec2(1.0, -1.0);
    Transform {
        translation: centre.extend(1.0 + index as f32 / 1024.0),
        rotation: Quat::from_rotation_z(-quad.angle),
        scale: Vec2::from(quad.size).extend(1.0),
    }
}
