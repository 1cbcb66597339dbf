use std::collections::BTreeMap;

use egui::Key;
use serde_json::Value;

use crate::lessons::pass_first_lesson;
use crate::window::Home;

#[test]
fn two_windows_keep_each_others_lessons_and_settings() {
    let home = Home::new();
    let [mut first, mut second] = [home.open_window(), home.open_window()];
    first.click("starter");
    first.click("rush");
    pass_first_lesson(&mut first);
    second.click("New seed");
    let seed = second.read_seed();
    second.click("Lessons");
    second.find("1 of 8 lessons passed");

    let mut third = home.open_window();
    third.find("rush/player.lua");
    assert_eq!(third.read_seed(), seed);
    third.click("Lessons");
    third.find("1 of 8 lessons passed");
}

#[test]
fn two_windows_share_the_draft_of_a_brain() {
    let home = Home::new();
    let mut windows = [home.open_window(), home.open_window()];
    for window in &mut windows {
        window.click("Lessons");
        window.click("Begin");
    }
    let [first, second] = &mut windows;
    first.replace_code("return print");
    second.click("return print");
    second.press(Key::End);
    second.type_text(" -- second");
    first.find("return print -- second");
}

#[test]
fn two_windows_share_the_draft_of_an_adventure() {
    let home = Home::new();
    let mut windows = [home.open_window(), home.open_window()];
    for window in &mut windows {
        window.click("Adventures");
        window.click("Edit");
    }
    let [first, second] = &mut windows;
    first.click("Add a room");
    second.find("Room 1");
    second.click("Add a room");
    first.find("Room 2");
}

#[test]
fn invalid_settings_and_drafts_are_reported_and_kept() {
    let home = Home::new();
    home.write("wozcraft/settings.json", "{");
    let mut window = home.open_window();
    window.find("*settings.json: invalid settings*");
    window.click("New seed");
    assert_eq!(home.read("wozcraft/settings.json"), "{");
    let seed = window.read_seed();
    home.write("wozcraft/settings.json", "{}");
    window.click("Kanonball");
    assert!(home.read("wozcraft/settings.json").contains(&seed));

    home.write("wozcraft/drafts/0.json", "{\"text\": \"mine\"}");
    window.find("*0.json: invalid draft*");
    assert_eq!(home.read("wozcraft/recovered/0.json"), "{\"text\": \"mine\"}");
}

/// A home with what the window of version 1 stored for one user.
pub fn create_version_1_home() -> Home {
    let home = Home::new();
    let files: BTreeMap<String, String> =
        serde_json::from_str(include_str!("../golden/v1/window-files.json")).unwrap();
    for (path, text) in files {
        home.write(&path, text.replace("/tmp/ann/", home.path("").to_str().unwrap()));
    }
    home
}

/// Finds each item of [`create_version_1_home`], other than the setup screen's choices.
pub fn assert_version_1_data_opens(home: &Home) {
    let mut window = home.open_window();
    window.harness.set_size([1280.0, 800.0].into());
    window.click("Lessons");
    window.find("1 of 8 lessons passed");
    window.click("Passed");
    window.find("return function(info) return toward(info, 7, 6) end");
    window.click("Lessons");

    window.click("Boards");
    window.find("there is nothing to collect");
    window.click("Tournament");
    window.find("My-board.ron");
    window.click("Adventures");
    window.type_text("restore");
    window.press(Key::Enter);
    window.find("*turn 1*");
    window.click("Edit");
    window.find("*cannot be reached*");

    window.click("Battle");
    window.click_beside("Team", "*");
    window.scroll_to_end("champion");
    window.click_nth("my-starter", window.list_texts("my-starter").len() - 1);
    window.click("Edit these brains");
    window.find("return function() print('draft') end");
    window.find("my-starter/player.lua; not saved");
}

#[test]
fn data_of_version_1_opens_and_is_written_back_unchanged() {
    let home = create_version_1_home();
    let read_settings =
        || serde_json::from_str::<Value>(&home.read("wozcraft/settings.json")).unwrap();
    let mut expected = read_settings();
    let mut window = home.open_window();
    window.find("my-starter/player.lua");
    assert_eq!(window.read_seed(), "7");
    window.click("Kanonball");
    expected["game"] = "kanonball".into();
    assert_eq!(read_settings(), expected);
    window.click("WozCraft");
    assert_version_1_data_opens(&home);
}
