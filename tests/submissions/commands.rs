//! One team, named on the command line or in the library.

use std::process::Stdio;

use wozcraft::{Game, Scenario, Team};

use crate::fixtures::*;
use crate::support::assert_contains;
use crate::support::binary::BINARY;

#[test]
fn an_archive_is_a_team_in_every_command() {
    let files = [build_team("project/src/"), build_file("project/images/player.png", "")].concat();
    let workspace = write_files("", &[build_file("ann.zip", build_zip(&files))]);
    workspace.run(&format!("match ann.zip rush {OPTIONS}")).assert_status(0);
    assert_contains(
        &workspace.run(&format!("duel ann.zip rush --games 2 {OPTIONS}")).text(),
        "ann won",
    );
    Results::run_tournament(&workspace, "ann.zip rush").assert_playing_teams(&["ann", "rush"]);
    assert_eq!(workspace.run("check ann.zip").text(), "ann.zip: ok\n");
    workspace.run("check ann.zip/project/src/peon.lua").assert_status(0);
    workspace.run("new copy --from ann.zip").assert_status(0);
    assert_eq!(workspace.read("copy/peon.lua"), IDLE.as_bytes());
    Team::open(Game::War, workspace.path("ann.zip")).unwrap();
}

#[test]
fn a_team_with_subdirectories_is_that_team() {
    let workspace = write_files(
        "mine/",
        &[
            build_requiring_team("", "lib/util"),
            build_file("lib/util.lua", "return 1"),
            ["old/", "backup-2/", "experiment/"].map(build_team).concat(),
            build_file("old/peon.lua", "if"),
        ],
    );
    assert_eq!(workspace.run("check mine").text(), "mine: ok\n");
    Results::run_tournament(&workspace, "mine rush").assert_playing_teams(&["mine", "rush"]);
    workspace.run("new copy --from mine").assert_status(0);
    assert_eq!(workspace.read("copy/lib/util.lua"), b"return 1");

    let team = Team::open(Game::War, workspace.path("mine")).unwrap();
    let edited = team.with_file("lib/util.lua", "error('replaced')").unwrap();
    let result = Scenario::open(Game::War, "default").unwrap().play(1, [&edited, &team]);
    assert_contains(&result.err().unwrap().to_string(), "replaced");
}

#[test]
fn a_huge_subdirectory_does_not_hide_a_module() {
    let build_artifact = |index| (format!("build/{}/{index}.lua", index % 50), Vec::new());
    let files = [
        build_requiring_team("", "lib/a/b/util"),
        build_file("lib/a/b/util.lua", "return 1"),
        (0..3_000).map(build_artifact).collect(),
    ];
    let workspace = write_files("mine/", &files);
    workspace.run(&format!("match mine rush {OPTIONS}")).assert_status(0);
}

#[test]
fn an_existing_path_is_never_replaced_by_bundled_content() {
    let files = ["raider/player.lua.txt", "boom", "classic/notes.txt", "default/notes.txt"];
    let workspace = write_files("", &files.map(|path| build_file(path, IDLE)));
    for command in ["match rush", "duel rush", "tournament rush", "new copy --from"] {
        workspace.run(&format!("{command} raider")).assert_failure(1, "rename that to player.lua");
        workspace.run(&format!("{command} boom")).assert_failure(1, "boom: is a file");
    }
    workspace.run("check raider").assert_status(1);
    workspace.run("check classic").assert_status(1);
    workspace
        .run("match rush rush --scenario classic")
        .assert_failure(1, "classic: cannot be read");
    workspace.run(&format!("match rush rush {OPTIONS}")).assert_status(0);
}

#[test]
fn check_compiles_a_file_that_no_brain_requires() {
    let workspace = write_files(
        "",
        &[
            build_team("mine/"),
            build_file("mine/scratch.lua", "local x = = 1"),
            build_file("mine/lib/deep/draft.lua", "\nif then"),
            build_file("mine/lib/unused.lua", "error('not run')"),
            build_file("alone.lua", "if"),
        ],
    );
    for location in ["mine/scratch.lua:1", "mine/lib/deep/draft.lua:2", "alone.lua:1"] {
        let path = location.split(':').next().unwrap();
        let output = workspace.run(&format!("check {path}")).assert_status(1).stdout;
        assert_contains(&output, location);
        assert_contains(&output, "1 error");
    }
    assert_eq!(workspace.run("check mine/lib/unused.lua").text(), "mine/lib/unused.lua: ok\n");
    workspace.write("mine/peon.lua", "if");
    assert_contains(&workspace.run("check mine/peon.lua").assert_status(1).stdout, "1 error");
}

#[test]
fn every_command_suggests_the_other_game() {
    let workspace = write_files("mine/", &[build_file("player.lua", IDLE)]);
    for command in ["match mine rush", "duel mine rush", "tournament mine rush", "check mine"] {
        let output = workspace.run(command).assert_status(1);
        assert_contains(&(output.stdout + &output.stderr), "add --game kanonball");
    }
}

#[test]
fn check_keeps_its_status_when_its_output_is_closed() {
    let workspace = write_files("mine/", &[build_file("player.lua", "if")]);
    for arguments in [&["check", "mine"][..], &["check", "mine", "--json"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = workspace.command(BINARY);
        let status = command.args(arguments).stdout(writer).stderr(Stdio::null()).status();
        assert_eq!(status.unwrap().code(), Some(1));
    }
}
