use egui::accesskit::Role;
use egui::{Pos2, Rect};
use egui_kittest::kittest::{NodeT, Queryable};

use crate::storage::create_version_1_home;
use crate::window::{MIN_SIZE, Window};

/// Asserts that the buttons called `labels` are wholly inside the window, and that nothing else
/// that can be clicked overlaps them.
#[track_caller]
fn assert_buttons_fit(window: &mut Window, labels: &[&str]) {
    let screen = Rect::from_min_size(Pos2::ZERO, MIN_SIZE.into());
    for label in labels {
        let text_rect = window.locate(label, 0);
        let buttons: Vec<_> = window.harness.get_all_by_role(Role::Button).collect();
        let button = buttons
            .iter()
            .find(|it| it.accesskit_node().label().as_deref() == Some(label))
            .unwrap()
            .rect();
        assert!(
            screen.contains_rect(button) && text_rect.height() > 6.0,
            "{label} is cut off: {button}"
        );
        let texts = window.list_texts("*");
        let overlaps: Vec<_> =
            texts.iter().filter(|(_, rect)| rect.intersects(button.shrink(1.0))).collect();
        assert_eq!(overlaps.len(), 1, "{label} is covered: {overlaps:?}");
    }
}

#[test]
fn every_screen_fits_the_smallest_window_with_a_notification() {
    let mut window = create_version_1_home().open_window();
    let screens: [(&str, &[&str]); 6] = [
        ("Battle", &["Start battle", "Open a replay…", "New seed", "Kanonball", "My files"]),
        ("Lessons", &["Passed", "Begin"]),
        ("Tournament", &["Start tournament", "New seed", "Add an archive…", "None"]),
        ("Boards", &["New", "Try it", "Save as RON…"]),
        ("Adventures", &["Open…", "Start again"]),
        ("My files", &["Export everything…", "Import…"]),
    ];
    for (screen, labels) in screens {
        window.click(screen);
        window.drop_files(&[window.home.write("notes.txt", "")]);
        window.find("OK");
        if screen == "Lessons" {
            window.click(screen);
        }
        assert_buttons_fit(&mut window, labels);
    }
}

#[test]
fn battle_controls_fit_the_smallest_window_in_both_games() {
    let controls =
        ["Back", "⏮", "Play", "⏭", "fault", "More", "Inspector", "Editor", "Charts", "Faults"];
    let mut window = Window::open();
    for (game, length_label) in [("WozCraft", "Timeout"), ("Kanonball", "Length")] {
        window.click(game);
        window.click_beside(length_label, "*");
        window.type_text("5");
        window.press(egui::Key::Enter);
        window.click("Edit these brains");
        window.replace_code("return function() end");
        window.find("OK");
        assert_buttons_fit(&mut window, &controls);
        assert_buttons_fit(&mut window, &["Restart", "Save", "Revert", "Export…"]);
        window.click("Editor");
        window.play_to_end();
        let screen = Rect::from_min_size(Pos2::ZERO, MIN_SIZE.into());
        for label in ["Rematch", "Study it", "Save replay…", "Share a link…"] {
            assert!(screen.contains_rect(window.harness.get_by_label(label).rect()), "{label}");
        }
        window.click("Back to setup");
    }
}
