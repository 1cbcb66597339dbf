use std::io::Write;

use egui::Key;

use crate::storage::{assert_version_1_data_opens, create_version_1_home};
use crate::window::{Home, IDLE, STANDOFF, Window, read_zip_entry};

fn open_my_files(home: &Home) -> Window {
    let mut window = home.open_window();
    window.click("My files");
    window
}

#[test]
fn renamed_team_keeps_its_draft_and_stays_selected_on_the_setup_screen() {
    let home = create_version_1_home();
    home.write_team("wozcraft/teams/war/taken", &[]);
    let mut window = open_my_files(&home);
    window.click_beside("my-starter", "Rename…");
    window.paste_over("taken");
    window.press(Key::Enter);
    window.find("That name is already in use.");
    window.paste_over("Zoë");
    window.press(Key::Enter);
    assert_eq!(home.list("wozcraft/teams/war"), ["Zoë", "taken"]);
    window.click_beside("Zoë", "Export");
    assert_eq!(
        read_zip_entry(&window.take_export(), "Zoë/player.lua"),
        "return function() print('draft') end"
    );
    window.click("Battle");
    window.click("Edit these brains");
    window.find("Zoë/player.lua; not saved");
}

#[test]
fn deleting_asks_and_removes_the_team_everywhere() {
    let home = create_version_1_home();
    let mut window = open_my_files(&home);
    window.click_beside("my-starter", "Delete…");
    window.click("Cancel");
    assert_eq!(home.list("wozcraft/teams/war"), ["my-starter"]);
    window.click_beside("my-starter", "Delete…");
    window.click("Delete");
    assert_eq!((home.list("wozcraft/teams/war").len(), home.list("wozcraft/drafts").len()), (0, 1));
    window.click("Tournament");
    window.assert_absent("my-starter");
    window.click("Battle");
    window.find("starter/player.lua");
}

#[test]
fn item_is_replaced_only_by_a_valid_one_and_after_asking() {
    let home = create_version_1_home();
    let mut window = open_my_files(&home);
    window.click_beside("My-board.ron", "Replace…");
    window.choose_files(&[home.write("broken.ron", "(")]);
    window.find("*broken.ron:1: *");
    window.click_beside("My-board.ron", "Replace…");
    window.choose_files(&[home.write("other.ron", STANDOFF)]);
    window.click("Replace");
    assert_eq!(home.read("wozcraft/boards/war/My-board.ron"), STANDOFF);

    window.click_beside("my-starter", "Replace…");
    window.choose_files(&[home.write_team("other", &[])]);
    window.click("Replace");
    assert_eq!(home.read("wozcraft/teams/war/my-starter/player.lua"), IDLE);
    assert_eq!(home.list("wozcraft/drafts").len(), 1);
}

#[test]
fn importing_the_same_team_twice_keeps_one_and_an_invalid_board_is_not_kept() {
    let home = Home::new();
    let mut window = open_my_files(&home);
    let paths = [home.write_team("mine", &[]), home.write("broken.ron", "(")];
    window.drop_files(&paths);
    window.drop_files(&paths);
    window.find("*broken.ron:1: *");
    assert_eq!(
        (home.list("wozcraft/teams/war"), home.list("wozcraft/boards/war")),
        (vec!["mine".into()], vec![])
    );
    window.drop_files(&[home.write_team("mine", &[("peon", "return print")])]);
    window.click("Keep both");
    assert_eq!(home.list("wozcraft/teams/war"), ["mine", "mine-2"]);
}

#[test]
fn imported_team_goes_to_the_game_whose_roles_it_has() {
    let home = Home::new();
    let mut window = open_my_files(&home);
    home.write("ball/player.lua", IDLE);
    window.drop_files(&[home.write_team("army", &[]), home.path("ball")]);
    assert_eq!(
        ["war", "kanonball"].map(|game| home.list(&format!("wozcraft/teams/{game}"))),
        [["army"], ["ball"]]
    );
}

#[test]
fn backup_with_invalid_settings_restores_the_rest() {
    let (old_home, home) = (create_version_1_home(), Home::new());
    old_home.write("wozcraft/settings.json", "{");
    let mut window = open_my_files(&home);
    window.drop_files(&[home.write("backup.zip", export_everything(&old_home))]);
    assert_eq!(home.list("wozcraft/teams/war"), ["my-starter"]);
    assert_eq!(home.read("wozcraft/recovered/settings.json"), "{");
}

fn export_everything(home: &Home) -> Vec<u8> {
    let mut window = open_my_files(home);
    window.click("Export everything…");
    window.take_export().bytes
}

#[test]
fn export_of_everything_restores_on_another_computer() {
    let home = Home::new();
    let backup = home.write("backup.zip", export_everything(&create_version_1_home()));
    let mut window = open_my_files(&home);
    for _ in 0..2 {
        window.drop_files(std::slice::from_ref(&backup));
        window.find("Imported 6 items.");
    }
    assert_version_1_data_opens(&home);
}

#[test]
fn import_overwrites_nothing() {
    let home = Home::new();
    let paths = ["teams/war/my-starter/player.lua", "lessons/step/soldier.lua", "board-draft.ron"];
    paths.iter().for_each(|path| _ = home.write(&format!("wozcraft/{path}"), "mine"));
    let mut window = open_my_files(&home);
    window.drop_files(&[home.write("backup.zip", export_everything(&create_version_1_home()))]);
    window.find("*have new names*");
    assert_eq!(paths.map(|path| home.read(&format!("wozcraft/{path}"))), ["mine"; 3]);
    assert_eq!(home.list("wozcraft/teams/war"), ["lesson-step", "my-starter", "my-starter-2"]);
    assert_eq!(home.list("wozcraft/boards/war"), ["My-board.ron", "board-draft.ron"]);
    window.click_beside("lesson-step", "Export");
    assert!(
        read_zip_entry(&window.take_export(), "lesson-step/soldier.lua")
            .contains("toward(info, 7, 6)")
    );
}

#[test]
fn backup_with_a_path_outside_the_data_directory_is_refused() {
    let home = Home::new();
    let mut archive = zip::ZipWriter::new(std::fs::File::create(home.path("backup.zip")).unwrap());
    for name in ["wozcraft-backup-version", "../outside.txt"] {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(b"1\n").unwrap();
    }
    archive.finish().unwrap();
    let mut window = open_my_files(&home);
    window.drop_files(&[home.path("backup.zip")]);
    window.find("*has a path outside the backup");
    assert!(!home.path("outside.txt").exists());
}
