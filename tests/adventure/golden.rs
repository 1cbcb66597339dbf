//! Saves that version 0.1.0 wrote still restore to the state that it reported. Never regenerate
//! them.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::{build_command, parse_json_lines, read_stdout};

/// Restores `save`, and returns each player's JSON response to `look`.
fn restore_golden_save(source: &str, save: &str, players: &[&str]) -> Vec<Value> {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden/v1/adventure");
    let commands: String = players.iter().map(|name| format!("{name}: look\n")).collect();
    let input = format!("{}: restore {save}\n{commands}", players[0]);
    let mut command = build_command(&directory, &["play", source, "--json"]);
    let mut responses = parse_json_lines(&read_stdout(command.write_stdin(input)));
    let restore_response = responses.remove(0);
    let text = restore_response["text"].as_str().unwrap();
    assert!(text.starts_with("Restored."), "{text}");
    responses
}

fn select_state(response: &Value) -> Value {
    ["room", "score", "turns", "health", "inventory"].map(|key| response[key].clone()).into()
}

#[test]
fn json_save_restores_both_players() {
    let responses = restore_golden_save("lost-peon", "lost-peon.save", &["Ann", "Zoë O'Neil"]);
    assert_eq!(
        responses.iter().map(select_state).collect::<Vec<_>>(),
        [
            json!([8, 123, 60, 3, ["lantern", "helmet", "tabard", "war horn"]]),
            json!([4, 123, 3, 3, []]),
        ]
    );
}

/// The save has a death, and two players whose names differ only in the apostrophe.
#[test]
fn stag_save_restores_all_players() {
    let players = ["Ann", "Bo-Li", "O'Neil", "O\u{2bc}Neil"];
    let responses = restore_golden_save("silent-tower", "silent-tower.save", &players);
    assert_eq!(
        responses.iter().map(select_state).collect::<Vec<_>>(),
        [
            json!(["farm", 24, 56, 3, []]),
            json!(["gatehouse", 24, 9, 2, ["pie", "key"]]),
            json!(["barn", 24, 1, 3, []]),
            json!(["square", 24, 1, 3, []]),
        ]
    );
    let room_text = responses[1]["text"].as_str().unwrap();
    let things = room_text.lines().filter_map(|line| line.strip_prefix("  ")?.split(':').next());
    assert_eq!(
        things.collect::<Vec<_>>(),
        ["herb", "grunt", "axe", "kindling", "pickaxe", "flint"]
    );
}

#[test]
fn save_of_a_dot_file_with_uncommon_syntax_restores() {
    let responses = restore_golden_save("hut.dot", "hut.save", &["player"]);
    assert_eq!(select_state(&responses[0]), json!(["café", 4, 6, 3, ["42"]]));
    assert_eq!(responses[0]["text"], "café: Warm\nPaths: loft, hut, well");
}

#[test]
fn save_of_a_windows_1252_file_restores() {
    let responses = restore_golden_save("windows-1252.json", "windows-1252.save", &["player"]);
    assert_eq!(select_state(&responses[0]), json!(["yard", 2, 2, 3, ["cup"]]));
    assert_eq!(responses[0]["won"], true);
}
