//! Valid and invalid arena files.

use wozcraft::games::kanonball::{EXAMPLE, Kanonball, Scenario};
use wozcraft::team::bundled;

use crate::support::assert_contains;

const VALID: &str = r#"(
    links: [
        ("west", "middle", 20, E),
        ("middle", "east", 20, E),
    ],
    goals: [(node: "west", team: Red), (node: "east", team: Blue)],
    players: [
        (name: "ann", body: Ecto, team: Red, node: "middle"),
        (name: "bob", body: Uber, team: Blue, node: "middle"),
    ],
    ball: Held(Red, "ann"),
    layout: {"west": (0, 0), "middle": (1.5, -2)},
    turns: 50,
)"#;

#[test]
fn each_error_is_reported_with_its_line() {
    let append_link = |link: &str| format!("20, E), {link},\n    ]");
    let last_link = "20, E),\n    ]";
    for (old, new, line, expected_error) in [
        (r#"Red, node: "middle""#, r#"Red, node: "midle""#, 8, "did you mean"),
        (r#"node: "east""#, r#"node: "p""#, 6, r#"unknown node "p""#),
        (
            last_link,
            &append_link(r#"("west", "far", 9, E)"#),
            4,
            r#""west" has two links in the direction E"#,
        ),
        (
            last_link,
            &append_link(r#"("far", "east", 9, E)"#),
            4,
            r#""east" has two links in the direction W"#,
        ),
        (last_link, &append_link(r#"("far", "off", 9, E)"#), 4, "is disconnected"),
        (last_link, &append_link(r#"("east", "east", 9, N)"#), 4, "linked to itself"),
        (last_link, &append_link(r#"("east", "\u{1b}[2J", 9, N)"#), 4, "no control character"),
        (last_link, "0, E),\n    ]", 4, "cost must be from 1"),
        (last_link, "20, East),\n    ]", 4, "East"),
        (r#", (node: "east", team: Blue)"#, "", 6, "blue has no goal"),
        (r#"node: "east""#, r#"node: "west""#, 6, "both goals are on the same node"),
        (r#""bob""#, r#""ann""#, 9, "duplicate player name"),
        ("Uber, team: Blue", "Uber, team: Red", 7, "blue must have 1 to 16 players, got 0"),
        ("Uber", "Ubre", 9, "did you mean"),
        (r#"Blue, node: "middle""#, r#"Blue, node: "east""#, 7, "cannot start on a goal"),
        ("Held(Red", "Held(Blue", 11, r#"blue has no player "ann""#),
        (r#"Held(Red, "ann")"#, r#"At("west")"#, 11, "the ball starts on a goal"),
        ("(1.5, -2)", "(NaN, 0)", 12, "coordinates must be from"),
        ("turns: 50", "turns: 0", 13, "turns must be from 1"),
        ("turns: 50", "rules: (uber_pase: 3)", 13, "uber_pace"),
        ("turns: 50", r#"grid: (rows: ["..", ".x"])"#, 13, "unknown letter 'x'"),
        ("turns: 50", r#"grid: (rows: ["..", "."])"#, 13, "row has 1 squares"),
    ] {
        assert!(VALID.contains(old), "{old}");
        let diagnostics = Scenario::read("bad.ron", &VALID.replace(old, new)).unwrap_err();
        assert_contains(&diagnostics.0[0].to_string(), expected_error);
        assert_eq!(diagnostics.0[0].line, Some(line), "{diagnostics}");
    }
}

#[test]
fn all_diagnostics_are_reported_in_one_pass() {
    let text = VALID.replace(r#"node: "middle""#, r#"node: "x""#).replace("50", "-1");
    assert_eq!(Scenario::read("bad.ron", &text).unwrap_err().0.len(), 3);
}

#[test]
fn too_many_nodes_are_rejected() {
    let grid = format!("grid: (rows: {:?})", vec![".".repeat(201); 200]);
    let diagnostics = Scenario::read("big.ron", &VALID.replace("turns: 50", &grid)).unwrap_err();
    assert_contains(&diagnostics.to_string(), "at most 40000 nodes");
}

#[test]
fn the_example_is_a_fragment() {
    assert!(Scenario::read_fragment("example", EXAMPLE).is_ok());
    assert_contains(
        &Scenario::read("example", EXAMPLE).unwrap_err().to_string(),
        "blue has no goal",
    );
}

#[test]
fn arenas_round_trip_through_ron() {
    let bundled = bundled::list_scenarios::<Kanonball>().into_iter().map(|(_, text)| text);
    for text in bundled.chain([VALID]) {
        let arena = Scenario::read("first", text).unwrap();
        for include_defaults in [false, true] {
            assert_eq!(
                Scenario::read("again", &arena.write(include_defaults)).as_ref(),
                Ok(&arena)
            );
        }
    }
}
