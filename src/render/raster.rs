//! A software rasterizer for quads.

use std::sync::{LazyLock, OnceLock};

use image::RgbaImage;

use super::{Colour, Point, Quad, Sprite, atlas};

/// sRGB from 0 to 1, multiplied by its alpha.
type PremultipliedRgba = [f32; 4];

/// An image of the part of `quads` within `bounds`, a top left and a bottom right corner in squares.
pub fn rasterise(quads: &[Quad], bounds: [Point; 2], pixels: [u32; 2]) -> RgbaImage {
    let mut canvas = Canvas::new(pixels);
    canvas.paint(quads, bounds);
    canvas.to_image()
}

/// A floating-point render target, initially transparent.
pub struct Canvas {
    size: [u32; 2],
    pixels: Vec<PremultipliedRgba>,
}

impl Canvas {
    pub fn new(size: [u32; 2]) -> Self {
        Self { size, pixels: vec![[0.0; 4]; size[0] as usize * size[1] as usize] }
    }

    /// Adds `quads` on top, with `bounds` stretched over the whole canvas.
    pub fn paint(&mut self, quads: &[Quad], bounds: [Point; 2]) {
        quads.iter().for_each(|quad| self.paint_quad(quad, bounds, |_, _| {}));
    }

    /// Adds `quads` to `image`, which is an image of this canvas, and leaves the canvas unchanged. A
    /// frame of an animation then costs only the pixels of its sprites.
    pub fn overlay(&mut self, quads: &[Quad], bounds: [Point; 2], image: &mut RgbaImage) {
        let mut saved_pixels = Vec::new();
        for quad in quads {
            self.paint_quad(quad, bounds, |index, value| saved_pixels.push((index, value)));
        }
        let pixels = image.as_chunks_mut().0;
        saved_pixels
            .iter()
            .for_each(|&(index, _)| pixels[index] = unpremultiply(self.pixels[index]));
        saved_pixels.into_iter().rev().for_each(|(index, value)| self.pixels[index] = value);
    }

    /// Calls `before_write` with the index and the old value of each pixel that it changes.
    fn paint_quad(
        &mut self,
        quad: &Quad,
        [origin, max]: [Point; 2],
        mut before_write: impl FnMut(usize, PremultipliedRgba),
    ) {
        // The size of a pixel, in squares.
        let pixel = [0, 1].map(|axis| (max[axis] - origin[axis]) / self.size[axis] as f32);
        let (sin, cos) = if quad.angle == 0.0 { (0.0, 1.0) } else { quad.angle.sin_cos() };
        let [width, height] = quad.size.map(f32::abs);
        let extent =
            [width * cos.abs() + height * sin.abs(), width * sin.abs() + height * cos.abs()];
        let [columns, rows] = [0, 1].map(|axis| {
            let edge =
                |sign: f32| (quad.centre[axis] + sign * extent[axis] - origin[axis]) / pixel[axis];
            edge(-0.5) as u32..(edge(0.5).ceil() as u32).min(self.size[axis])
        });
        let level = ScaledSprite::select(quad.sprite, (width / pixel[0]).max(height / pixel[1]));
        let tint = premultiply(quad.tint);
        for row in rows {
            let dy = origin[1] + (row as f32 + 0.5) * pixel[1] - quad.centre[1];
            for column in columns.clone() {
                let dx = origin[0] + (column as f32 + 0.5) * pixel[0] - quad.centre[0];
                let (x, y) = (dx * cos + dy * sin, dy * cos - dx * sin);
                let coverage =
                    compute_coverage(x, pixel[0], width) * compute_coverage(y, pixel[1], height);
                if coverage > 0.0 {
                    let source = level.sample(x / quad.size[0] + 0.5, y / quad.size[1] + 0.5);
                    let index = row as usize * self.size[0] as usize + column as usize;
                    before_write(index, self.pixels[index]);
                    blend(&mut self.pixels[index], source, tint, coverage);
                }
            }
        }
    }

    /// Composites the canvas over `colour`.
    pub fn fill_background(&mut self, colour: Colour) {
        for pixel in &mut self.pixels {
            let source = std::mem::replace(pixel, premultiply(colour));
            blend(pixel, source, [1.0; 4], 1.0);
        }
    }

    pub fn to_image(&self) -> RgbaImage {
        let mut image = RgbaImage::new(self.size[0], self.size[1]);
        for (pixel, &value) in image.as_chunks_mut().0.iter_mut().zip(&self.pixels) {
            *pixel = unpremultiply(value);
        }
        image
    }
}

/// The fraction of a pixel that lies within a span, if it is `offset` from the span's centre.
#[inline]
fn compute_coverage(offset: f32, pixel: f32, span: f32) -> f32 {
    ((pixel + span) / 2.0 - offset.abs()).min(span).min(pixel).max(0.0) / pixel
}

/// Porter and Duff's "disjoint over": the source fills the uncovered part of a pixel before it hides
/// the destination, so tiles that meet inside a pixel leave no seam.
#[inline]
fn blend(
    destination: &mut PremultipliedRgba,
    source: PremultipliedRgba,
    tint: PremultipliedRgba,
    coverage: f32,
) {
    let uncovered = 1.0 - source[3] * tint[3] * coverage;
    let destination_weight =
        if destination[3] > uncovered { uncovered.max(0.0) / destination[3] } else { 1.0 };
    let mix = |index: usize| {
        source[index] * tint[index] * coverage + destination[index] * destination_weight
    };
    *destination = [mix(0), mix(1), mix(2), mix(3)];
}

fn premultiply(colour: Colour) -> PremultipliedRgba {
    let [r, g, b, a] = colour.map(|byte| f32::from(byte) / 255.0);
    [r * a, g * a, b * a, a]
}

fn unpremultiply([r, g, b, a]: PremultipliedRgba) -> Colour {
    [r / a, g / a, b / a, a].map(|fraction| (fraction * 255.0 + 0.5) as u8)
}

#[inline]
fn lerp(from: PremultipliedRgba, to: PremultipliedRgba, fraction: f32) -> PremultipliedRgba {
    let mix = |index: usize| from[index] + (to[index] - from[index]) * fraction;
    [mix(0), mix(1), mix(2), mix(3)]
}

/// One mipmap level of a sprite.
struct ScaledSprite {
    size: usize,
    texels: Vec<PremultipliedRgba>,
}

impl ScaledSprite {
    /// The smallest level of `sprite` that is at least `pixels` wide.
    fn select(sprite: Sprite, pixels: f32) -> &'static Self {
        static MIPMAPS: LazyLock<Vec<OnceLock<Vec<ScaledSprite>>>> =
            LazyLock::new(|| (0..Sprite::count()).map(|_| OnceLock::new()).collect());
        let levels = MIPMAPS[sprite.index()].get_or_init(|| {
            std::iter::successors(Some(Self::from_atlas(sprite)), Self::downsample).collect()
        });
        levels.iter().rfind(|level| level.size as f32 >= pixels).unwrap_or(&levels[0])
    }

    fn from_atlas(sprite: Sprite) -> Self {
        let ([left, top], size) = (sprite.atlas_position(), Sprite::SIZE_PIXELS);
        let texel =
            |index| premultiply(atlas().get_pixel(left + index % size, top + index / size).0);
        Self { size: size as usize, texels: (0..size * size).map(texel).collect() }
    }

    fn downsample(&self) -> Option<Self> {
        let size = self.size / 2;
        let texel_centre = |index: usize| (index as f32 + 0.5) / size as f32;
        let texels = (0..size * size)
            .map(|index| self.sample(texel_centre(index % size), texel_centre(index / size)));
        (size > 0).then(|| Self { size, texels: texels.collect() })
    }

    /// Bilinear sampling at the texture coordinates `u` and `v`, each from 0 to 1.
    #[inline]
    fn sample(&self, u: f32, v: f32) -> PremultipliedRgba {
        let last = self.size - 1;
        let split = |fraction: f32| {
            let position = (fraction * self.size as f32 - 0.5).max(0.0).min(last as f32);
            let first = position as usize;
            (first, last.min(first + 1), position - first as f32)
        };
        let ((left, right, x), (top, bottom, y)) = (split(u), split(v));
        let row = |row: usize| {
            lerp(self.texels[row * self.size + left], self.texels[row * self.size + right], x)
        };
        lerp(row(top), row(bottom), y)
    }
}
