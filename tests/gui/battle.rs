use egui::Key;

use crate::window::{IDLE, Window};

#[test]
fn pausing_editing_and_resuming_give_another_result() {
    let mut window = Window::open_standoff(&[], &[]);
    window.click("Start battle");
    window.play_to_end();
    window.find("Humans win*");
    window.click("Study it");
    window.seek(3);
    window.inspect("Orcs", "Grunt 1");
    window.find("wait(1000) at tick 0");
    window.click("Edit its brain");
    window.replace_code("return function(info) if then end");
    window.find("*soldier.lua:1: unexpected symbol*");
    window.replace_code(
        r#"return function(info) return info.env.w.mobile and fight("w") or "w" end"#,
    );
    window.find("It loads.");
    window.click("Resume from tick 3");
    window.find("Pause");
    window.play_to_end();
    window.find("Orcs win*");
    assert_eq!(window.home.read("theirs/soldier.lua"), IDLE);
}

#[test]
fn winner_dialog_reopens() {
    let mut window = Window::open_standoff(&[], &[]);
    window.click("Start battle");
    let hash = window.play_to_end();
    window.click("Study it");
    window.assert_absent("Rematch");
    window.click("Result");
    window.find(&format!("hash {hash}"));
}

#[test]
fn inspector_lists_a_players_side_effects() {
    let player = "return function(info) send(info.soldierslist[1].id, {go = 1}) train('peon') end";
    let mut window = Window::open_standoff(&[], &[("player", player)]);
    window.click("Start battle");
    window.inspect("Orcs", "Orcs' player");
    window.seek(0);
    window.scroll_to_end("Its last call*");
    window.harness.set_size([960.0, 1200.0].into());
    window.find("send(1, {go = 1})");
    window.find("train refused 1 time: no_building");
}

#[test]
fn inspector_shows_the_message_of_the_inspected_call() {
    let player = "local n = 0 return function() n = n + 1 error('call ' .. n) end";
    let mut window = Window::open_standoff(&[], &[("player", player)]);
    window.harness.set_size([1280.0, 800.0].into());
    window.click("Start battle");
    window.inspect("Orcs", "Orcs' player");
    window.seek(10);
    window.find("Its last call, at tick 10");
    window.find("theirs/player.lua:1: call 2");
}

#[test]
fn next_fault_stops_at_tick_0_and_then_advances() {
    let mut window = Window::open_standoff(&[], &[("player", "return function() error('no') end")]);
    window.click("Edit these brains");
    window.click("Editor");
    window.click("fault");
    window.find("Its last call, at tick 0");
    window.click("fault");
    window.find("Its last call, at tick 10");
}

#[test]
fn refused_resume_leaves_the_match_paused() {
    let mut window = Window::open_standoff(&[], &[]);
    window.click("Edit these brains");
    window.seek(2);
    window.replace_code("if then");
    window.click("Resume from tick 2");
    window.find("OK");
    window.harness.run_steps(20);
    window.find("tick 2");
    window.assert_absent("Pause");
}

#[test]
fn resume_starts_a_match_that_opened_with_a_syntax_error() {
    let mut window = Window::open_standoff(&[("player", "if then")], &[]);
    window.click("Edit these brains");
    window.find("The match cannot start.");
    window.replace_code(IDLE);
    window.click("Resume from tick 0");
    window.find("tick 4");
    window.assert_absent("*unexpected symbol*");
}

#[test]
fn file_changed_by_another_program_plays_again_to_the_same_tick() {
    let soldier = "local util = require('lib.util')\nreturn function()\n  util.act()\nend";
    let mut window =
        Window::open_standoff(&[], &[("soldier", soldier), ("lib/util", "return { act = os }")]);
    window.click("Start battle");
    window.seek(2);
    window.home.write("theirs/lib/util.lua", "return { act = function() error('changed') end }");
    window.find("*lib/util.lua:1: in function 'act'\n*theirs/soldier.lua:3*");
    window.find("tick 2");
    window.click("lib/util.lua:1: changed");
    window.replace_code("return { act = function() end }");
    window.click("Restart");
    window.wait_until_gone("*changed*");
    window.click("Save");
    assert_eq!(window.home.read("theirs/lib/util.lua"), "return { act = function() end }");
    window.assert_absent("*has changed*");
}

#[test]
fn link_dialog_shows_and_copies_the_whole_link() {
    let mut window = Window::open_standoff(&[], &[]);
    window.click("Start battle");
    let hash = window.play_to_end();
    window.click("Share a link…");
    let link = window.find("#match=*");
    window.click("Copy");
    assert_eq!(window.read_clipboard(), link);

    let mut window = Window::open();
    window.click("Paste a link to a match");
    window.paste_over(&link);
    assert_eq!(window.play_to_end(), hash);
}

#[test]
fn taking_over_a_kanonball_player_says_whose_action_is_awaited() {
    let mut window = Window::open();
    window.click("Kanonball");
    window.click("Edit these brains");
    window.inspect("Red", "*centre*");
    window.click("Take over");
    for turn in 0..2 {
        window.find("Waiting for your action for *centre*");
        window.click("as planned*");
        window.find(&format!("turn {turn}"));
    }
    window.find("Waiting for your action*");
    window.click("Take over");
    window.press(Key::End);
    window.click("Save replay…");
    window.click("Save");
    let replay = window.take_export();
    window.home.write("a.wozreplay", replay.bytes);
    assert_eq!(
        window.find("hash *"),
        format!(
            "hash {}",
            window.home.run_json("replay verify a.wozreplay")["hash"].as_str().unwrap()
        )
    );
}
