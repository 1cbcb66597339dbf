//! Generated boards.

use std::collections::BTreeSet;

use proptest::prelude::*;
use wozcraft::engine::Side;
use wozcraft::games::war::scenario::{GeneratorConfig, Map, Token};
use wozcraft::games::war::{BuildingKind, HUMANS, Square, UnitKind};

use crate::support::create_proptest_config;

fn find_squares(map: &Map, token: Token) -> Vec<Square> {
    let all = map.fixed.iter().chain(&map.units);
    all.filter(|(_, placement)| placement.token == token).map(|(&square, _)| square).collect()
}

fn find_hall(map: &Map, race: Side) -> Square {
    let [hall] = find_squares(map, Token::Building(race, BuildingKind::Hall))[..] else {
        panic!("expected exactly one hall")
    };
    hall
}

fn assert_valid(map: &Map) {
    let terrain = &map.terrain;
    for square in terrain.squares() {
        assert_eq!(terrain.exists(square), terrain.exists(terrain.rotate_180(square)));
    }
    for layer in [&map.fixed, &map.units] {
        for (&square, placement) in layer {
            assert!(terrain.exists(square));
            assert_eq!(
                layer[&terrain.rotate_180(square)].token,
                placement.token.to_opposite_race()
            );
        }
    }
    let home = find_hall(map, HUMANS);
    let (mut reached, mut stack) = (BTreeSet::from([home]), vec![home]);
    while let Some(square) = stack.pop() {
        stack.extend(
            square.neighbours().filter(|&next| terrain.exists(next) && reached.insert(next)),
        );
    }
    assert_eq!(reached.len(), terrain.squares().filter(|&square| terrain.exists(square)).count());
    for kind in UnitKind::ALL {
        let units = find_squares(map, Token::Unit(HUMANS, kind));
        assert_eq!(units.iter().map(|unit| unit.distance(home)).collect::<Vec<_>>(), [1, 1]);
    }
    assert_eq!(map.fixed.len(), 2 + find_squares(map, Token::Resource).len());
}

#[test]
fn default_board_matches_the_documented_layout() {
    let mut north_count = 0;
    for seed in 0..100 {
        let map = GeneratorConfig::default().generate(seed);
        assert_valid(&map);
        let (home, resources) = (find_hall(&map, HUMANS), find_squares(&map, Token::Resource));
        assert_eq!(resources.len(), 120);
        assert_eq!(resources.iter().filter(|square| square.distance(home) <= 3).count(), 16);
        let corner = home.min(map.terrain.rotate_180(home));
        assert!((4..=10).contains(&corner.x) && (4..=10).contains(&corner.y));
        assert!(map.terrain.squares().any(|square| !map.terrain.exists(square)));
        north_count += u32::from(corner == home);
    }
    assert!((30..=70).contains(&north_count));
}

#[test]
fn boards_of_extreme_sizes_are_valid() {
    for (width, height) in [(12, 512), (511, 12), (512, 512)] {
        assert_valid(&GeneratorConfig { width, height, ..GeneratorConfig::default() }.generate(1));
    }
}

proptest! {
    #![proptest_config(create_proptest_config(300))]

    #[test]
    fn any_board_is_symmetric_connected_and_has_the_requested_resources(
        width in 12..40_u16, height in 12..40_u16, patches in 0..30_u32, tenths in 0..=10_u32, seed: u64,
    ) {
        let requested_count = u32::from(width * height) / 3 * tenths / 10;
        let generator_config = GeneratorConfig { width, height, resource_squares: Some(requested_count), patches: Some(patches) };
        let map = generator_config.generate(seed);
        assert_valid(&map);
        assert_eq!(find_squares(&map, Token::Resource).len() as u32, requested_count / 2 * 2);
    }
}
