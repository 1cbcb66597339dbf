//! `check`.

use crate::support::binary::Workspace;
use crate::support::{assert_contains, board};

#[test]
fn valid_files_pass() {
    let text = Workspace::from_builder(&board("Ph"))
        .run("check humans board.ron orcs/peon.lua starter classic")
        .text();
    assert_eq!(text.lines().filter(|line| line.ends_with(": ok")).count(), 5);
}

#[test]
fn every_fault_of_every_file_is_found_in_one_run() {
    let plan = board("Ph")
        .human("player", "if then")
        .human("peon", "\nreturn 'north'")
        .human("soldier", "\n\nwait()");
    let workspace = Workspace::from_builder(&plan);
    workspace.write("board.ron", "(\n\n\nboard: Drawn([\"H?h\"]))");
    let output = workspace.run("check humans board.ron --json").assert_status(1);
    let parsed: serde_json::Value = serde_json::from_str(&output.stdout).unwrap();
    let diagnostics = parsed["problems"].as_array().unwrap().iter();
    let locations: Vec<_> = diagnostics
        .map(|it| format!("{} {}", it["severity"].as_str().unwrap(), it["line"]))
        .collect();
    assert_eq!(locations, ["error 1", "warning 3", "error 2", "error 4"]);
    assert_contains(
        &workspace.run("check humans").assert_status(1).stdout,
        "humans: 2 errors, 1 warning",
    );
}

#[test]
fn a_warning_alone_passes() {
    let workspace = Workspace::from_builder(&board("Ph").human("peon", "collect('n')"));
    assert_contains(&workspace.run("check humans").text(), "this `collect` does nothing");
}

#[test]
fn a_forfeit_fails() {
    let workspace =
        Workspace::from_builder(&board("Ph").human("peon", "kept = {kept, ('x'):rep(9000000)}"));
    assert_contains(
        &workspace.run("check humans").assert_status(1).stdout,
        "exceeded the memory limit",
    );
}

#[test]
fn an_order_that_changes_every_turn_gets_a_warning() {
    let workspace = Workspace::new();
    workspace.run("new mine --from rush").assert_status(0);
    let player = "return function(info)
        for _, peon in ipairs(info.peonslist) do send(peon.id, {at = info.time}) end end";
    workspace.write("mine/player.lua", player);
    assert_contains(&workspace.run("check mine").text(), "a changed order cancels a peon's work");
}
