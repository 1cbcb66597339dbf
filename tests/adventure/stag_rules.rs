//! The rules of STAG adventures.

use crate::support::{build_yard, get_status, run_script, start_game, start_strict_game};

const CHOP: &str = "chop, cut down / tree, saw / tree / plank / Timber!";
const OPEN: &str = "open / gate, key / key / vault / It swings.";

#[test]
fn built_in_commands_ignore_case_punctuation_filler_and_order() {
    run_script(
        &mut start_strict_game(&build_yard(&[])),
        "Please, GET the Key! => Taken: key
         saw get => Taken: saw
         show my inventory => Toothy
         get gate => cannot carry
         get goat => cannot carry
         get gold map => what you named
         look at lane => what you named
         inv look => Which do you mean
         goto vault => cannot go
         goto storeroom => Where
         take gold => Taken
         go to the lane => A green lane",
    );
}

#[test]
fn an_action_needs_a_trigger_a_subject_and_no_extraneous_entity() {
    run_script(
        &mut start_strict_game(&build_yard(&[CHOP])),
        "chop => Say what
         chopping tree => !Timber!
         cut tree down => !Timber!
         chop tree with key => what you named
         goto lane => lane
         chop tree => not at hand
         goto yard => yard
         with the saw, cut down a plank => Timber!
         look => plank
         look => !tree",
    );
}

#[test]
fn the_longest_trigger_wins() {
    let actions = ["cut / tree / / / Nicked.", "cut down / tree / / / Felled."];
    run_script(
        &mut start_game(&build_yard(&actions)),
        "cut down tree => Felled.\ncut tree => Nicked.",
    );
}

#[test]
fn two_actions_that_could_be_performed_ask_which() {
    let mut game = start_game(&build_yard(&[OPEN, "open / key, gold / gold / / It melts."]));
    run_script(
        &mut game,
        r#"open key => "open gate with key" or "open key with gold"
           get gold then goto lane then drop gold then goto yard => muddy
           open key => It swings."#,
    );
}

#[test]
fn locations_are_subjects_and_open_and_close_paths() {
    let actions =
        [OPEN, "seal / yard / vault, lane / / Sealed.", "clear / saw / / lane / Cleared."];
    run_script(
        &mut start_game(&build_yard(&actions)),
        "open gate => swings
         goto vault => cold
         seal yard => cannot do that here
         goto yard then seal yard => Sealed.
         goto vault => cannot go
         goto lane => cannot go
         clear saw then goto lane => green",
    );
}

#[test]
fn entities_move_from_anywhere_but_another_players_inventory() {
    run_script(
        &mut start_game(&build_yard(&["wave / map / gold / goat / Waved."])),
        "Ann: get gold => Taken
         Bob: get map then goto lane then wave map => Ann carries
         Ann: drop gold => Dropped
         Bob: wave map then look => goat
         Ann: look => !gold
         Ann: look => !Bob",
    );
}

#[test]
fn health_is_capped_and_death_drops_the_inventory() {
    let mut game =
        start_game(&build_yard(&["lick / saw / health / / Ouch.", "rub / gold / / health / Ah."]));
    run_script(
        &mut game,
        "rub gold then lick saw then health => is 2
         rub gold then rub gold then health => is 3
         get saw then goto lane then lick saw then lick saw => !You die
         lick saw => You die
         inv => nothing
         goto lane => Toothy",
    );
    assert_eq!(get_status(&game).health, 3);
}

#[test]
fn each_location_and_action_scores_once() {
    run_script(
        &mut start_game(&build_yard(&[OPEN, "pat / goat / / / Baa."])),
        "score => 1 of 5
         pat goat then pat goat then goto lane then goto yard then score => 3 of 5
         open gate then goto vault => everywhere",
    );
}

#[test]
fn adventure_names_take_precedence_over_commands() {
    let actions = [
        "save / goat / / / Rescued.",
        "take / gold / / / Stolen.",
        "drop / saw / / / Clang.",
        "look under / tree / / / Roots.",
        "water / water, tree / / / Watered.",
        "milk / goat / / water / Thin stuff.",
    ];
    run_script(
        &mut start_game(&build_yard(&actions)),
        "save goat => Rescued.
         take gold => Stolen.
         take key => Taken
         drop saw => Clang.
         drop key => Dropped
         look under tree => Roots.
         get map => Taken: map
         map => you are here
         milk goat then get water => Taken: water
         water tree => Watered.",
    );
}
