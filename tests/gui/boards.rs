use egui::{Key, pos2};
use egui_kittest::kittest::Queryable;

use crate::window::{Home, Window};

fn open_boards(home: &Home) -> Window {
    let mut window = home.open_window();
    window.click("Boards");
    window
}

/// The default board is random, and painting water on water changes nothing.
fn open_board_without_water() -> Window {
    let home = Home::new();
    home.write(
        "wozcraft/board-draft.ron",
        r#"(name: "My board", board: Drawn(["H......", ".......", ".......", "......h"]))"#,
    );
    open_boards(&home)
}

#[test]
fn board_is_painted_undone_saved_and_tried() {
    let mut window = open_boards(&Home::new());
    window.click("Clear");
    window.find("the humans have no unit or building");
    window.click("Undo");
    window.find("None.");
    window.click("Redo");
    window.harness.get_all_by_label("Town Hall").next().unwrap().click();
    window.settle();
    window.click_at(pos2(330.0, 200.0));
    window.find("there is nothing to collect");
    window.click("Add to my scenarios");
    let text = window.home.read("wozcraft/boards/war/My-board.ron");
    assert!(text.contains(".H.") && text.contains(".h."), "{text}");
    window.click("Try it");
    window.play_to_end();
}

#[test]
fn saving_again_updates_the_same_file_and_asks_before_replacing_another() {
    let mut window = open_board_without_water();
    window.click("Add to my scenarios");
    window.click_at(pos2(440.0, 290.0));
    window.click("Add to my scenarios");
    assert_eq!(window.home.list("wozcraft/boards/war"), ["My-board.ron"]);
    assert_eq!(
        window.home.read("wozcraft/boards/war/My-board.ron"),
        window.home.read("wozcraft/board-draft.ron")
    );

    window.click("New");
    window.click("Add to my scenarios");
    window.click("Keep both");
    window.click_at(pos2(440.0, 290.0));
    window.click("Add to my scenarios");
    assert_eq!(window.home.list("wozcraft/boards/war"), ["My-board-2.ron", "My-board.ron"]);
}

#[test]
fn opening_asks_before_it_replaces_the_draft_and_can_keep_an_unfinished_copy() {
    let mut window = open_boards(&Home::new());
    window.click("Clear");
    let draft = window.home.read("wozcraft/board-draft.ron");
    for pattern in ["Open…", "duel", "Cancel"] {
        window.click(pattern);
    }
    assert_eq!(window.home.read("wozcraft/board-draft.ron"), draft);
    for pattern in ["Open…", "duel", "Keep a copy"] {
        window.click(pattern);
    }
    assert_ne!(window.home.read("wozcraft/board-draft.ron"), draft);
    window.click("Open…");
    window.scroll_to_end("duel");
    window.click("My-board.ron");
    assert_eq!(window.home.read("wozcraft/board-draft.ron"), draft);
}

#[test]
fn size_that_is_typed_but_not_entered_is_saved_and_crops_nothing_on_the_way() {
    let mut window = open_boards(&Home::new());
    window.click("Add to my scenarios");
    let get_rows = |window: &Window| -> Vec<String> {
        let text = window.home.read("wozcraft/boards/war/My-board.ron");
        let rows =
            text.lines().filter_map(|line| line.trim().strip_prefix('"')?.strip_suffix("\","));
        rows.map(str::to_owned).collect()
    };
    let expected: Vec<_> = get_rows(&window).into_iter().map(|row| row + "........").collect();
    window.click_beside("Size", "32");
    window.type_text("40");
    window.click("Add to my scenarios");
    assert_eq!(get_rows(&window), expected);
}

#[test]
fn click_that_closes_a_menu_does_not_paint() {
    let mut window = open_board_without_water();
    let draft = window.home.read("wozcraft/board-draft.ron");
    window.click("Open…");
    window.click_at(pos2(440.0, 290.0));
    window.assert_absent("duel");
    assert_eq!(window.home.read("wozcraft/board-draft.ron"), draft);
    window.press(Key::Escape);
    window.click_at(pos2(440.0, 290.0));
    assert_ne!(window.home.read("wozcraft/board-draft.ron"), draft);
}

#[test]
fn unreadable_draft_is_moved_and_not_overwritten() {
    let home = Home::new();
    home.write("wozcraft/board-draft.ron", "(name: ");
    let mut window = open_boards(&home);
    window.find("it has been moved to *");
    window.click("Clear");
    assert_eq!(home.read("wozcraft/recovered/board-draft.ron"), "(name: ");
}

#[test]
fn saving_asks_if_the_file_has_changed_since() {
    let mut window = open_boards(&Home::new());
    window.click("Add to my scenarios");
    window.home.write("wozcraft/boards/war/My-board.ron", "// mine");
    window.click("Add to my scenarios");
    window.find("Replace it?");
    assert_eq!(window.home.read("wozcraft/boards/war/My-board.ron"), "// mine");
}
