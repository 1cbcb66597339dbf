//! The game's sprites, looked up once.

use std::sync::LazyLock;

use crate::engine::{Game, Side};
use crate::games::war::{BuildingKind, UnitKind, War};
use crate::render::Sprite;

pub static SPRITES: LazyLock<Sprites> = LazyLock::new(|| Sprites {
    races: Side::BOTH.map(|side| RaceSprites::new(War::SIDES[side])),
    resources: ["resource_low", "resource_half", "resource_full"].map(Sprite::from_name),
    ground: Sprite::load_series("ground"),
    water: Sprite::load_series("water"),
    shore: Sprite::load_series("shore"),
    fire: Sprite::load_series("fire"),
    rubble: Sprite::from_name("rubble"),
    hit: Sprite::from_name("hit"),
    miss: Sprite::from_name("miss"),
    nugget: Sprite::from_name("nugget"),
    dust: Sprite::from_name("dust"),
    fault: Sprite::from_name("fault"),
    food: Sprite::from_name("icon_food"),
});

pub struct Sprites {
    pub races: [RaceSprites; 2],
    /// From nearly empty to full.
    pub resources: [Sprite; 3],
    pub ground: [Sprite; 8],
    pub water: [Sprite; 4],
    pub shore: [Sprite; 16],
    pub fire: [Sprite; 2],
    pub rubble: Sprite,
    pub hit: Sprite,
    pub miss: Sprite,
    pub nugget: Sprite,
    pub dust: Sprite,
    pub fault: Sprite,
    pub food: Sprite,
}

pub struct RaceSprites {
    pub units: [UnitSprites; 2],
    /// Indexed by kind, then by whether the building is damaged.
    pub buildings: [[Sprite; 2]; 3],
    pub site: Sprite,
    pub shot: Sprite,
}

pub struct UnitSprites {
    pub stand: Sprite,
    pub walk: [Sprite; 4],
    pub swing: [Sprite; 3],
    pub fall: [Sprite; 2],
}

impl RaceSprites {
    fn new(race: &str) -> Self {
        let units = UnitKind::ALL.map(|kind| {
            let name = |pose| format!("{race}_{}_{pose}", kind.name());
            UnitSprites {
                stand: Sprite::from_name(&name("stand")),
                walk: Sprite::load_series(&name("walk")),
                swing: Sprite::load_series(&name("swing")),
                fall: Sprite::load_series(&name("fall")),
            }
        });
        let find_sprite = |name: &str, state| Sprite::from_name(&format!("{race}_{name}{state}"));
        let buildings = BuildingKind::ALL
            .map(|kind| ["", "_damaged"].map(|state| find_sprite(kind.name(), state)));
        Self { units, buildings, site: find_sprite("site", ""), shot: find_sprite("shot", "") }
    }
}
