//! Every entry of a class plays or is listed as left out.

use wozcraft::engine::Game;
use wozcraft::games::war::War;
use wozcraft::team::Class;

use crate::fixtures::*;
use crate::support::assert_contains;

#[test]
fn loose_role_files_do_not_hide_the_students() {
    let workspace =
        write_files("class/", &[build_team(""), build_team("ann/"), build_team("bo/src/")]);
    Results::run_tournament(&workspace, "class")
        .assert_playing_teams(&["ann", "bo"])
        .assert_left_out(&[
            ("peon.lua", "loose file"),
            ("player.lua", "loose file"),
            ("soldier.lua", "loose file"),
        ]);
    let output = workspace.run("check class").text();
    assert_contains(&output, "class/ann: ok");
    assert_contains(&output, "class/peon.lua: 0 errors, 1 warning");
}

#[test]
fn an_unreadable_submission_marks_a_directory_with_role_files_as_a_class() {
    let workspace =
        write_files("class/", &[build_team(""), build_team("ann/"), build_file("bo.7z", "")]);
    Results::run_tournament(&workspace, "class rush").assert_playing_teams(&["ann", "rush"]);
}

#[test]
fn a_repeated_diagnostic_is_listed_once_with_its_count() {
    let archives = ["a", "b", "c", "d"].map(|name| build_file(&format!("ann/{name}.7z"), ""));
    let workspace = write_files("class/", &[build_team("ann/"), archives.concat()]);
    Results::run_tournament(&workspace, "class rush")
        .assert_left_out(&[("ann/a.7z", "and 3 more paths")]);
}

#[test]
fn only_system_metadata_is_not_listed() {
    let metadata = [".DS_Store", "._ann", "Thumbs.db", "__MACOSX/ann/._peon.lua", ".git/HEAD"];
    let workspace = write_files(
        "class/",
        &[
            metadata.map(|path| build_file(path, "")).concat(),
            ["ann/", "bo/", ".cy/"].map(build_team).concat(),
            ["di.7z", "ed.RAR", "flo.tar.xz", "marks.csv"].map(|it| build_file(it, "x")).concat(),
            build_file("gus/work.tar.bz2", "x"),
        ],
    );
    std::fs::create_dir(workspace.path("class/hal")).unwrap();
    Results::run_tournament(&workspace, "class")
        .assert_playing_teams(&["ann", "bo"])
        .assert_left_out(&[
            (".cy", "hidden"),
            ("di.7z", "unsupported archive format .7z"),
            ("ed.RAR", "unsupported archive format .rar"),
            ("flo.tar.xz", "unsupported archive format .tar.xz"),
            ("gus", "unsupported archive format .tar.bz2"),
            ("hal", "it is empty"),
            ("marks.csv", "loose file"),
        ]);
}

#[test]
fn several_teams_in_one_submission_are_all_named() {
    let workspace = write_files(
        "class/",
        &[
            ["ann/example/", "ann/src/a/b/c/mine/", "bo/team/", "cy/", "di/example/"]
                .map(build_team)
                .concat(),
            build_file("bo/final.zip", build_zip(&build_team(""))),
            build_file("di/player.lua", IDLE),
        ],
    );
    Results::run_tournament(&workspace, "class rush")
        .assert_playing_teams(&["cy", "rush"])
        .assert_left_out(&[
            ("ann", "2 teams: class/ann/example, class/ann/src/a/b/c/mine"),
            ("bo", "2 teams: class/bo/final.zip, class/bo/team"),
            ("di", "2 teams: class/di, class/di/example"),
        ]);
}

#[test]
fn a_handout_does_not_replace_a_team_that_cannot_be_loaded() {
    let teams = ["ann/starter/", "bo/starter/", "cy/example/", "di/src/", "ed/"].map(build_team);
    let workspace = write_files(
        "class/",
        &[
            teams.concat(),
            build_file("ann/mine/my_player.lua", IDLE),
            build_file("bo/mine.rar", "?"),
            build_file("cy/final_version/player.lua", IDLE),
            build_file("di/video.rar", "?"),
        ],
    );
    Results::run_tournament(&workspace, "class").assert_playing_teams(&["di", "ed"]);
    for name in ["ann", "bo", "cy"] {
        workspace.run(&format!("match class/{name} rush")).assert_failure(1, "2 teams");
    }
    Results::run_tournament(&workspace, "class --team di")
        .assert_left_out(&[("di/video.rar", "rar")]);
}

#[test]
fn a_student_keeps_a_name_that_resembles_something_else() {
    let build_archive = |name: &str| build_file(name, build_zip(&build_team("")));
    for names in [["hw_1_2027_ann", "lab_2_2027_bo"], ["lab_1_101_ann", "lab_1_102_bo"]] {
        let workspace = write_files("class/", &names.map(|it| build_archive(&format!("{it}.zip"))));
        Results::run_tournament(&workspace, "class").assert_playing_teams(&names);
    }
    let workspace = write_files("class/", &["", "Ann Old/", "bo/"].map(build_team));
    Results::run_tournament(&workspace, "class").assert_playing_teams(&["Ann Old", "bo"]);
    let class = build_zip(&[build_team("ann/"), build_file("bo/report.pdf", "?")].concat());
    let workspace = write_files("", &[build_file("class.zip", class)]);
    Results::run_tournament(&workspace, "class.zip rush").assert_playing_teams(&["ann", "rush"]);
}

#[test]
fn an_enclosing_team_plays_and_the_one_below_it_is_listed() {
    let teams = ["ann/", "ann/backup/", "bo/src/"].map(build_team).concat();
    let workspace = write_files("class/", &[teams, build_file("bo/tests/peon.lua", "")]);
    Results::run_tournament(&workspace, "class")
        .assert_playing_teams(&["ann", "bo"])
        .assert_left_out(&[("ann/backup", "another team"), ("bo/tests", "another team")]);
}

#[test]
fn a_directory_and_an_archive_of_one_name_stay_distinct() {
    let archive = build_zip(&build_team("ann/"));
    let workspace = write_files(
        "class/",
        &[build_team("ann/"), build_file("ann.zip", &*archive), build_file("bo.ZIP", archive)],
    );
    Results::run_tournament(&workspace, "class")
        .assert_playing_teams(&["ann", "ann.zip", "bo"])
        .assert_commands_reproduce_games(&workspace);
}

#[test]
fn a_class_in_which_no_team_loads_gives_each_reason() {
    let files = [build_file("ann/player.lua.txt", IDLE), build_file("bo.7z", "x")];
    let workspace = write_files("class/", &files);
    for command in ["tournament class", "tournament class rush"] {
        let errors = workspace.run(command).assert_status(1).stderr;
        assert_contains(&errors, "rename that to player.lua");
        assert_contains(&errors, "class/bo.7z: unsupported");
    }
    Results::run_tournament(&workspace, "class rush boom").assert_left_out(&[
        ("ann", "not a team directory"),
        ("bo.7z", "unsupported"),
        ("class", "none of its entries"),
    ]);
}

#[test]
fn a_class_archive_may_wrap_its_entries_in_a_directory() {
    let files = [
        build_team("week 3/ann/"),
        build_file("week 3/bo.tgz", compress_gzip(&build_tar(&build_team("./src/"), &[]))),
        build_file("week 3/cy/essay.txt", ""),
        build_file("README", ""),
    ];
    let workspace = write_files("", &[build_file("class.zip", build_zip(&files.concat()))]);
    Results::run_tournament(&workspace, "class.zip")
        .assert_playing_teams(&["ann", "bo"])
        .assert_left_out(&[("README", "loose file"), ("cy", "not a team directory")])
        .assert_commands_reproduce_games(&workspace);
}

#[test]
fn entries_without_a_team_index_do_not_block_a_resume() {
    let teams = ["ann/", "cy/"].map(build_team).concat();
    let workspace =
        write_files("class/", &[teams, build_file("bo.zip", ""), build_file("bz/x", "")]);
    Results::run_tournament(&workspace, "class --results class.jsonl");
    let mut broken_team = build_team("");
    broken_team[0].1 = "if".into();
    workspace.write("class/bo.zip", build_zip(&broken_team));
    workspace.write("class/al.tar", build_tar(&broken_team, &[]));
    workspace.write("class/al.7z", "x");
    workspace.write("class/a.txt", "x");
    let command = format!("tournament class --results class.jsonl --games 2 {OPTIONS}");
    assert_contains(&workspace.run(&command).assert_status(0).stderr, "resuming after 2 games");
}

#[test]
fn an_upload_is_read_as_its_directory_would_be() {
    let files = [
        build_team("class/ann/"),
        build_file("class/ann/Lib/Util.lua", "return 1"),
        build_file("class/bo.zip", build_zip(&build_team("src/"))),
        build_file("class/notes.txt", ""),
    ];
    let workspace = write_files("", &files);
    let uploaded = Class::from_files("upload", files.concat(), War::ROLES);
    let on_disk = Class::open(&workspace.path("class"), War::ROLES).unwrap().unwrap();
    for (class, is_on_disk) in [(&uploaded, false), (&on_disk, true)] {
        assert_eq!(Vec::from_iter(class.submissions.iter().map(|it| &*it.name)), ["ann", "bo"]);
        assert_eq!(class.skipped_entries[0].name, "notes.txt");
        let [ann, bo] = [0, 1].map(|index| class.submissions[index].directory.as_ref().unwrap());
        let paths = Vec::from_iter(ann.read_files().map(|(path, _)| path));
        assert_eq!(paths, ["Lib/Util.lua", "peon.lua", "player.lua", "soldier.lua"]);
        assert_eq!(ann.list_module_names()[0], "lib/util");
        assert_eq!((ann.disk_path().is_some(), bo.disk_path()), (is_on_disk, None));
    }
    let bo = uploaded.submissions[1].directory.as_ref().unwrap();
    assert_eq!(bo.read_source("peon").unwrap().file, "class/bo.zip/src/peon.lua");
}
