//! Every bundled unit implements the five standard orders, and has no directional bias.

use std::collections::BTreeMap;

use wozcraft::engine::Reason;
use wozcraft::games::war::{BuildingKind, Direction, Event, HUMANS, ORCS, Scenario, Square, War};
use wozcraft::replay::Recording;

use crate::support::{create_drawn_scenario, list_team_names, load_team_with_player, play_match};

/// Plays a match in which the humans' units get `order` at the start, and the orcs' none.
fn play_with_order(team: &str, order: &str, scenario: &Scenario, seed: u64) -> Recording<War> {
    let player = format!(
        "return function(info)
           local unit = info.peonslist[1] or info.soldierslist[1]
           if info.time == 0 then send(unit.id, {order}) end
         end"
    );
    play_match(
        scenario,
        seed,
        [
            load_team_with_player(&player, team),
            load_team_with_player("return function() end", "starter"),
        ],
    )
}

/// Asserts `predicate` for each team's peon and soldier after `order`. `U` in `rows` is that unit.
fn assert_for_each_unit(rows: &[&str], order: &str, predicate: impl Fn(&Recording<War>) -> bool) {
    for (team, letter) in list_team_names().iter().flat_map(|team| [(team, "P"), (team, "S")]) {
        let rows: Vec<_> = rows.iter().map(|row| row.replace('U', letter)).collect();
        let scenario = create_drawn_scenario(&Vec::from_iter(rows.iter().map(String::as_str)), 120);
        assert!(
            predicate(&play_with_order(team, order, &scenario, 1)),
            "{team}'s {letter} and {order}"
        );
    }
}

fn get_final_square(recording: &Recording<War>) -> Square {
    recording.last_board().pieces.units.values().next().unwrap().square
}

fn count_enemy_buildings(recording: &Recording<War>) -> u32 {
    recording.last_board().pieces.count_pieces(ORCS).buildings
}

const CORRIDOR_ROWS: &[&str] = &["U..#......#f", "...#.......#", "......f...##"];

#[test]
fn move_goes_there_without_fighting_and_waits() {
    assert_for_each_unit(CORRIDOR_ROWS, "{kind = 'move', x = 10, y = 1}", |recording| {
        get_final_square(recording) == Square::new(10, 1) && count_enemy_buildings(recording) == 2
    });
}

#[test]
fn guard_fights_what_it_meets_and_stays_within_two_squares() {
    assert_for_each_unit(CORRIDOR_ROWS, "{kind = 'guard', x = 10, y = 3}", |recording| {
        get_final_square(recording).distance(Square::new(10, 3)) <= 2
            && count_enemy_buildings(recording) == 1
    });
}

#[test]
fn fight_searches_until_the_enemy_is_eliminated() {
    for order in ["{kind = 'fight', x = 5, y = 1}", "{kind = 'fight'}"] {
        assert_for_each_unit(&["U..#...f", "...#....", "f......."], order, |recording| {
            recording.summary.outcome.unwrap().reason == Reason::Elimination
        });
    }
}

#[test]
fn collect_starts_at_the_given_square_and_then_searches() {
    let scenario = create_drawn_scenario(&["P...$.....#f", "...........#", ".........$.."], 120);
    for team in list_team_names() {
        let recording = play_with_order(&team, "{kind = 'collect', x = 10, y = 3}", &scenario, 1);
        let first =
            (0..100).flat_map(|tick| recording.events(tick)).find_map(|event| match event {
                Event::Collected { from, .. } => Some(from),
                _ => None,
            });
        assert_eq!(first, Some(Square::new(10, 3)), "{team}");
        assert_eq!(recording.last_board().side_stats[HUMANS].collected, 360, "{team}");
    }
}

#[test]
fn build_collects_the_price_builds_once_and_resumes_collecting() {
    let scenario = create_drawn_scenario(&["P.......$$.#f", "........$$.##", "........$$..."], 60);
    for team in list_team_names() {
        let recording = play_with_order(
            &team,
            "{kind = 'build', building = 'farm', x = 8, y = 2}",
            &scenario,
            1,
        );
        let pieces = &recording.last_board().pieces;
        let built = pieces.buildings.iter().filter(|(id, _)| id.side == HUMANS);
        let built = built
            .map(|(_, building)| (building.kind, building.square.distance(Square::new(8, 2)) <= 3));
        assert_eq!(Vec::from_iter(built), [(BuildingKind::Farm, true)], "{team}");
        assert!(pieces.stocks[HUMANS] > 300, "{team}");
    }
}

#[test]
fn ties_between_directions_are_broken_uniformly() {
    const SEEDS: u64 = 160;
    for rows in [["fff", "fSf", "fff"], ["$$$#f", "$P$##", "$$$##"]] {
        let scenario = create_drawn_scenario(&rows, 1);
        for team in list_team_names() {
            let mut counts = BTreeMap::from(Direction::NAMES.map(|name| (name, 0)));
            for seed in 0..SEEDS {
                for event in play_with_order(&team, "{kind = 'none'}", &scenario, seed).events(0) {
                    if let Event::Attack { direction, .. } | Event::Collecting { direction, .. } =
                        event
                    {
                        *counts.get_mut(direction.name()).unwrap() += 1;
                    }
                }
            }
            assert!(counts.values().all(|count| (6..=36).contains(count)), "{team}: {counts:?}");
        }
    }
}
