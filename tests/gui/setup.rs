use egui::{Key, Modifiers};

use crate::window::{Home, IDLE, STANDOFF, Window};

#[test]
fn selected_teams_and_seed_persist_and_give_the_command_lines_hash() {
    let home = Home::new();
    let mut window = home.open_window();
    window.click("starter");
    window.click("rush");
    window.click_beside("Seed", "*");
    window.paste_over("7");
    drop(window);

    let mut window = home.open_window();
    window.find("rush/peon.lua");
    let orcs = window.list_texts("*/player.lua")[1].0.replace("/player.lua", "");
    window.click("Start battle");
    assert_eq!(window.play_to_end(), home.run_json(&format!("match rush {orcs} --seed 7"))["hash"]);
    window.click("Swap sides");
    window.find("Pause");
    assert_eq!(window.play_to_end(), home.run_json(&format!("match {orcs} rush --seed 7"))["hash"]);
    window.click("Back to setup");
    window.find("rush/player.lua");
    assert_eq!(window.list_texts("*/player.lua")[1].0, "rush/player.lua");
}

#[test]
fn emptied_seed_field_takes_the_typed_digits() {
    let mut window = Window::open();
    window.click_beside("Seed", "*");
    window.press_with(Modifiers::COMMAND, Key::A);
    window.press(Key::Backspace);
    window.press(Key::Home);
    window.type_text("42");
    window.press(Key::Tab);
    assert_eq!(window.read_seed(), "42");
}

#[test]
fn entered_timeout_accepts_minutes_and_persists_after_a_change_of_scenario() {
    let mut window = Window::open();
    window.click("300*");
    window.type_text("1:30");
    window.press(Key::Enter);
    window.click("default");
    window.click("duel");
    window.find("90*");
    window.click("Edit these brains");
    window.find("1:30*");
    window.click("Back");
    window.click("Reset to *");
    window.assert_absent("90*");
}

#[test]
fn enter_in_an_open_menu_does_not_start_the_battle() {
    let mut window = Window::open();
    window.click("default");
    window.press(Key::Enter);
    window.assert_absent("Back");
    window.press(Key::Escape);
    window.press(Key::Enter);
    window.find("Back");
}

#[test]
fn kanonball_teams_have_a_readable_strategy() {
    let mut window = Window::open();
    window.click("Kanonball");
    window.find("Strategy: everyone chases the ball*");
}

#[test]
fn files_with_other_names_are_assigned_to_roles_in_a_dialog() {
    let mut window = Window::open();
    let paths = ["boss", "my_peon", "hunter"]
        .map(|name| window.home.write(&format!("mine/{name}.lua"), IDLE));
    window.drop_files(&paths);
    for file in ["boss.lua", "hunter.lua"] {
        window.click("unchanged");
        window.click(file);
    }
    window.click("For Orcs");
    for label in ["mine/boss.lua", "mine/my_peon.lua", "mine/hunter.lua"] {
        window.find(label);
    }
}

#[test]
fn brain_chosen_with_its_module_goes_to_the_role_that_asked() {
    let mut window = Window::open();
    let files = [
        ("aim", "return 'n'"),
        ("hunter", "local aim = require('aim') return function() return aim end"),
    ];
    let paths = files.map(|(name, text)| window.home.write(&format!("mine/{name}.lua"), text));
    window.click("starter/soldier.lua");
    window.click("Choose files…");
    window.choose_files(&paths);
    window.find("mine/hunter.lua");
    window.assert_absent("Which file plays*");
}

#[test]
fn own_brain_without_a_roles_name_is_in_every_roles_menu() {
    let home = Home::new();
    home.write("wozcraft/teams/war/upload/Hunter.lua", IDLE);
    let mut window = home.open_window();
    window.click("starter/peon.lua");
    window.click("upload/hunter.lua");
    window.click("Start battle");
    window.find("starter+upload+starter");
}

#[test]
fn brain_dropped_during_a_battle_starts_another_with_it() {
    let mut window = Window::open();
    window.click("Start battle");
    window.drop_files(&[window.home.write("mine/player.lua", IDLE)]);
    window.click("For Humans");
    window.find("mine+starter");
    window.find("Pause");
}

#[test]
fn unused_files_of_a_drop_are_reported() {
    let mut window = Window::open();
    window.drop_files(&[window.home.write("a.ron", STANDOFF), window.home.write("notes.txt", "")]);
    window.find("a.ron");
    window.find("*notes.txt: was not used*");
}

#[test]
fn edit_button_opens_the_file_that_does_not_load() {
    let soldier = "local util = require('util')\nreturn function() end";
    let mut window =
        Window::open_standoff(&[("soldier", soldier), ("util", "local x = 1\nif then")], &[]);
    window.find("A file does not load.");
    window.click("Edit these brains");
    window.find("local x = 1\nif then");
}
