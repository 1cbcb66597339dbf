//! Correction, chaining and completion.

use wozcraft::adventure::{MAX_LINE_BYTES, SOLO_PLAYER, Source};

use crate::support::{
    build_json_adventure, build_room, build_yard, get_status, run_script, start_game,
    start_strict_game,
};

fn build_kitchen() -> Vec<Source> {
    let rooms = [
        build_room("kitchen", 0, &["north>larder", "northeast>larder"], &[]),
        build_room("larder", 1, &["climb out>kitchen"], &[]),
        build_room("attic", 1, &[], &[]),
    ];
    let items = ["cup", "cap", "salt and pepper", "bread knife", "fish knife"];
    build_json_adventure(&rooms, &items.map(|item| (item, "kitchen", 0)))
}

#[test]
fn an_unambiguous_typo_is_corrected_and_reported() {
    run_script(
        &mut start_game(&build_kitchen()),
        r#"take cop => Which do you mean: "take cap" or "take cup"?
           tkae cup => (taken as "take cup")
           take cop => Taken: cap
           northwest => !larder
           nroth => In the larder"#,
    );
}

#[test]
fn a_command_that_works_as_typed_is_never_corrected() {
    let mut game = start_game(&build_yard(&[
        "chop / tree / tree / / Timber!",
        "chop / tree, gold / / / Clink.",
    ]));
    run_script(&mut game, "get gold then goto lane then drop gold then goto yard => muddy");
    assert_eq!(game.execute_line(SOLO_PLAYER, "chop the old tree").text, "Timber!");
}

#[test]
fn stag_triggers_and_names_are_corrected() {
    run_script(
        &mut start_game(&build_yard(&["unlock / gate / / / Click."])),
        "unlcok the gaet => Click.",
    );
}

#[test]
fn a_correction_never_quits_or_restores() {
    let mut game = start_game(&build_kitchen());
    assert!(!game.execute_line(SOLO_PLAYER, "quilt").should_quit);
    run_script(&mut game, "quilt => Do you mean \"quit\"?\nrestor => Do you mean \"restore\"?");
}

#[test]
fn conventional_abbreviations_are_expanded() {
    run_script(
        &mut start_game(&build_kitchen()),
        "pick up the cup => Taken: cup
         x cup => Just a cup
         look at the cap => Just a cap
         take knife => Which do you mean
         take bread => Taken: bread knife
         i => You carry: cup, bread knife
         n => In the larder",
    );
}

#[test]
fn and_chains_only_between_whole_commands() {
    let mut game = start_game(&build_kitchen());
    run_script(
        &mut game,
        "take salt and pepper and north and climb out, and then take cup => Taken: cup",
    );
    assert_eq!(get_status(&game).turns, 4);
    run_script(
        &mut crate::support::start_game(&build_yard(&["open / gate, key / / / It swings."])),
        "open gate and key => It swings.
         get key and go lane => green
         inv and look => Brass",
    );
}

#[test]
fn a_chain_stops_at_the_first_error() {
    let mut game = start_game(&build_kitchen());
    assert!(game.execute_line(SOLO_PLAYER, "take cup then drop cap then north").is_rejected);
    assert_eq!(get_status(&game).turns, 1);
}

#[test]
fn strict_games_neither_correct_nor_chain() {
    let mut game = start_strict_game(&build_kitchen());
    for line in ["tkae cup", "take the cup", "n", "take cup then north", "take cup and north"] {
        assert!(game.execute_line(SOLO_PLAYER, line).is_rejected, "{line}");
    }
    assert_eq!(get_status(&game).turns, 0);
}

#[test]
fn an_overlong_line_is_rejected() {
    let reply = start_game(&build_kitchen())
        .execute_line(SOLO_PLAYER, &format!("look{}", " ".repeat(MAX_LINE_BYTES)));
    assert_eq!(reply.text, "That is longer than the limit of 1024 bytes.");
}

#[test]
fn completion_offers_what_the_verb_can_take() {
    let mut game = start_game(&build_kitchen());
    run_script(&mut game, "take cup => Taken");
    for (line, start, completions) in [
        ("take c", 5, &["cap"][..]),
        ("drop ", 5, &["cup"]),
        ("take Bread k", 5, &["bread knife"]),
        ("look then no", 10, &["north", "northeast"]),
        ("exa", 0, &["examine"]),
    ] {
        let (offset, actual_completions) = game.complete_line(SOLO_PLAYER, line);
        assert_eq!(
            (offset, &actual_completions[..]),
            (start, &completions.iter().map(|it| it.to_string()).collect::<Vec<_>>()[..])
        );
    }
}
