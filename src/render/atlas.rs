//! The sprites in `assets/sprites.png`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use image::{ImageFormat, RgbaImage};

pub fn atlas() -> &'static RgbaImage {
    static ATLAS: LazyLock<RgbaImage> = LazyLock::new(|| {
        let png = include_bytes!("../../assets/sprites.png");
        image::load_from_memory_with_format(png, ImageFormat::Png)
            .expect("the atlas is generated")
            .into_rgba8()
    });
    &ATLAS
}

const COLUMN_COUNT: u32 = 16;
/// The distance between cells, in pixels.
const CELL_PITCH: u32 = 80;

static CELLS_BY_NAME: LazyLock<BTreeMap<&str, u16>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../assets/sprites.json")).expect("the index is generated")
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Sprite(u16);

impl Sprite {
    /// The width and height of a sprite, in pixels.
    pub const SIZE_PIXELS: u32 = 64;

    /// # Panics
    /// If the atlas has no such sprite.
    pub fn from_name(name: &str) -> Self {
        Self(*CELLS_BY_NAME.get(name).unwrap_or_else(|| panic!("the atlas has no {name}")))
    }

    /// The sprites `name_0`, `name_1` and so on.
    pub fn load_series<const N: usize>(name: &str) -> [Self; N] {
        std::array::from_fn(|index| Self::from_name(&format!("{name}_{index}")))
    }

    /// The number of sprites in the atlas.
    pub(super) fn count() -> usize {
        CELLS_BY_NAME.len()
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    /// The pixel at the sprite's top left corner.
    pub fn atlas_position(self) -> [u32; 2] {
        let cell = u32::from(self.0);
        [cell % COLUMN_COUNT, cell / COLUMN_COUNT]
            .map(|cells| cells * CELL_PITCH + (CELL_PITCH - Self::SIZE_PIXELS) / 2)
    }
}
