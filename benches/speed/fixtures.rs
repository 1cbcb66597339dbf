//! The teams and boards that are measured.

use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use wozcraft::engine::{Game, Side};
use wozcraft::games::war::scenario::{Layout, Map, Token};
use wozcraft::games::war::{BuildingKind, Scenario, UnitKind, War};
use wozcraft::scripting::Brain;
use wozcraft::session::{Setup, Team};
use wozcraft::team::{bundled, validation};

/// `rush` against `boom` on a generated board, with the sides alternating by seed.
pub fn create_rush_vs_boom(board_size: i64, seed: u64) -> Setup<War> {
    let mut scenario = validation::load_default_scenario::<War>();
    ["width", "height"].into_iter().for_each(|key| scenario.set_rule(key, board_size).unwrap());
    let mut teams = ["rush", "boom"]
        .map(|name| bundled::find_team::<War>(name).unwrap().load_team::<War>().unwrap());
    teams.rotate_left(seed as usize % 2);
    Setup::new(scenario, seed, teams)
}

/// Each unit walks to one random square after another.
const WALKER: &str = "
local x, y
return function(info)
  local dir = x and toward(info, x, y)
  if dir then return dir end
  repeat x, y = math.random(game.width), math.random(game.height) until game.exists(x, y)
  return (toward(info, x, y))
end";

/// A square board with peons that walk with `toward`, and players that do nothing.
pub struct Crowd {
    /// The width and height of the board.
    pub size: u16,
    pub unit_count: usize,
    /// Whether about an eighth of the squares are missing, in lakes of 3 by 3.
    pub has_lakes: bool,
    pub seconds: u32,
}

impl Crowd {
    pub fn setup(&self) -> Setup<War> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut map = Map::new(self.size, self.size);
        let mut squares: Vec<_> = map.terrain.squares().collect();
        for &centre in squares.iter().filter(|_| self.has_lakes && rng.random_ratio(1, 70)) {
            let lake: Vec<_> = map.terrain.iterate_squares_within(centre, 1).collect();
            lake.into_iter().for_each(|square| map.terrain.set_exists(square, false));
        }
        squares.retain(|&square| map.terrain.exists(square));
        squares.shuffle(&mut rng);
        let halls = Side::BOTH.map(|side| Token::Building(side, BuildingKind::Hall));
        let peons = Side::BOTH.map(|side| Token::Unit(side, UnitKind::Peon));
        let resources = std::iter::repeat_n(Token::Resource, squares.len() / 20);
        let tokens = halls.into_iter().chain(peons.into_iter().cycle().take(self.unit_count));
        for (square, token) in squares.into_iter().zip(tokens.chain(resources)) {
            map.insert(square, token, None);
        }
        let layout = Layout::Drawn(Arc::new(map));
        let mut scenario = Scenario { layout, timeout_secs: self.seconds, ..Scenario::default() };
        scenario.rules.hall_damage = 0;
        let code = |role: &str| if role == "player" { "return function() end" } else { WALKER };
        let brains =
            War::ROLES.iter().map(|role| Brain::from_single_file(role, code(role))).collect();
        let team = Team { name: "walkers".into(), brains };
        Setup::new(scenario, 1, [team.clone(), team])
    }
}
