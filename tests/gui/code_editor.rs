use egui::{Key, Modifiers};

use crate::window::{IDLE, Window, read_zip_entry};

fn open_editor(our_files: &[(&str, &str)]) -> Window {
    let mut window = Window::open_standoff(our_files, &[]);
    window.click("Edit these brains");
    window
}

#[test]
fn typing_in_a_bundled_team_makes_one_copy_and_keeps_the_cursor() {
    let mut window = Window::open();
    window.click("Edit these brains");
    window.replace_code("return ");
    window.type_text("print");
    window.find("return print");
    window.click("Back");
    window.find("my-starter/player.lua");
    assert_eq!(window.home.list("wozcraft/teams/war"), ["my-starter"]);
}

#[test]
fn undo_does_not_restore_another_teams_code() {
    let mut window = open_editor(&[]);
    window.replace_code("return print");
    window.harness.run_steps(30);
    window.click("Back");
    window.click("ours");
    window.click("rush");
    window.click("Edit these brains");
    window.click("-- Strength 3*");
    window.press_with(Modifiers::COMMAND, Key::Z);
    window.find("-- Strength 3*");
    assert_eq!(window.home.list("wozcraft/teams/war"), [""; 0]);
}

#[test]
fn tab_indents_the_selected_lines_and_pasted_crlf_is_normalized() {
    let mut window = open_editor(&[]);
    window.replace_code("return function()\r\n\r\n-- é\r\nend");
    window.find("return function()\n\n-- é\nend");
    window.press_with(Modifiers::COMMAND, Key::A);
    window.press(Key::Tab);
    window.press(Key::Tab);
    window.find("    return function()\n\n    -- é\n    end");
    window.press_with(Modifiers::SHIFT, Key::Tab);
    window.find("  return function()\n\n  -- é\n  end");
    window.press_with(Modifiers::COMMAND, Key::Z);
    window.press(Key::ArrowRight);
    window.press(Key::Enter);
    window.press(Key::Tab);
    window.type_text("--");
    window.click("Save");
    assert_eq!(
        window.home.read("ours/player.lua"),
        "    return function()\n\n    -- é\n    end\n      --"
    );
}

#[test]
fn revert_asks_first() {
    let mut window = open_editor(&[]);
    window.replace_code("return print");
    window.click("Revert");
    window.click("Cancel");
    window.find("return print");
    window.click("Revert");
    window.click("Discard my edits");
    window.find(IDLE);
}

#[test]
fn draft_persists_after_closing_and_a_changed_file_is_not_overwritten_unasked() {
    let mut window = open_editor(&[]);
    window.replace_code("return print");
    let home = window.home.clone();
    drop(window);
    home.write("ours/player.lua", "return type");

    let mut window = home.open_window();
    window.click("Edit these brains");
    window.find("return print");
    window.click("Save");
    window.click("Cancel");
    assert_eq!(home.read("ours/player.lua"), "return type");
    window.click("Save");
    window.click("Overwrite it");
    assert_eq!(home.read("ours/player.lua"), "return print");
}

#[test]
fn fault_marker_follows_edits_and_is_removed_when_fixed() {
    let mut window = open_editor(&[("player", "return function()\n  act()\nend")]);
    let is_in_editor = |(_, rect): &(String, egui::Rect)| rect.top() > 300.0;
    let wait_for_markers = |window: &mut Window, expected: &[&str]| {
        window.wait_until(&format!("markers {expected:?}"), |window| {
            let markers =
                window.list_texts("ours/player.lua:*: attempt*").into_iter().filter(is_in_editor);
            markers
                .map(|(text, _)| text.split(':').nth(1).unwrap().to_owned())
                .eq(expected.iter().copied())
                .then_some(())
        });
    };
    window.seek(2);
    wait_for_markers(&mut window, &["2"]);
    window.replace_code("-- one\n-- two\nreturn function()\n  act()\nend");
    wait_for_markers(&mut window, &["4"]);
    window.replace_code("return function()\n  act()  -- edited\nend");
    wait_for_markers(&mut window, &[]);
    window.replace_code("local function act() end\nreturn function()\n  act()\nend");
    wait_for_markers(&mut window, &["3"]);
    window.click("Resume from tick 2");
    wait_for_markers(&mut window, &[]);
}

#[test]
fn file_that_several_roles_load_has_one_tab() {
    let peon = "require('util') return require('soldier')";
    let soldier = "require('util') return function() end";
    let mut window = open_editor(&[("peon", peon), ("soldier", soldier), ("util", "return 1")]);
    window.click("peon.lua");
    window.find(peon);
    assert_eq!(["soldier.lua", "util.lua"].map(|name| window.list_texts(name).len()), [1, 1]);
    window.click("util.lua");
    window.find("return 1");
}

#[test]
fn export_of_a_mixed_team_has_each_roles_brain_with_its_edits() {
    let mut window = Window::open();
    window.drop_files(&[window.home.write("mine/hunter.lua", IDLE)]);
    window.click_nth("unchanged", 0);
    window.click("hunter.lua");
    window.click("For Humans");
    window.click("Edit these brains");
    window.replace_code("return print");
    window.click("soldier.lua");
    window.click("Export…");
    let file = window.take_export();
    assert_eq!(read_zip_entry(&file, "mine+starter/player.lua"), "return print");
    window.home.write(&file.name, &file.bytes);
    assert!(window.home.run_json("match mine+starter.zip rush --timeout 1")["hash"].is_string());
}
