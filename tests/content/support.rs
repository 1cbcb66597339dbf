//! Loads bundled content by name, and checks the generated sections of files.

use std::path::Path;
use std::{env, fs};

use assert_cmd::Command;
use wozcraft::engine::pool;
use wozcraft::games::war::{Scenario, War};
use wozcraft::replay::Recordable;
use wozcraft::replay::Recording;
use wozcraft::session::{Setup, Team};
use wozcraft::team::bundled;

pub fn load_team<G: Recordable>(name: &str) -> Team {
    bundled::find_team::<G>(name).unwrap().load_team::<G>().unwrap()
}

pub fn load_scenario<G: Recordable>(name: &str) -> G::Scenario {
    let text = bundled::find_scenario::<G>(name).unwrap();
    G::read_scenario(name, text).unwrap_or_else(|diagnostics| panic!("{diagnostics}"))
}

/// The names of WozCraft's teams, the weakest first.
pub fn list_team_names() -> Vec<String> {
    bundled::list_teams::<War>().iter().map(|team| team.directory.name().to_owned()).collect()
}

/// The bundled team `base_team`, with `player_source` as its `player.lua`.
pub fn load_team_with_player(player_source: &str, base_team: &str) -> Team {
    let mut directory = bundled::find_team::<War>(base_team).unwrap();
    directory.set_file("player.lua", player_source.into());
    directory.load_team::<War>().unwrap()
}

/// A scenario with the drawn board `rows` and no starting resources.
pub fn create_drawn_scenario(rows: &[&str], timeout_secs: u32) -> Scenario {
    let rules = "rules: (starting_resources: 0)";
    let text = format!("(timeout_secs: {timeout_secs}, board: Drawn({rows:?}), {rules})");
    Scenario::read("drawn", &text).unwrap_or_else(|diagnostics| panic!("{diagnostics}"))
}

/// Plays a match, and panics if a brain has a fault.
#[track_caller]
pub fn play_match(scenario: &Scenario, seed: u64, teams: [Team; 2]) -> Recording<War> {
    let setup = Setup::new(scenario.clone(), seed, teams);
    let (recording, _) = pool::spawn_and_wait(Recording::play(setup)).unwrap();
    if let Some(fault) = recording.summary.faults.iter().flatten().next() {
        panic!("on {:?} with seed {seed}: {}", scenario.name, fault.diagnostic);
    }
    recording
}

pub fn run_wozcraft(directory: &Path, args: &[&str]) -> assert_cmd::assert::Assert {
    Command::new(env!("CARGO_BIN_EXE_wozcraft")).current_dir(directory).args(args).assert()
}

/// Asserts that `file` has `text` between its line with `generated: NAME` and the next with
/// `end of generated`. With `UPDATE=1` in the environment, it first writes `text` there.
#[track_caller]
pub fn assert_generated(file: &str, name: &str, text: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
    let read = || fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let old = read();
    let opening = old.find(&format!("generated: {name}")).expect("an opening line");
    let start = opening + old[opening..].find('\n').unwrap() + 1;
    let closing = start + old[start..].find("end of generated").expect("a closing line");
    let end = old[..closing].rfind('\n').unwrap() + 1;
    let new = [&old[..start], text, &old[end..]].concat();
    if env::var_os("UPDATE").is_some() && new != old {
        fs::write(&path, &new).unwrap();
    }
    assert!(read() == new, "{file} is out of date: run this test with UPDATE=1");
}
