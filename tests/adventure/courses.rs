//! The courses' own files, from `../shared/adventures`. Run with `--ignored`.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use wozcraft::adventure::draft::Draft;
use wozcraft::adventure::locate::{check_files, read_sources};
use wozcraft::adventure::{Verdict, solve};

use crate::support::{
    build_command, get_bundled_sources, load_world, parse_json_lines, read_stdout,
};

fn get_shared_directory() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/adventures")
}

fn read_json(name: &str) -> Value {
    serde_json::from_str(&fs::read_to_string(get_shared_directory().join(name)).unwrap()).unwrap()
}

fn as_strings(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|text| text.as_str().unwrap()).collect()
}

fn list_samples(family: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(get_shared_directory().join(family))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let samples: Vec<PathBuf> = paths.filter(|path| !path.ends_with("schema.json")).collect();
    assert!(!samples.is_empty());
    samples
}

fn assert_step(id: &Value, player_move: &Value, response: &Value) {
    let context = format!("{id}: {player_move}\n{response}");
    let text = response["text"].as_str().unwrap().to_lowercase();
    for (key, expected) in player_move.as_object().unwrap() {
        let contains = |words: &str| text.contains(&words.to_lowercase());
        let is_met = match key.as_str() {
            "input" | "player" => true,
            "contains" => as_strings(expected).into_iter().all(contains),
            "absent" => !as_strings(expected).into_iter().any(contains),
            "win_score" => response["winning_score"] == *expected,
            _ => response[key] == *expected,
        };
        assert!(is_met, "{key} in {context}");
    }
}

#[test]
#[ignore = "reads ../shared"]
fn every_behavior_case_passes() {
    let cases = read_json("cases.json");
    assert!(cases[0].is_object());
    for case in cases.as_array().unwrap() {
        let steps = case["steps"].as_array().unwrap();
        let lines = steps.iter().map(|player_move| {
            let name =
                player_move["player"].as_str().map(|name| format!("{name}: ")).unwrap_or_default();
            format!("{name}{}\n", player_move["input"].as_str().unwrap())
        });
        let mut play = build_command(&get_shared_directory(), &["play", "--strict", "--json"]);
        play.args(as_strings(&case["files"])).write_stdin(lines.collect::<String>());
        let responses = parse_json_lines(&read_stdout(&mut play));
        assert_eq!(responses.len(), steps.len());
        steps
            .iter()
            .zip(&responses)
            .for_each(|(player_move, response)| assert_step(&case["id"], player_move, response));
    }
}

#[test]
#[ignore = "reads ../shared"]
fn every_sample_is_free_of_errors_and_is_solved() {
    for path in list_samples("json").into_iter().chain(list_samples("stag")) {
        assert!(
            !check_files(&path, None).iter().any(|diagnostic| diagnostic.is_error()),
            "{path:?}"
        );
        let verdict = solve(&load_world(&read_sources(&path, None).unwrap()), 1).verdict;
        assert!(matches!(verdict, Verdict::Won | Verdict::Highest), "{path:?}");
    }
}

#[test]
#[ignore = "reads ../shared"]
fn saved_drafts_match_the_schema() {
    let schema = jsonschema::validator_for(&read_json("json/schema.json")).unwrap();
    let opened = list_samples("json")
        .into_iter()
        .map(|path| Draft::open(&read_sources(&path, None).unwrap()[0]));
    let drafts = opened.map(Result::unwrap).chain([crate::draft::build_small_draft()]);
    for text in
        drafts.map(|draft| draft.to_json()).chain([get_bundled_sources("lost-peon").remove(0).text])
    {
        assert!(schema.is_valid(&serde_json::from_str(&text).unwrap()), "{text}");
    }
    assert!(!schema.is_valid(&serde_json::json!({"start": "hall"})));
}
