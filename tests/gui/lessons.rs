use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use crate::window::Window;

const FIRST_SOLUTION: &str = "return function(info) return toward(info, 7, 6) end";

pub fn pass_first_lesson(window: &mut Window) {
    window.click("Lessons");
    window.click("Begin");
    window.replace_code(FIRST_SOLUTION);
    window.click("Restart");
    window.find("Next lesson");
    window.settle();
}

#[test]
fn lesson_fails_and_is_then_passed() {
    let mut window = Window::open();
    window.click("Lessons");
    window.find("0 of 8 lessons passed");
    window.click("Begin");
    window.click("⏭");
    window.find("Time is up*");
    window.click("Lessons");
    pass_first_lesson(&mut window);
    window.click("Lessons");
    window.find("1 of 8 lessons passed");
}

#[test]
fn undo_does_not_restore_the_previous_lessons_code() {
    let mut window = Window::open();
    window.click("Lessons");
    window.click_nth("Open", 0);
    let second_code = window.find("*return function*");
    window.harness.run_steps(30);
    window.click("Lessons");
    window.click_nth("Open", 1);
    let third_code = window.find("*return function*");
    assert_ne!(second_code, third_code);
    window.press_with(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.find("*return function*"), third_code);
    assert_eq!(window.home.list("wozcraft/drafts"), [""; 0]);
}

#[test]
fn opponent_cannot_be_edited() {
    let mut window = Window::open();
    window.click("Lessons");
    window.click("Begin");
    window.settle();
    window.harness.get_by_label("The brains of the Orcs").click();
    window.find("*opponent cannot be edited");
    window.replace_code("return print");
    window.assert_absent("return print");
    assert_eq!(window.home.list("wozcraft/teams/war"), [""; 0]);
}

#[test]
fn starting_over_asks_and_restores_the_first_files() {
    let mut window = Window::open();
    pass_first_lesson(&mut window);
    window.click("Save");
    window.scroll_to_end("1. *");
    window.click("Start over…");
    window.click("Discard my work");
    window.find("*I am at*");
    window.assert_absent("*has changed*");
}

#[test]
fn last_lessons_team_is_offered_on_the_setup_screen() {
    let mut window = Window::open();
    window.click("Lessons");
    window.scroll_to_end("1. *");
    window.click_nth("Open", window.list_texts("Open").len() - 1);
    window.click("Lessons");
    window.click("Battle");
    window.click("starter");
    window.click("team");
    window.find("team/player.lua");
}
