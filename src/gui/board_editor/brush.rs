//! What a stroke does to a board.

use crate::games::war::scenario::{Map, Token};
use crate::games::war::{BuildingKind, Square, Terrain};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Brush {
    Ground,
    #[default]
    Water,
    Token(Token),
}

/// Where each stroke is repeated, for the other race.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::EnumIter)]
pub enum Mirror {
    None,
    #[default]
    #[strum(to_string = "Half turn")]
    HalfTurn,
    #[strum(to_string = "Left and right")]
    LeftRight,
    #[strum(to_string = "Top and bottom")]
    TopBottom,
}

impl Mirror {
    pub fn reflect(self, terrain: &Terrain, square: Square) -> Option<Square> {
        let rotated = terrain.rotate_180(square);
        let mirrored = match self {
            Self::None => square,
            Self::HalfTurn => rotated,
            Self::LeftRight => Square::new(rotated.x, square.y),
            Self::TopBottom => Square::new(square.x, rotated.y),
        };
        (mirrored != square).then_some(mirrored)
    }
}

impl Brush {
    /// Paints every square from `from` to `to`, since the pointer may jump several between frames.
    pub fn paint(self, map: &mut Map, mirror: Mirror, from: Square, to: Square) {
        let step_count = f32::from(from.distance(to).max(1));
        for step in 0..=from.distance(to) {
            let interpolate = |from: u16, to: u16| {
                egui::lerp(f32::from(from)..=f32::from(to), f32::from(step) / step_count).round()
                    as u16
            };
            let square = Square::new(interpolate(from.x, to.x), interpolate(from.y, to.y));
            self.paint_square(map, square);
            if let Some(mirrored) = mirror.reflect(&map.terrain, square) {
                if let Self::Token(token) = self {
                    Self::Token(token.to_opposite_race())
                } else {
                    self
                }
                .paint_square(map, mirrored);
            }
        }
    }

    fn paint_square(self, map: &mut Map, square: Square) {
        map.terrain.set_exists(square, self != Self::Water);
        let Self::Token(token) = self else { return map.clear_square(square) };
        // A race has one hall, so painting another moves it.
        if let Token::Building(_, BuildingKind::Hall) = token {
            map.fixed.retain(|_, placement| placement.token != token);
        }
        map.insert(square, token, None);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::war::HUMANS;

    #[test]
    fn stroke_is_continuous_and_mirrored_for_the_other_race() {
        let mut map = Map::new(5, 3);
        Brush::Water.paint(&mut map, Mirror::TopBottom, Square::new(2, 1), Square::new(4, 1));
        let hall = Brush::Token(Token::Building(HUMANS, BuildingKind::Hall));
        hall.paint(&mut map, Mirror::HalfTurn, Square::new(1, 2), Square::new(1, 1));
        assert_eq!(map.format_rows([&map.fixed, &map.units]), ["H###.", ".....", ".###h"]);
    }
}
