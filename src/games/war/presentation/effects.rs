//! Draws the visual effects of recent events: hits, shots, collections, corpses and rubble.

use super::sprites::SPRITES;
use super::{centre, pieces};
use crate::games::war::Board;
use crate::games::war::board::{EFFECT_TICKS, VisualEffect};
use crate::render::{Point, Quad, View};

/// The age, position and kind of each effect in `view`.
fn list_visible_effects<'b>(
    board: &'b Board,
    view: &'b View,
) -> impl Iterator<Item = (f32, Point, VisualEffect)> + 'b {
    let all = board
        .effects
        .iter()
        .map(|&(tick, square, effect)| (view.ticks_since(tick), centre(square), effect));
    all.filter(|(_, position, _)| view.is_visible(*position))
}

/// Draws the effects that appear below the pieces.
pub fn draw_ground_effects(board: &Board, view: &View, quads: &mut Vec<Quad>) {
    quads.extend(list_visible_effects(board, view).filter_map(|(age, position, effect)| {
        let quad = match effect {
            VisualEffect::Corpse { id, unit } => {
                let sprite =
                    SPRITES.races[id.side].units[unit.kind as usize].fall[usize::from(age > 2.5)];
                pieces::apply_unit_transform(Quad::new(sprite, position))
                    .mirrored(pieces::faces_left(id.side, &unit))
            }
            VisualEffect::Rubble => Quad::new(SPRITES.rubble, position).scaled(1.2),
            _ => return None,
        };
        Some(quad.faded(2.0 * (1.0 - age / EFFECT_TICKS as f32)))
    }));
}

/// Draws the effects that appear above the pieces.
pub fn draw_overlay_effects(board: &Board, view: &View, quads: &mut Vec<Quad>) {
    quads.extend(list_visible_effects(board, view).filter_map(|(age, position, effect)| {
        let duration_ticks = match effect {
            VisualEffect::Impact | VisualEffect::Miss | VisualEffect::Shot { .. } => 2.5,
            VisualEffect::Collection | VisualEffect::Rubble | VisualEffect::Dust => 7.0,
            VisualEffect::Corpse { .. } => return None,
        };
        let progress = Some(age / duration_ticks).filter(|progress| *progress < 1.0)?;
        let quad = match effect {
            VisualEffect::Impact => Quad::new(SPRITES.hit, position)
                .scaled(0.45 + 0.3 * progress)
                .translated(0.0, -0.15),
            VisualEffect::Miss => Quad::new(SPRITES.miss, position).scaled(0.6),
            VisualEffect::Shot { side, from } => {
                let from = [centre(from)[0], centre(from)[1] - 0.6];
                let projectile = Quad::new(
                    SPRITES.races[side].shot,
                    Quad::lerp(from, position, 0.2 + 0.8 * progress),
                );
                return Some(projectile.with_direction(from, position).scaled(0.8));
            }
            VisualEffect::Collection => Quad::new(SPRITES.nugget, position)
                .scaled(0.4)
                .translated(0.0, -0.3 - 0.7 * progress),
            _ => Quad::new(SPRITES.dust, position).scaled(1.0 + 0.7 * progress),
        };
        Some(quad.faded(2.0 * (1.0 - progress)))
    }));
}
