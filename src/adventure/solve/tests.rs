//! Compares the solver with an exhaustive search, on small worlds.

use std::collections::HashSet;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::subsequence;
use proptest::test_runner::RngSeed;
use serde_json::json;

use super::*;
use crate::adventure::world::{ActionId, RoomId, ThingId};
use crate::adventure::{Adventure, Source, rules};

const ROOM_COUNT: usize = 4;

/// The highest score of any play.
fn find_highest_score(world: &World) -> i64 {
    let things = (0..world.things.len()).map(ThingId);
    let moves: Vec<Move> = (things.flat_map(|thing| [Move::Take(thing), Move::Drop(thing)]))
        .chain((0..ROOM_COUNT).map(|room| Move::Go(RoomId(room))))
        .chain((0..world.actions.len()).map(|action| Move::Perform(ActionId(action))))
        .collect();
    let (mut pending, mut seen, mut highest) =
        (vec![State::new_solo(world)], HashSet::new(), i64::MIN);
    while let Some(state) = pending.pop() {
        highest = highest.max(state.score);
        let view = state.view(world, PlayerId::FIRST);
        for &player_move in
            moves.iter().filter(|&&player_move| rules::validate_move(view, player_move).is_ok())
        {
            let mut next = state.clone();
            next.apply_move(world, PlayerId::FIRST, player_move);
            let State {
                players, locations, visited, performed, opened_paths, closed_paths, ..
            } = next.clone();
            let player = (players[0].room, players[0].health);
            if seen.insert((player, locations, visited, performed, opened_paths, closed_paths)) {
                pending.push(next);
            }
        }
    }
    highest
}

fn generate_json_world() -> impl Strategy<Value = Vec<Source>> {
    let keys = prop_oneof![Just(Vec::new()), subsequence(vec![0, 1, 2], 0..=2)];
    let exit = ("[a-e]", 0..ROOM_COUNT, keys)
        .prop_map(|(name, room, keys)| json!({"direction": name, "room": room, "to_unlock": keys}));
    let room = (-1..3, vec(exit, 1..5), subsequence(vec![0, 1, 2], 0..=2));
    (vec(room, ROOM_COUNT), vec((-1..4, 0..ROOM_COUNT), 3)).prop_map(|(rooms, items)| {
        let rooms = rooms.into_iter().enumerate().map(|(id, (points, exits, treasures))| {
            json!({"id": id, "points": points, "exits": exits, "to_drop": treasures})
        });
        let (items, placed): (Vec<_>, Vec<_>) = (items.into_iter().enumerate())
            .map(|(id, (points, room))| {
                (json!({"id": id, "points": points}), json!({"item_id": id, "room_id": room}))
            })
            .unzip();
        let rooms: Vec<_> = rooms.collect();
        let file = json!({"rooms": rooms, "items": items, "item_locs": placed, "start": 0});
        vec![Source::new("random.json", &file.to_string())]
    })
}

fn generate_stag_world() -> impl Strategy<Value = Vec<Source>> {
    let names = vec!["t0", "t1", "t2", "t3", "r0", "r1", "r2", "r3"];
    let generate_changes = || subsequence([&names[..], &["health"]].concat(), 0..=2);
    let action = (subsequence(names.clone(), 1..=2), generate_changes(), generate_changes());
    let things = vec((0..=ROOM_COUNT, any::<bool>()), 4);
    (things, vec((0..ROOM_COUNT, 0..ROOM_COUNT), 2..9), vec(action, 1..5)).prop_map(
        |(things, paths, actions)| {
            let mut dot = "digraph { subgraph locations {".to_owned();
            for (room, name) in ["r0", "r1", "r2", "r3", "storeroom"].into_iter().enumerate() {
                dot += &format!("subgraph {{ {name} ");
                for (thing, &(_, is_fixed)) in things.iter().enumerate().filter(|it| it.1.0 == room)
                {
                    let kind = if is_fixed { "furniture" } else { "artefacts" };
                    dot += &format!("subgraph {kind} {{ t{thing} }}");
                }
                dot += "}";
            }
            let paths: String =
                paths.iter().map(|(from, to)| format!("r{from} -> r{to};")).collect();
            let actions =
                actions.into_iter().enumerate().map(|(id, (subjects, consumed, produced))| {
                    json!({"triggers": [format!("do{id}")], "subjects": subjects,
                   "consumed": consumed, "produced": produced})
                });
            let actions = json!({"actions": actions.collect::<Vec<_>>()}).to_string();
            vec![
                Source::new("a.dot", &format!("{dot} }} {paths} }}")),
                Source::new("a.json", &actions),
            ]
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(9),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_json_world_is_solved_exactly_when_it_can_be_won(sources in generate_json_world()) {
        let world = Adventure::load(&sources).unwrap().world;
        let can_be_won = find_highest_score(&world) >= world.winning_score;
        let expected = if can_be_won { Verdict::Won } else { Verdict::Impossible };
        prop_assert_eq!(solve(&world, 1).verdict, expected);
    }

    /// The solver never drops an artefact, which could cost a point in a more complex world.
    #[test]
    fn a_stag_world_is_played_to_its_highest_score(sources in generate_stag_world()) {
        let world = Adventure::load(&sources).unwrap().world;
        let solution = solve(&world, 1);
        prop_assert_ne!(solution.verdict, Verdict::GaveUp);
        prop_assert_eq!(solution.score, find_highest_score(&world));
    }
}
