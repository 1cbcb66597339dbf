//! `take all`, `drop all`, `it` and `again`.

use wozcraft::adventure::{Game, Parsing, SOLO_PLAYER, Source};

use crate::support::{
    build_json_adventure, build_room, build_yard, get_status, load_world, run_script, start_game,
    start_strict_game,
};

fn build_hall(exits: &[&str], items: &[&str]) -> Vec<Source> {
    let rooms = [
        build_room("hall", 0, exits, &[]),
        build_room("loft", 1, &["up>roof", "down>hall"], &[]),
        build_room("roof", 1, &["down>loft"], &[]),
    ];
    build_json_adventure(&rooms, &items.iter().map(|&item| (item, "hall", 0)).collect::<Vec<_>>())
}

fn build_default_hall() -> Vec<Source> {
    build_hall(&["up>loft"], &["cup", "ball", "fish knife"])
}

#[test]
fn all_applies_to_every_portable_item() {
    for (sources, expected) in [
        (build_default_hall(), &["cup", "ball", "fish knife"][..]),
        (build_yard(&[]), &["key", "saw", "gold", "map"]),
    ] {
        let mut game = start_game(&sources);
        for (take, drop) in [
            ("take all", "drop all"),
            ("GET EVERYTHING", "drop everything"),
            ("pick up all", "put everything down"),
            ("please take all of the items", "drop it all"),
            ("tkae all", "dorp all"),
        ] {
            assert!(!game.execute_line(SOLO_PLAYER, take).is_rejected, "{take}");
            assert_eq!(get_status(&game).inventory, expected);
            run_script(&mut game, &format!("take all => nothing here to take\n{drop} => Dropped"));
            run_script(&mut game, "inv => You carry nothing.\ndrop all => nothing to drop");
        }
        assert_eq!(get_status(&game).turns, 10 * expected.len() as u64);
    }
}

#[test]
fn except_excludes_items() {
    run_script(
        &mut start_game(&build_default_hall()),
        "take all except spoon => Name the items
         take all but => Name the items
         take all except cup, and the knife => Taken: ball.
         take all then examine cup then drop all but it then inv => You carry: cup",
    );
    let mut game = start_game(&build_yard(&[]));
    run_script(
        &mut game,
        "quickly get all and drop all my stuff but key and saw => !Dropped: key\ndrop all but kye => saw",
    );
    assert_eq!(get_status(&game).inventory, ["key"]);
}

#[test]
fn undo_reverts_all_at_once_even_after_restore() {
    let mut game = start_game(&build_default_hall());
    run_script(&mut game, "take cup => Taken");
    let before = game.state().clone();
    run_script(
        &mut game,
        "take all and up and drop all then save => Saved\nundo then restore => Restored",
    );
    run_script(&mut game, "undo then inv => cup, ball, fish knife\nundo then again => In the hall");
    assert_eq!(*game.state(), before);
}

#[test]
fn it_is_the_last_thing_named() {
    run_script(
        &mut start_game(&build_default_hall()),
        "take it => what \"it\" refers to
         x knife and take it and up and drop it => Dropped: fish knife
         pick it up then undo then look at it => Just a fish knife
         take cup => You see no cup
         take it => You see no cup
         down then take all then drop it => what \"it\" refers to",
    );
    run_script(
        &mut start_game(&build_yard(&["chop / tree, saw / / / Timber!", "pat / goat / / / Baa."])),
        "get key and drop it => Dropped: key
         get tree => cannot carry
         look at it => !muddy
         chop it => Timber!
         pat goat and examine it => goat: Cross
         chop it with the saw => Timber!",
    );
}

#[test]
fn it_distinguishes_items_with_the_same_name() {
    let text = r#"{"start": 0, "rooms": [{"id": 0, "points": 1}, {"id": 1, "points": 1}],
        "items": [{"id": 0, "name": "coin", "desc": "Tin"}, {"id": 1, "name": "coin", "desc": "Gold"}],
        "starting_inventory": [0], "item_locs": [{"item_id": 1, "room_id": 0}]}"#;
    run_script(
        &mut start_game(&[Source::new("a.json", text)]),
        "take coin then examine it => Gold",
    );
}

#[test]
fn again_repeats_the_last_command_of_a_chain() {
    run_script(
        &mut start_game(&build_default_hall()),
        "again => no command to repeat
         take cup then up => In the loft
         g => In the roof
         again => cannot go
         down and g => In the hall",
    );
    let mut game = start_game(&build_yard(&["kick / goat / health / / Ouch."]));
    run_script(&mut game, "kick goat and again => Ouch.\ng => You die");
}

#[test]
fn each_player_has_a_separate_context() {
    run_script(
        &mut Game::new_shared(load_world(&build_yard(&[])), Parsing::Lenient),
        "Ann: get key => Taken
         Bob: again => no command to repeat
         Bob: drop it => what \"it\" refers to
         Bob: get saw => Taken
         ANN: again => already carry the key
         Ann: drop it => Dropped: key
         Bob: drop all => !key",
    );
}

#[test]
fn names_of_the_adventure_take_precedence() {
    let mut hall =
        start_game(&build_hall(&["g>loft", "again>roof", "all>roof"], &["all", "it", "g", "cup"]));
    run_script(
        &mut hall,
        "take all => Taken: all.\ntake all => already carry\ntake it => Taken: it.",
    );
    assert_eq!(get_status(&hall).inventory, ["all", "it"]);
    run_script(
        &mut hall,
        "take g then drop it => Dropped: it.
         take everything => Taken: cup
         g => In the loft
         down and again => In the roof
         down and g => In the hall
         all => In the roof",
    );
    run_script(
        &mut start_game(&build_hall(&["it>loft", "take all>roof"], &["cup"])),
        "x cup then go it => In the loft\ndown then take all => In the roof",
    );
    let actions = ["all / goat / / / A.", "it / tree / / / B.", "again, g / gate / / / C."];
    run_script(
        &mut start_game(&build_yard(&[&actions[..], &["drop all / gold / / / D."]].concat())),
        "all goat => A.\nit tree => B.\ngate again => C.\ng gate => C.\ndrop all gold => D.
         get all => Taken: saw",
    );
}

#[test]
fn strict_games_have_no_shortcuts() {
    let mut strict = start_strict_game(&build_default_hall());
    run_script(&mut strict, "take cup => Taken\nhelp => !again");
    for line in ["take all", "drop all", "drop it", "again"] {
        assert!(strict.execute_line(SOLO_PLAYER, line).is_rejected, "{line}");
    }
    run_script(&mut start_game(&build_default_hall()), "help => take all, drop all\ng => again, g");
}
