//! Small test worlds, and helpers that run commands in them.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::Arc;

use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use wozcraft::adventure::{
    Adventure, Game, MemorySaveStore, Parsing, SOLO_PLAYER, Source, Status, World, bundled,
};

pub const BINARY: &str = env!("CARGO_BIN_EXE_wozcraft");

/// A fixed seed makes every run test the same cases. `PROPTEST_CASES` sets their number.
pub fn build_proptest_config() -> Config {
    Config { rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..Config::default() }
}

pub fn load_world(sources: &[Source]) -> Arc<World> {
    Adventure::load(sources).unwrap_or_else(|diagnostics| panic!("{diagnostics}")).world
}

pub fn start_game(sources: &[Source]) -> Game {
    Game::new(load_world(sources), Parsing::Lenient, MemorySaveStore::default())
}

pub fn start_strict_game(sources: &[Source]) -> Game {
    Game::new(load_world(sources), Parsing::Strict, MemorySaveStore::default())
}

pub fn get_bundled_sources(name: &str) -> Vec<Source> {
    bundled::find_adventure(name).unwrap().sources()
}

pub fn get_status(game: &Game) -> Status {
    game.get_status(SOLO_PLAYER).unwrap()
}

/// Runs a script. Each line is `[NAME: ]COMMAND => TEXT`: the reply contains TEXT, or lacks
/// `!TEXT`.
#[track_caller]
pub fn run_script(game: &mut Game, script: &str) {
    for line in script.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let (input, expected) = line.split_once(" => ").expect("a line has an arrow");
        let (name, command) = input.split_once(": ").unwrap_or((SOLO_PLAYER, input));
        let reply = game.execute_line(name, command).text;
        let contains = match expected.strip_prefix('!') {
            Some(absent) => !reply.contains(absent),
            None => reply.contains(expected),
        };
        assert!(contains, "{line}\nbut the reply was:\n{reply}");
    }
}

/// A room in the Cornell 2017 dialect. An exit is `NAME>ROOM`, with `+KEY` for each key.
pub fn build_room(id: &str, points: i32, exits: &[&str], treasure: &[&str]) -> Value {
    let exits = exits.iter().map(|exit| {
        let parts: Vec<&str> = exit.split(['>', '+']).collect();
        json!({"direction": parts[0], "room_id": parts[1], "keys": parts[2..]})
    });
    json!({"id": id, "points": points, "treasure": treasure, "exits": exits.collect::<Vec<_>>(),
           "descriptions": [{"requires": [], "text": format!("In the {id}.")}]})
}

/// A JSON adventure that starts in its first room. An item is its name, its room and its points.
pub fn build_json_adventure(rooms: &[Value], items: &[(&str, &str, i32)]) -> Vec<Source> {
    let defined = items.iter().map(|(id, _, points)| {
        json!({"id": id, "description": format!("Just a {id}."), "points": points})
    });
    let item_locations = items.iter().map(|(item, room, _)| json!({"item": item, "room": room}));
    let file = json!({"rooms": rooms, "start_room": rooms[0]["id"], "win_message": "Victory!",
        "items": defined.collect::<Vec<_>>(), "start_locations": item_locations.collect::<Vec<_>>()});
    vec![Source::new("test.json", &format!("{file:#}"))]
}

const YARD: &str = r#"digraph layout {
    subgraph locations {
        subgraph cluster1 {
            yard [description = "A muddy yard"]
            subgraph artefacts {
                key [description = "Brass"]; saw [description = "Toothy"]
                gold [description = "Shiny"]; map [description = "Torn"]
            }
            subgraph furniture { gate [description = "Shut"]; tree [description = "Old"] }
            subgraph characters { goat [description = "Cross"] }
        }
        subgraph cluster2 { lane [description = "A green lane"] }
        subgraph cluster3 { vault [description = "A cold vault"] }
        subgraph cluster9 {
            storeroom [description = "Unplaced"]
            subgraph artefacts { plank [description = "Flat"]; water [description = "Wet"] }
        }
    }
    subgraph paths { yard -> lane -> yard; vault -> yard }
}"#;

/// A STAG yard. An action is `TRIGGERS / SUBJECTS / CONSUMED / PRODUCED / NARRATION`.
pub fn build_yard(actions: &[&str]) -> Vec<Source> {
    let actions = actions.iter().map(|action| {
        let parts: Vec<&str> = action.split('/').map(str::trim).collect();
        let lists = ["triggers", "subjects", "consumed", "produced"].into_iter().zip(&parts);
        let lists = lists.map(|(tag, names)| {
            let entry = if tag == "triggers" { "keyphrase" } else { "entity" };
            let names = names.split(", ").filter(|name| !name.is_empty());
            let entries: String = names.map(|it| format!("<{entry}>{it}</{entry}>")).collect();
            format!("<{tag}>{entries}</{tag}>")
        });
        let lists: String = lists.collect();
        format!("<action>{lists}<narration>{}</narration></action>\n", parts[4])
    });
    let actions = format!("<actions>\n{}</actions>", actions.collect::<String>());
    vec![Source::new("yard.dot", YARD), Source::new("yard.xml", &actions)]
}

/// Builds a `wozcraft adventure` command that runs in `directory`.
pub fn build_command(directory: &Path, arguments: &[&str]) -> assert_cmd::Command {
    let mut command = assert_cmd::Command::new(BINARY);
    command.current_dir(directory).arg("adventure").args(arguments);
    command
}

/// The standard output of a run that must succeed.
#[track_caller]
pub fn read_stdout(command: &mut assert_cmd::Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

pub fn parse_json_lines(output: &str) -> Vec<Value> {
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Runs `adventure serve` on a free port until it is dropped.
pub struct Server {
    child: Child,
    pub address: std::net::SocketAddr,
}

impl Server {
    pub fn start(arguments: &[&str]) -> Self {
        let mut command = std::process::Command::new(BINARY);
        command.args(["adventure", "serve", "--port", "0"]).args(arguments);
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let address = line.trim().trim_start_matches("Listening on ").parse().unwrap();
        Self { child, address }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

/// Runs a Graphviz `program` on `input`. Its stdout, or `None` after an error or a warning.
pub fn run_graphviz(program: &str, argument: &str, input: &str) -> Option<String> {
    let mut command = assert_cmd::Command::new(program);
    let output = command.arg(argument).write_stdin(input).output().expect("Graphviz is installed");
    eprint!("{}", String::from_utf8_lossy(&output.stderr));
    let is_clean = output.status.success() && output.stderr.is_empty();
    is_clean.then(|| String::from_utf8(output.stdout).unwrap())
}
