//! Files that are not valid UTF-8 or UTF-16 are reported with the file and the line.

use std::fs;

use wozcraft::adventure::draft::Draft;
use wozcraft::adventure::{Source, check};

use crate::support::{BINARY, build_command};

const JSON: &str =
    "{\"start\": 0,\r\n\"rooms\": [{\"id\": 0, \"points\": 0,\r\"description\": \"café\"}]}";
const DOT: &str = "digraph {\nsubgraph locations {\nsubgraph c { a [description=\"café\"] } } }";
const XML: &str =
    "<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>\n<actions>\n<!-- é --></actions>";
const JSON_ACTIONS: &str = "{\"actions\": [],\n\n\"author\": \"Zoé\"}";

fn encode_latin1(text: &str) -> Vec<u8> {
    text.chars().map(|character| u8::try_from(character).unwrap()).collect()
}

fn encode_utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn check_and_play_report_the_line_in_every_format() {
    for (name, text) in
        [("a.json", JSON), ("a.dot", DOT), ("a.xml", XML), ("a-actions.json", JSON_ACTIONS)]
    {
        let directory = tempfile::tempdir().unwrap();
        fs::write(directory.path().join("a.dot"), DOT).unwrap();
        fs::write(directory.path().join(name), encode_latin1(text)).unwrap();
        let mut check = assert_cmd::Command::new(BINARY);
        let result = check.current_dir(directory.path()).args(["check", name]).assert().code(1);
        let stdout = String::from_utf8_lossy(&result.get_output().stdout);
        assert!(
            stdout.contains("not valid UTF-8") && stdout.contains(&format!("{name}:3:")),
            "{stdout}"
        );

        let result = build_command(directory.path(), &["play", name]).assert().success();
        let stderr = String::from_utf8_lossy(&result.get_output().stderr);
        assert!(stderr.contains(&format!("{name}:3: the file is not valid UTF-8")), "{stderr}");
    }
}

#[test]
fn well_formed_files_have_no_error() {
    let text = format!("\u{feff}{}", JSON.replace('é', "é\u{fffd}"));
    let expected = Source::from_bytes("a.json", text.trim_start_matches('\u{feff}').as_bytes());
    assert!(!check(std::slice::from_ref(&expected)).iter().any(|diagnostic| diagnostic.is_error()));
    let utf16 = [u16::to_le_bytes, u16::to_be_bytes].map(|to_bytes| encode_utf16(&text, to_bytes));
    for bytes in utf16.into_iter().chain([text.into_bytes()]) {
        assert_eq!(Source::from_bytes("a.json", &bytes), expected);
    }
}

#[test]
fn malformed_or_unmarked_utf16_is_reported() {
    let mut truncated = encode_utf16(&format!("\u{feff}{JSON}"), u16::to_le_bytes);
    truncated.pop();
    for (bytes, expected) in [
        (truncated, "a.json:3: the file is not valid UTF-16LE"),
        (encode_utf16("{}", u16::to_le_bytes), "a.json:1: the file is not UTF-8 text"),
        (encode_utf16(JSON, u16::to_be_bytes), "a.json:1: the file is not UTF-8 text"),
    ] {
        let headline = check(&[Source::from_bytes("a.json", &bytes)])[0].format_headline();
        assert!(headline.starts_with(expected), "{headline}");
    }
}

#[test]
fn the_editor_rejects_a_file_whose_text_it_would_corrupt() {
    let errors = Draft::open(&Source::from_bytes("a.json", &encode_latin1(JSON))).unwrap_err();
    assert_eq!(errors.0[0].line, Some(3));
}
