use egui::{Key, Modifiers};

use crate::window::Window;

fn open_editor() -> Window {
    let mut window = Window::open();
    window.click("Adventures");
    window.click("Edit");
    window
}

#[test]
fn adventure_is_played_with_a_fixed_width_map() {
    let mut window = Window::open();
    window.click("Adventures");
    for command in ["north", "map"] {
        window.type_text(command);
        window.press(Key::Enter);
        window.find(&format!("> {command}"));
    }
    window.find("*turn 1*");
    let fonts = window.harness.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
        egui::Shape::Text(text) if text.galley.text().contains('|') => {
            Some(text.galley.job.sections[0].format.font_id.family.clone())
        }
        _ => None,
    });
    assert_eq!(fonts.collect::<Vec<_>>(), [egui::FontFamily::Monospace]);
}

#[test]
fn adventure_is_edited_and_tried() {
    let mut window = open_editor();
    window.click("Add a room");
    window.click("Add an exit");
    window.find("*cannot be reached*");
    window.click("Add a return exit");
    window.wait_until_gone("*cannot be reached*");
    window.click("Try it");
    window.find("*Exits: south*");
}

#[test]
fn undo_in_a_field_does_not_restore_another_rooms_text() {
    let mut window = open_editor();
    window.click("An empty room.");
    window.paste_over("A hall.");
    window.harness.run_steps(30);
    window.click("Add a room");
    window.click("An empty room.");
    window.press_with(Modifiers::COMMAND, Key::Z);
    window.find("An empty room.");
    window.click("Room 0");
    window.find("A hall.");
}

#[test]
fn new_asks_before_it_replaces_the_draft() {
    let mut window = open_editor();
    window.click("Add a room");
    for pattern in ["New", "Cancel"] {
        window.click(pattern);
    }
    window.find("Room 1");
    for pattern in ["New", "Keep a copy"] {
        window.click(pattern);
    }
    window.assert_absent("Room 1");
    for pattern in ["Open…", "adventure.json"] {
        window.click(pattern);
    }
    window.find("Room 1");
}

#[test]
fn diagnostic_shows_its_note() {
    let mut window = open_editor();
    window.click("Add a room");
    window.click_beside("Points", "0");
    window.type_text("5");
    window.press(Key::Enter);
    let draft = window.home.read("wozcraft/adventure-draft.json");
    let draft: wozcraft::adventure::draft::Draft = serde_json::from_str(&draft).unwrap();
    let diagnostics = draft.check("adventure.json");
    window.find(diagnostics.iter().find_map(|diagnostic| diagnostic.note.as_ref()).unwrap());
}
