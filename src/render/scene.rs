//! A frame as a list of sprites.

use std::sync::LazyLock;

use super::Sprite;

pub type Point = [f32; 2];
/// sRGB, with straight alpha.
pub type Colour = [u8; 4];

static SOLID: LazyLock<Sprite> = LazyLock::new(|| Sprite::from_name("solid"));

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad {
    pub sprite: Sprite,
    pub centre: Point,
    /// A negative width mirrors it.
    pub size: Point,
    /// Clockwise, in radians.
    pub angle: f32,
    pub tint: Colour,
}

impl Quad {
    /// One square in size.
    pub fn new(sprite: Sprite, centre: Point) -> Self {
        Self { sprite, centre, size: [1.0; 2], angle: 0.0, tint: [u8::MAX; 4] }
    }

    /// A rectangle of solid colour.
    pub fn new_rectangle(corner: Point, size: Point, tint: Colour) -> Self {
        let centre = [corner[0] + size[0] / 2.0, corner[1] + size[1] / 2.0];
        Self { size, tint, ..Self::new(*SOLID, centre) }
    }

    pub fn line(from: Point, to: Point, width: f32, tint: Colour) -> Self {
        let size = [(to[0] - from[0]).hypot(to[1] - from[1]), width];
        Self { size, tint, ..Self::new(*SOLID, Self::lerp(from, to, 0.5)) }.with_direction(from, to)
    }

    pub fn lerp(from: Point, to: Point, fraction: f32) -> Point {
        [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * fraction)
    }

    pub fn with_direction(self, from: Point, to: Point) -> Self {
        Self { angle: (to[1] - from[1]).atan2(to[0] - from[0]), ..self }
    }

    pub fn scaled(self, factor: f32) -> Self {
        Self { size: self.size.map(|length| length * factor), ..self }
    }

    pub fn translated(self, dx: f32, dy: f32) -> Self {
        Self { centre: [self.centre[0] + dx, self.centre[1] + dy], ..self }
    }

    pub fn mirrored(self, is_mirrored: bool) -> Self {
        Self {
            size: [if is_mirrored { -self.size[0] } else { self.size[0] }, self.size[1]],
            ..self
        }
    }

    pub fn tinted(self, tint: Colour) -> Self {
        Self { tint, ..self }
    }

    /// Multiplies its opacity.
    pub fn faded(mut self, opacity: f32) -> Self {
        self.tint[3] = (f32::from(self.tint[3]) * opacity.clamp(0.0, 1.0)) as u8;
        self
    }

    /// Its top left, top right, bottom right and bottom left corners, before any mirroring.
    pub fn corners(&self) -> [Point; 4] {
        let (sin, cos) = if self.angle == 0.0 { (0.0, 1.0) } else { self.angle.sin_cos() };
        [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(|[x, y]| {
            let (x, y) = (x * self.size[0], y * self.size[1]);
            [self.centre[0] + x * cos - y * sin, self.centre[1] + x * sin + y * cos]
        })
    }
}

/// Text on the board. Only the window draws it.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub position: Point,
    pub text: String,
}

#[derive(Debug, Default)]
pub struct Scene {
    pub quads: Vec<Quad>,
    pub labels: Vec<Label>,
}
