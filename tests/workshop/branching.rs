//! Resuming from a tick with an edited brain.

use bevy_tasks::block_on;
use wozcraft::games::war::HUMANS;
use wozcraft::replay;

use crate::replays::round_trip;
use crate::support::{TestMatch, board, melee};

#[test]
fn a_branch_keeps_earlier_events_and_changes_later_ones() {
    let first = melee().finish();
    let branch = TestMatch::play_to_end(
        first.recording.setup.branch(40, &melee().human("peon", "").teams()),
    );
    let until = |played: &TestMatch, end| {
        Vec::from_iter(played.events().into_iter().filter(|(tick, _)| *tick < end))
    };
    assert_eq!(until(&branch, 40), until(&first, 40));
    assert_ne!(until(&branch, 50), until(&first, 50));
    assert_eq!(block_on(replay::verify(&round_trip(&branch.recording, true))), Ok(()));
}

#[test]
fn the_edited_role_loses_its_lua_state_and_keeps_its_orders() {
    let create_body =
        |name| format!("if info.time == 300 then print('{name}', turn, info.action.kind) end");
    let plan = board("PS.p")
        .human("player", "send(1, {kind = 'go'})")
        .human("soldier", &create_body("soldier"));
    let plan = plan.both("peon", &create_body("old")).rule("timeout_secs", 1);
    let setup = plan
        .finish()
        .recording
        .setup
        .branch(2, &plan.clone().human("peon", &create_body("new")).teams());
    assert_eq!(
        TestMatch::play_to_end(setup).printed(),
        ["new 2 go", "soldier 4 none", "old 4 none"]
    );
}

#[test]
fn an_edited_module_is_an_edit_and_a_renamed_file_is_not() {
    let plan = board("Ph").human("peon", "require('part')").file("part", "return 1");
    let mut renamed = plan.teams();
    renamed[HUMANS].brains[1].main.file = "elsewhere.lua".into();
    assert_eq!(plan.setup().branch(5, &renamed).history.edits, []);
    assert_eq!(
        plan.setup().branch(5, &plan.clone().file("part", "return 2").teams()).history.edits.len(),
        1
    );
}

#[test]
fn a_branch_of_a_branch_keeps_the_earlier_edits_and_drops_the_later() {
    let create_printing_plan =
        |word: &str| board("Ph").human("peon", &format!("print('{word}')")).rule("timeout_secs", 1);
    let edited_twice = create_printing_plan("a")
        .setup()
        .branch(2, &create_printing_plan("b").teams())
        .branch(6, &create_printing_plan("c").teams());
    assert_eq!(TestMatch::play_to_end(edited_twice.clone()).printed().concat(), "aabbbbcccc");
    assert_eq!(
        TestMatch::play_to_end(edited_twice.branch(4, &create_printing_plan("a").teams()))
            .printed()
            .concat(),
        "aabbaaaaaa"
    );
}
