//! The game's sprites, looked up once.

use std::sync::LazyLock;

use crate::engine::Game;
use crate::games::kanonball::{Body, Kanonball, Player};
use crate::render::Sprite;

pub static SPRITES: LazyLock<Sprites> = LazyLock::new(|| Sprites {
    players: Kanonball::SIDES.map(|team| Body::ALL.map(|body| PlayerSprites::new(team, body))),
    goals: Kanonball::SIDES.map(|team| Sprite::from_name(&format!("{team}_goal"))),
    floor: Sprite::load_series("floor"),
    wall: Sprite::from_name("wall"),
    pillar: Sprite::from_name("pillar"),
    pad: Sprite::from_name("pad"),
    ball: Sprite::from_name("ball"),
    hit: Sprite::from_name("hit"),
    miss: Sprite::from_name("miss"),
    fault: Sprite::from_name("fault"),
    disc: Sprite::from_name("disc"),
    ring: Sprite::from_name("ring"),
    arrow: Sprite::from_name("arrow"),
    trophy: Sprite::from_name("icon_trophy"),
});

pub struct Sprites {
    players: [[PlayerSprites; 3]; 2],
    pub goals: [Sprite; 2],
    pub floor: [Sprite; 2],
    pub wall: Sprite,
    pub pillar: Sprite,
    pub pad: Sprite,
    pub ball: Sprite,
    pub hit: Sprite,
    pub miss: Sprite,
    pub fault: Sprite,
    pub disc: Sprite,
    pub ring: Sprite,
    pub arrow: Sprite,
    pub trophy: Sprite,
}

impl Sprites {
    pub fn for_player(&self, player: &Player) -> &PlayerSprites {
        &self.players[player.side][player.body as usize]
    }
}

pub struct PlayerSprites {
    pub stand: Sprite,
    pub run: [Sprite; 4],
    pub throw: Sprite,
    pub tackle: Sprite,
    pub down: Sprite,
}

impl PlayerSprites {
    fn new(team: &str, body: Body) -> Self {
        let name = |pose| format!("{team}_{}_{pose}", body.name());
        let [stand, throw, tackle, down] =
            ["stand", "throw", "tackle", "down"].map(|pose| Sprite::from_name(&name(pose)));
        Self { stand, run: Sprite::load_series(&name("run")), throw, tackle, down }
    }
}
