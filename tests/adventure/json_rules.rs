//! The rules of JSON adventures.

use serde_json::json;

use crate::support::{
    build_json_adventure, build_room, get_status, run_script, start_game, start_strict_game,
};

#[test]
fn an_exit_opens_when_each_key_is_carried_or_lies_in_the_room() {
    let rooms = [
        build_room("hall", 0, &["in>vault+brass+iron", "out>shed"], &[]),
        build_room("shed", 0, &["back>hall"], &[]),
        build_room("vault", 1, &[], &[]),
    ];
    let mut game =
        start_game(&build_json_adventure(&rooms, &[("brass", "hall", 0), ("iron", "shed", 0)]));
    run_script(
        &mut game,
        "in => locked
         take brass => Taken
         out => In the shed
         drop brass => Dropped
         take iron => Taken
         back => In the hall
         in => locked
         out then take brass then back then drop iron => Dropped
         in => In the vault",
    );
    assert_eq!(get_status(&game).turns, 10);
}

#[test]
fn the_first_description_whose_items_are_available_is_shown() {
    let mut hall = build_room("hall", 0, &["out>shed"], &[]);
    hall["descriptions"] = json!([
        {"requires": ["lamp", "oil"], "text": "Bright."},
        {"room_items": ["lamp"], "text": "A lamp stands here."},
        {"inv_items": ["lamp"], "text": "Your lamp is dry."},
        {"requires": [], "text": "Dark."},
    ]);
    let rooms = [hall, build_room("shed", 1, &["back>hall"], &[])];
    run_script(
        &mut start_game(&build_json_adventure(&rooms, &[("lamp", "hall", 0), ("oil", "shed", 0)])),
        "look => A lamp stands here.
         take lamp then look => Your lamp is dry.
         out then drop lamp then take oil then back => Dark.
         drop oil then out then take lamp then back => Bright.",
    );
}

#[test]
fn rooms_score_once_and_treasures_while_they_lie_in_place() {
    let rooms = [
        build_room("hall", 1, &["down>pit"], &["cup"]),
        build_room("pit", -4, &["up>hall"], &["gem"]),
    ];
    let mut game =
        start_game(&build_json_adventure(&rooms, &[("cup", "hall", 10), ("gem", "hall", 100)]));
    run_script(
        &mut game,
        "score => 11 of 107
         take cup then take gem then score => is 1 of
         down then up then down then score => is -3 of
         drop gem => !Victory!
         up then drop cup => Victory!
         take cup then drop cup => !Victory!
         take cup => Taken",
    );
    assert!(get_status(&game).won);
}

#[test]
fn a_game_won_at_the_start_says_so_once() {
    run_script(
        &mut start_game(&build_json_adventure(&[build_room("cell", 0, &[], &[])], &[])),
        "inv => Victory!\nlook => !Victory!",
    );
}

#[test]
fn only_a_move_that_succeeds_is_a_turn() {
    let mut game = start_game(&build_json_adventure(
        &[build_room("cell", 0, &[], &[])],
        &[("Tin Cup", "cell", 0)],
    ));
    run_script(
        &mut game,
        "drop tin cup => You carry no Tin Cup
         go west => cannot go
         xyzzy => do not understand
         examine tin cup => Just a Tin Cup
         TAKE  tin   CUP => Taken: Tin Cup
         take tin cup => already
         turns => 1 turn.",
    );
}

#[test]
fn exits_may_be_named_like_commands() {
    let exits = ["look>a", "go>b", "go to gap>c", "map>d", "get out>e", "save>f"];
    let mut rooms = vec![build_room("hub", 0, &exits, &[])];
    rooms.extend(["a", "b", "c", "d", "e", "f"].map(|id| build_room(id, 1, &["back>hub"], &[])));
    let mut game = start_strict_game(&build_json_adventure(&rooms, &[]));
    run_script(&mut game, "look => In the hub");
    for (command, id) in ["go look", "go", "go to gap", "map", "get out", "save"].iter().zip('a'..)
    {
        run_script(
            &mut game,
            &format!("{command} => In the {id}.\nmap => you are here\nback => hub"),
        );
    }
}

#[test]
fn of_two_exits_with_one_name_the_first_that_opens_is_taken() {
    let rooms = [
        build_room("fork", 0, &["on>high+wings", "on>low"], &[]),
        build_room("low", 1, &["back>fork"], &[]),
        build_room("high", 1, &[], &[]),
    ];
    run_script(
        &mut start_game(&build_json_adventure(&rooms, &[("wings", "low", 0)])),
        "on => In the low\ntake wings then back then on => In the high",
    );
}

#[test]
fn a_name_inside_another_means_only_itself() {
    let rooms = [build_room("hall", 0, &[], &[]), build_room("shed", 1, &[], &[])];
    let items = [("key ring", "hall", 0), ("key", "shed", 0), ("ring", "hall", 0)];
    run_script(
        &mut start_game(&build_json_adventure(&rooms, &items)),
        "take key => You see no key here\ntake ring => Taken: ring.\ntake key ring => Taken: key ring",
    );
}

#[test]
fn a_key_in_another_players_inventory_unlocks_nothing() {
    let rooms = [build_room("hall", 0, &["in>vault+key"], &[]), build_room("vault", 1, &[], &[])];
    run_script(
        &mut start_game(&build_json_adventure(&rooms, &[("key", "hall", 0)])),
        "Ann: take key => Taken
         Bob: in => locked
         Bob: look => Also here: Ann
         ANN: in => In the vault
         Bob: score => 1 of 1",
    );
}
