//! The subcommands, as a script would use them.

use std::fs;
use std::path::Path;

use serde_json::json;
use wozcraft::adventure::locate::{check_files, is_adventure};

use crate::support::{
    build_command, build_yard, get_bundled_sources, parse_json_lines, read_stdout,
};

#[test]
fn json_mode_responds_to_every_line_with_one_line() {
    let long = "x".repeat(100_000);
    let input = format!("\u{feff}Ann: get pie\r\n\n{long}\nBob Lee: look\nquit\nlook\n");
    let mut play = build_command(Path::new("."), &["play", "silent-tower", "--json"]);
    let responses = parse_json_lines(&read_stdout(play.write_stdin(input)));
    assert_eq!(responses.len(), 5);
    assert_eq!(
        responses[0],
        json!({"text": "Taken: pie.", "room": "farm", "score": 1, "winning_score": 30, "turns": 1,
               "inventory": ["pie"], "health": 3, "won": false})
    );
    assert!(responses[2]["text"].as_str().unwrap().contains("longer than the limit"));
    assert!(responses[3]["text"].as_str().unwrap().contains("Also here: Ann"));
}

#[test]
fn encodings_and_unusual_paths_give_the_same_solution() {
    let directory = tempfile::tempdir().unwrap();
    let game_directory = directory.path().join("Mes jeux é");
    fs::create_dir(&game_directory).unwrap();
    let [entities, actions] = &get_bundled_sources("silent-tower")[..] else {
        panic!("STAG has two files")
    };
    let utf16 = format!("\u{feff}{}", actions.text)
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect::<Vec<_>>();
    fs::write(game_directory.join("ACTIONS.XML"), utf16).unwrap();
    fs::write(
        game_directory.join("Entities.DOT"),
        format!("\u{feff}{}", entities.text.replace('\n', "\r\n")),
    )
    .unwrap();
    let solve = |path| read_stdout(&mut build_command(directory.path(), &["solve", path]));
    for path in ["Mes jeux é", "Mes jeux é/Entities.DOT", "Mes jeux é/ACTIONS.XML"] {
        assert_eq!(solve(path), solve("silent-tower"));
        assert!(is_adventure(&directory.path().join(path)));
    }
    assert!(!is_adventure(directory.path()) && !is_adventure(Path::new("board.ron")));
}

#[test]
fn stag_files_are_paired_by_name() {
    let directory = tempfile::tempdir().unwrap();
    let sources = build_yard(&["open / gate / / vault / It swings."]);
    for (name, text) in [
        ("a-entities.dot", &*sources[0].text),
        ("c-entities.dot", &sources[0].text),
        ("a-actions.xml", &sources[1].text),
        ("b-actions.xml", "broken"),
    ] {
        fs::write(directory.path().join(name), text).unwrap();
    }
    let path = |name| directory.path().join(name);
    assert_eq!(check_files(&path("a-entities.dot"), None), []);
    assert!(
        check_files(&path("c-entities.dot"), None)[0]
            .message
            .starts_with("has several possible paired files:")
    );
    assert_eq!(check_files(&path("c-entities.dot"), Some(&path("a-actions.xml"))), []);
}

#[test]
fn an_invalid_or_missing_file_is_reported_with_exit_status_one() {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("bad.json"), "{\n  \"rooms\": oops\n}").unwrap();
    for (file, expected) in
        [("bad.json", "bad.json:2:12"), ("lost-poen", "the bundled `lost-peon`")]
    {
        let run = build_command(directory.path(), &["play", file]).assert().code(1).stdout("");
        let error = String::from_utf8_lossy(&run.get_output().stderr);
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn solve_reports_why_there_is_no_walkthrough() {
    let directory = tempfile::tempdir().unwrap();
    let file = json!({"start": 0, "rooms": [{"id": 0}, {"id": 1, "points": 2}]});
    fs::write(directory.path().join("a.json"), file.to_string()).unwrap();
    let expected =
        "No walkthrough reaches the winning score of 2:\n  `Room 1` cannot be reached (+2)\n";
    build_command(directory.path(), &["solve", "a.json"]).assert().code(1).stdout(expected);
}
