//! Brains and scenarios in every supported encoding and under any file name.

use std::fs;

use serde_json::Value;

use crate::support::binary::{BINARY, CommandOutput, Workspace};
use crate::support::melee;

const FILES: [&str; 4] = ["humans/player.lua", "humans/peon.lua", "humans/part.lua", "board.ron"];

/// Its hash covers a line of a fault, a string of several lines, and text that is not ASCII.
fn create_workspace() -> Workspace {
    let peon = "print(require('part'))\nif turn == 2 then error() end";
    Workspace::from_builder(
        &melee().rule("timeout_secs", 3).file("part", "return [[é\n]]").human("peon", peon),
    )
}

fn get_hash(output: CommandOutput) -> Value {
    output.json()["hash"].take()
}

fn encode_utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").replace('\n', "\r\n").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_encoding_and_line_ending_gives_the_same_match() {
    let encoders: [fn(&str, &str) -> Vec<u8>; _] = [
        |text, _| format!("\u{feff}{text}").into(),
        |text, _| text.replace('\n', "\r\n").into(),
        |text, comment| {
            text.replacen('\n', &format!(" {comment}\n"), usize::from(comment == "//"))
                .replace('\n', "\r")
                .into()
        },
        |text, _| encode_utf16(text, u16::to_le_bytes),
        |text, _| encode_utf16(text, u16::to_be_bytes),
        |text, comment| [text.as_bytes(), comment.as_bytes(), b" \xe9t\xe9\n"].concat(),
        |text, comment| format!("{text}{comment} no line end").into(),
    ];
    let expected_hash = get_hash(create_workspace().play("--json"));
    for encode in encoders {
        let workspace = create_workspace();
        for file in FILES {
            let comment = if file.ends_with("ron") { "//" } else { "--" };
            workspace.write(file, encode(str::from_utf8(&workspace.read(file)).unwrap(), comment));
        }
        assert_eq!(get_hash(workspace.play("--json")), expected_hash);
    }
}

#[test]
fn file_names_and_paths_do_not_change_the_hash() {
    let workspace = create_workspace();
    let expected_hash = get_hash(workspace.play("--json"));
    workspace.write("Mes équipes/._peon.lua", [0, 5, 22, 7]);
    for (from, to) in [
        ("humans/peon.lua", "humans/Peon.lua"),
        ("humans/part.lua", "humans/PART.LUA"),
        ("Mes équipes/._peon.lua", "humans/._peon.lua"),
        ("humans", "Mes équipes/a b"),
        ("board.ron", "Gué.RON"),
    ] {
        fs::rename(workspace.path(from), workspace.path(to)).unwrap();
    }
    assert_eq!(
        get_hash(workspace.run("match 'Mes équipes/a b/' orcs --scenario Gué.RON --seed 1 --json")),
        expected_hash
    );
    let mut command = workspace.command(BINARY);
    command
        .current_dir(workspace.path("Mes équipes/a b"))
        .args(["match", "."])
        .arg(workspace.path("orcs"));
    assert_eq!(
        get_hash(CommandOutput::capture(command.args([
            "--scenario",
            "../../Gué.RON",
            "--seed",
            "1",
            "--json"
        ]))),
        expected_hash
    );
}

#[test]
fn a_missing_or_misplaced_file_is_named() {
    let workspace = create_workspace();
    workspace.run("match . orcs").assert_failure(1, "contains 2 teams: ./humans, ./orcs");
    workspace
        .run("match humans/peon.lua orcs")
        .assert_failure(1, "is a file, not a team directory");
    workspace.run("match humans orcs --scenario orcs").assert_failure(1, "orcs: cannot be read");
    fs::rename(workspace.path("humans/peon.lua"), workspace.path("humans/peon.lua.txt")).unwrap();
    workspace.play("").assert_failure(1, "the directory has peon.lua.txt: rename that to peon.lua");
    fs::remove_file(workspace.path("orcs/soldier.lua")).unwrap();
    workspace.play("").assert_failure(1, "soldier.lua: is missing");
}

#[test]
fn an_oversized_brain_is_rejected() {
    let workspace = create_workspace();
    workspace.write("humans/peon.lua", vec![b' '; (1 << 20) + 1]);
    workspace.play("").assert_failure(1, "peon.lua: is larger than the limit of 1 MiB");
}
