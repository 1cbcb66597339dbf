//! Symbolic links, named pipes and names that are not UTF-8.

use std::fs;
use std::os::unix::fs::symlink;

use crate::fixtures::*;
use crate::support::binary::Workspace;

fn create_pipe(workspace: &Workspace, path: &str) {
    assert!(workspace.command("mkfifo").arg(path).status().unwrap().success());
}

#[test]
fn a_named_pipe_is_never_opened() {
    let workspace = write_files("class/", &["ann/", "bo/", "cy/"].map(build_team));
    fs::remove_file(workspace.path("class/cy/peon.lua")).unwrap();
    for path in ["class/cy/peon.lua", "class/ann/unused.lua", "class/di.zip", "class/ed"] {
        create_pipe(&workspace, path);
    }
    let reason = "not a regular file";
    Results::run_tournament(&workspace, "class")
        .assert_playing_teams(&["ann", "bo"])
        .assert_left_out(&[("cy", reason), ("di.zip", reason), ("ed", reason)]);
    workspace.run("match class/cy rush").assert_failure(1, reason);
    workspace.run("match class/di.zip rush").assert_failure(1, reason);
    workspace.run("check class/ann/unused.lua").assert_status(1);
}

#[test]
fn a_link_is_followed_only_inside_its_submission() {
    let workspace = write_files(
        "",
        &[
            build_requiring_team("class/ann/src/", "util"),
            build_file("class/ann/shared/util.lua", "return 1"),
            build_team("elsewhere/"),
            build_team("class/cy/")[..2].to_vec(),
            build_requiring_team("class/di/", "lib.peon"),
            build_file("class/flo/notes.txt", ""),
        ],
    );
    for (target, path) in [
        ("../shared/util.lua", "class/ann/src/util.lua"),
        ("../elsewhere", "class/bo"),
        ("../ann/src/soldier.lua", "class/cy/soldier.lua"),
        ("../../elsewhere", "class/di/lib"),
        ("absent", "class/ed"),
        ("../ann/src", "class/flo/team"),
    ] {
        symlink(target, workspace.path(path)).unwrap();
    }
    let reason = "outside the submission";
    Results::run_tournament(&workspace, "class")
        .assert_playing_teams(&["ann", "bo"])
        .assert_left_out(&[
            ("cy", reason),
            ("di", reason),
            ("di/lib", reason),
            ("ed", "broken"),
            ("flo", reason),
        ])
        .assert_commands_reproduce_games(&workspace);
    workspace.run("match class/cy rush").assert_failure(1, reason);
}

#[test]
fn only_a_real_require_reports_an_unlisted_directory() {
    let workspace = write_files("mine/", &[build_team("")]);
    symlink("absent", workspace.path("mine/lib")).unwrap();
    let command = format!("match mine rush {OPTIONS}");
    workspace.write("mine/peon.lua", format!("local text = \"require 'lib.util'\" {IDLE}"));
    workspace.run(&command).assert_status(0);
    workspace.write("mine/peon.lua", format!("require [[lib.util]] {IDLE}"));
    workspace.run(&command).assert_failure(1, "mine/lib: is a broken symbolic link");
}

#[test]
fn link_loops_do_not_stop_a_team() {
    let files = [build_team(""), build_file("a/x.lua", ""), build_file("b/y.lua", "")];
    let workspace = write_files("mine/", &files);
    for (target, path) in [(".", "self"), ("../b", "a/b"), ("../a", "b/a"), ("z.lua", "z.lua")] {
        symlink(target, workspace.path(&format!("mine/{path}"))).unwrap();
    }
    assert_eq!(workspace.run("check mine").text(), "mine: ok\n");
}

/// Other Unix file systems reject such names.
#[cfg(target_os = "linux")]
#[test]
fn names_that_are_not_utf8_play_and_stay_distinct() {
    use std::os::unix::ffi::OsStrExt;

    let workspace = write_files("class/", &["a/", "b/"].map(build_team));
    for (old_name, new_name) in [("class/a", b"Jos\x82"), ("class/b", b"Jos\x8a")] {
        let new_path = workspace.path("class").join(std::ffi::OsStr::from_bytes(new_name));
        fs::rename(workspace.path(old_name), new_path).unwrap();
    }
    Results::run_tournament(&workspace, "class")
        .assert_playing_teams(&["Jos%82", "Jos%8A"])
        .assert_commands_reproduce_games(&workspace);
}
