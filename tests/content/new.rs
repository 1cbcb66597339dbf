//! `wozcraft new`.

use std::fs;

use serde_json::Value;
use wozcraft::games::war::War;
use wozcraft::team::bundled;

use crate::support::run_wozcraft;

#[test]
fn a_copy_of_each_team_gives_the_same_match_hash() {
    let root = tempfile::tempdir().unwrap();
    let hash = |team: &str| {
        let args = ["match", team, "starter", "--seed", "1", "--timeout", "40", "--json"];
        let assertion = run_wozcraft(root.path(), &args).success();
        serde_json::from_slice::<Value>(&assertion.get_output().stdout).unwrap()["hash"].clone()
    };
    for team in bundled::list_teams::<War>() {
        let (name, copy) =
            (team.directory.name(), format!("mes équipes/{}", team.directory.name()));
        run_wozcraft(root.path(), &["new", &copy, "--from", name]).success();
        assert_eq!(hash(&copy), hash(name), "{name}");
    }
}

#[test]
fn a_new_team_is_the_starter_with_stubs_and_editor_settings() {
    let root = tempfile::tempdir().unwrap();
    run_wozcraft(root.path(), &["new", "."]).success();
    let read = |file| fs::read_to_string(root.path().join(file)).unwrap();
    assert!(read("player.lua").starts_with("-- Strength 1:"));
    assert_eq!(read("stubs.lua"), bundled::get_stubs::<War>());
    let settings: Value = serde_json::from_str(&read(".luarc.json")).unwrap();
    assert_eq!(settings["runtime.version"], "Lua 5.5");
    run_wozcraft(root.path(), &["check", "."]).success().stdout(".: ok\n");
}

#[test]
fn nothing_is_written_if_a_file_exists_in_any_letter_case() {
    for name in ["soldier.lua", "Soldier.LUA", ".luarc.json"] {
        let root = tempfile::tempdir().unwrap();
        fs::write(root.path().join(name), "mine").unwrap();
        let assertion = run_wozcraft(root.path(), &["new", "."]).code(1);
        assert!(String::from_utf8_lossy(&assertion.get_output().stderr).contains(name));
        assert_eq!(fs::read_dir(root.path()).unwrap().count(), 1);
        assert_eq!(fs::read_to_string(root.path().join(name)).unwrap(), "mine");
    }
}

#[test]
fn an_unknown_team_leaves_no_directory() {
    let root = tempfile::tempdir().unwrap();
    let assertion = run_wozcraft(root.path(), &["new", "mine", "--from", "rsuh"]).code(1);
    assert!(String::from_utf8_lossy(&assertion.get_output().stderr).contains("rush"));
    assert!(!root.path().join("mine").exists());
}
