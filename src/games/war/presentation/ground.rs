//! Draws the terrain tiles and the fog of war.

use super::centre;
use super::sprites::SPRITES;
use crate::engine::Side;
use crate::games::war::{Board, ResolvedScenario, Sight, Square, Terrain};
use crate::render::{Quad, View};

/// The board is an island, with this many squares of sea around it.
const SEA_MARGIN: i32 = 1;

pub fn build_tiles(terrain: &Terrain) -> Vec<Quad> {
    let (width, height) = (i32::from(terrain.width()), i32::from(terrain.height()));
    let is_land = |x: i32, y: i32| terrain.find_square(x.into(), y.into()).is_some();
    let cells = |first, margin| {
        (first..=height + margin).flat_map(move |y| (first..=width + margin).map(move |x| (x, y)))
    };
    let squares = cells(1 - SEA_MARGIN, SEA_MARGIN).map(|(x, y)| {
        let hash = xxhash_rust::xxh3::xxh3_64(&(x << 16 ^ y).to_le_bytes()) as usize;
        let sprite = match is_land(x, y) {
            // The last four have flowers and stones, which should be rare.
            true => SPRITES.ground[hash % 4 + 4 * usize::from((hash >> 8).is_multiple_of(6))],
            false => SPRITES.water[hash % SPRITES.water.len()],
        };
        Quad::new(sprite, [x as f32 - 0.5, y as f32 - 0.5])
    });
    // A shore tile lies on the corner of four squares, and is chosen by which of them are land.
    let shores = cells(0, 0).filter_map(|(x, y)| {
        let corners = [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)];
        let land = corners
            .into_iter()
            .rev()
            .fold(0, |mask, (x, y)| mask << 1 | usize::from(is_land(x, y)));
        (1..15).contains(&land).then(|| Quad::new(SPRITES.shore[land], [x as f32, y as f32]))
    });
    squares.chain(shores).collect()
}

pub fn draw_fog(
    resolved: &ResolvedScenario,
    board: &Board,
    race: Side,
    view: &View,
    quads: &mut Vec<Quad>,
) {
    const FOG_COLOUR: [u8; 4] = [8, 10, 24, 170];
    let terrain = resolved.terrain();
    let mut sight = Sight::default();
    sight.recompute(terrain, resolved.rules.sight, board.pieces.list_sight_sources(race));
    let rows = (1..=terrain.height())
        .filter(|&y| view.is_visible([view.bounds[0][0], centre(Square::new(1, y))[1]]));
    for y in rows {
        let mut start = 0;
        for x in 1..=terrain.width() + 1 {
            if x > terrain.width() || sight.contains(Square::new(x, y)) {
                let run_length = f32::from(x - 1 - start);
                quads.extend((run_length > 0.0).then(|| {
                    Quad::new_rectangle(
                        [start.into(), f32::from(y - 1)],
                        [run_length, 1.0],
                        FOG_COLOUR,
                    )
                }));
                start = x;
            }
        }
    }
}
