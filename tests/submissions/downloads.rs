//! The whole download of Moodle or Canvas, as an archive and unpacked.

use crate::fixtures::*;

#[track_caller]
fn assert_download(parts: &[Files], players: &[&str], left_out: &[(&str, &str)]) {
    let workspace = write_files("class/", parts);
    workspace.write("class.zip", build_zip(&parts.concat()));
    for path in ["class", "class.zip"] {
        Results::run_tournament(&workspace, path)
            .assert_playing_teams(players)
            .assert_left_out(left_out)
            .assert_commands_reproduce_games(&workspace);
    }
}

#[test]
fn moodle_directories_play_under_the_students_names() {
    let archive = build_zip(&build_team("team/"));
    assert_download(
        &[
            build_file("Ann Able_101_assignsubmission_file_/team.zip", &*archive),
            build_file("Ann Able_101_assignsubmission_onlinetext_/onlinetext.html", ""),
            build_file("Bo Cole_102_assignsubmission_file/team.zip", archive),
            build_team("Bo Cole_103_assignsubmission_file/"),
            build_file("Cy Dale_104_assignsubmission_file/team.rar", "x"),
        ],
        &["Ann Able", "Bo Cole (102)", "Bo Cole (103)"],
        &[("Ann Able (onlinetext)", "not a team directory"), ("Cy Dale", "unsupported")],
    );
}

#[test]
fn a_flat_moodle_download_is_grouped_by_student() {
    assert_download(
        &[
            build_team("Ann Able_101_assignsubmission_file_"),
            build_file("Bo Cole_102_assignsubmission_file_my_team.zip", build_zip(&build_team(""))),
            build_file("Cy Dale_103_assignsubmission_onlinetext_onlinetext.html", ""),
        ],
        &["Ann Able", "Bo Cole"],
        &[("Cy Dale (onlinetext)", "not a team directory")],
    );
}

#[test]
fn canvas_files_are_grouped_by_user_id() {
    let tar = compress_gzip(&build_tar(&build_team("src/"), &[]));
    assert_download(
        &[
            build_file("ableann_11_499_player.lua", "superseded ("),
            build_file(
                "ableann_11_500_player-1.lua",
                "require('my_util') return require('level-1')",
            ),
            build_file("ableann_11_501_peon-2.lua", IDLE),
            build_file("ableann_11_502_soldier.lua", IDLE),
            build_file("ableann_11_503_my_util-1.lua", "return 1"),
            build_file("ableann_11_504_level-1.lua", IDLE),
            build_file("colebo_LATE_12_505_team-1.zip", build_zip(&build_team(""))),
            build_file("colebo_13_506_team.tar-1.gz", tar),
            build_file("dalecy_14_text.html", ""),
            build_file("eastdi_15_507_player.lua", IDLE),
        ],
        &["ableann", "colebo (12)", "colebo (13)"],
        &[
            ("ableann/ableann_11_499_player.lua", "a later upload"),
            ("dalecy", "not a team directory"),
            ("eastdi", "is missing"),
        ],
    );
}

#[test]
fn two_uploaded_archives_are_two_teams() {
    let archive = build_zip(&build_team(""));
    let names = ["ann_1_5_a.zip", "ann_1_6_a-1.zip", "anon_Xk3p9_7_a.zip", "LATE_anon_B2c_8_a.zip"];
    assert_download(
        &names.map(|name| build_file(name, &*archive)),
        &["anon_B2c", "anon_Xk3p9"],
        &[("ann", "contains 2 teams")],
    );
}

#[test]
fn names_that_only_resemble_canvas_stay_separate() {
    let archive = build_zip(&build_team(""));
    let files = ["hw_1_2_ann.zip", "hw_1_2_bo.zip"].map(|name| build_file(name, &*archive));
    assert_download(&files, &["hw_1_2_ann", "hw_1_2_bo"], &[]);
}
