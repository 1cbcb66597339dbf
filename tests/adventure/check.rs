//! The warnings about an adventure's design.

use serde_json::json;
use wozcraft::adventure::{Source, bundled, check};

use crate::support::{build_json_adventure, build_room, build_yard};

fn list_messages(sources: &[Source]) -> Vec<String> {
    let mut messages: Vec<String> = check(sources).iter().map(|it| it.message.clone()).collect();
    messages.sort();
    messages
}

#[test]
fn the_bundled_adventures_are_valid_and_nontrivial() {
    for adventure in bundled::ADVENTURES {
        assert_eq!(check(&adventure.sources()), []);
        let world = crate::support::load_world(&adventure.sources());
        assert!(world.rooms().count() >= 12 && world.things().count() >= 8);
    }
}

#[test]
fn a_key_behind_its_own_exit_is_reported() {
    let rooms = [
        build_room("hall", 0, &["in>vault+key"], &[]),
        build_room("vault", 0, &["on>niche"], &[]),
        build_room("niche", 2, &[], &[]),
    ];
    let sources = build_json_adventure(&rooms, &[("key", "niche", 0)]);
    assert_eq!(
        list_messages(&sources),
        [
            "`in` never opens: its key `key` is behind this exit",
            "`niche` cannot be reached",
            "`vault` cannot be reached",
            "the winning score of 2 is unreachable",
        ]
    );
    assert!(
        check(&sources)
            .iter()
            .any(|diagnostic| diagnostic.note.as_deref() == Some("`niche` cannot be reached (+2)"))
    );
    let locked_exit = &check(&sources)[0];
    let line = sources[0].text.lines().nth(locked_exit.line.unwrap() as usize - 1).unwrap();
    assert!(line.contains(r#""direction": "in""#) && !locked_exit.is_error());
}

#[test]
fn unreachable_descriptions_are_reported() {
    let mut hall = build_room("hall", 0, &[], &["cup"]);
    hall["descriptions"] = json!([
        {"requires": ["star"], "text": "a"},
        {"room_items": ["cup"], "inv_items": ["cup"], "text": "b"},
        {"requires": ["cup"], "text": "c"},
        {"inv_items": ["cup"], "text": "d"},
    ]);
    assert_eq!(
        list_messages(&build_json_adventure(
            &[hall, build_room("sky", 0, &[], &[])],
            &[("cup", "hall", 0), ("star", "sky", 0)]
        )),
        [
            "`hall` has no unconditional description, so it may show none",
            "`sky` cannot be reached",
            "the adventure is won before the first move",
            "this description can never show: `cup` cannot be both in the room and carried",
            "this description can never show: `star` is unobtainable",
            "this description can never show: description 3 of this room always matches first",
        ]
    );
}

#[test]
fn shadowed_exits_are_reported() {
    let rooms = [
        build_room("hall", 0, &["on>yard", "ON>hall", "look>yard"], &[]),
        build_room("yard", 1, &[], &[]),
    ];
    assert_eq!(
        list_messages(&build_json_adventure(&rooms, &[])),
        [
            "`ON` can never be taken: an earlier exit of that name opens first",
            "`look` is a command, so this exit requires `go look`",
        ]
    );
}

#[test]
fn a_score_made_unreachable_by_one_way_exits_is_reported() {
    let rooms = [
        build_room("top", 0, &["a>left", "b>right"], &[]),
        build_room("left", 1, &[], &[]),
        build_room("right", 1, &[], &[]),
    ];
    assert_eq!(
        list_messages(&build_json_adventure(&rooms, &[])),
        ["the winning score of 2 is unreachable"]
    );
}

#[test]
fn impossible_stag_actions_are_reported() {
    assert_eq!(
        list_messages(&build_yard(&[
            "sand / plank / / / a",
            "lead / goat, lane / / / b",
            "sing / vault / / / c"
        ])),
        [
            "`vault` cannot be reached",
            "the winning score of 6 is unreachable",
            "this action can never be performed: `plank` is never available",
            "this action can never be performed: `vault` cannot be reached",
            "this action can never be performed: its subjects are fixed in different locations",
        ]
    );
}
