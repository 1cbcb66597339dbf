//! The atlas as a texture with mipmaps.

use bevy::asset::RenderAssetUsages;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use image::{Rgba, RgbaImage};

use crate::render::atlas;

/// A further level would mix neighbouring cells of the atlas.
const MIP_LEVEL_COUNT: u32 = 4;

#[derive(Resource)]
pub struct AtlasTexture(pub Handle<Image>);

impl FromWorld for AtlasTexture {
    fn from_world(world: &mut World) -> Self {
        Self(world.add_asset(create_atlas_image()))
    }
}

fn create_atlas_image() -> Image {
    let size =
        Extent3d { width: atlas().width(), height: atlas().height(), depth_or_array_layers: 1 };
    let mut image = Image::new_uninit(
        size,
        TextureDimension::D2,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::all(),
    );
    let levels = std::iter::successors(Some(atlas().clone()), |level| Some(downsample(level)));
    image.data = Some(
        levels
            .take(MIP_LEVEL_COUNT as usize)
            .flat_map(|level| bleed_edges(&level).into_raw())
            .collect(),
    );
    image.texture_descriptor.mip_level_count = MIP_LEVEL_COUNT;
    image.sampler = ImageSampler::linear();
    image
}

/// The mean of a square of pixels, weighted by their opacity.
fn average_pixels(image: &RgbaImage, [left, top]: [u32; 2], size: u32) -> Rgba<u8> {
    let mut sum = [0; 4];
    for pixel in (0..size * size)
        .filter_map(|index| image.get_pixel_checked(left + index % size, top + index / size))
    {
        let [red, green, blue, alpha] = pixel.0.map(u32::from);
        sum = [sum[0] + red * alpha, sum[1] + green * alpha, sum[2] + blue * alpha, sum[3] + alpha];
    }
    let [red, green, blue, _] = sum.map(|channel| (channel / sum[3].max(1)) as u8);
    Rgba([red, green, blue, (sum[3] / (size * size)) as u8])
}

/// Halves the width and height.
pub fn downsample(image: &RgbaImage) -> RgbaImage {
    RgbaImage::from_fn(image.width() / 2, image.height() / 2, |x, y| {
        average_pixels(image, [2 * x, 2 * y], 2)
    })
}

/// Gives transparent pixels their neighbours' colour, so that filtering draws no dark fringe.
fn bleed_edges(image: &RgbaImage) -> RgbaImage {
    RgbaImage::from_fn(image.width(), image.height(), |x, y| match image[(x, y)] {
        Rgba([.., 0]) => {
            let Rgba([red, green, blue, _]) =
                average_pixels(image, [x.saturating_sub(1), y.saturating_sub(1)], 3);
            Rgba([red, green, blue, 0])
        }
        pixel => pixel,
    })
}
