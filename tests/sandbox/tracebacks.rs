//! Every fault has a traceback.

use wozcraft::games::war::HUMANS;
use wozcraft::session::Match;

use crate::support::binary::Workspace;
use crate::support::{MatchBuilder, assert_contains, board};

const UTIL: &str = "local util = {}
function util.fail() return nil + 1 end
function util.loop() while true do end end
function util.allocate() local text = ('x'):rep(200000000) end
function util.throw() error({}) end
function util.recurse(depth) if depth == 0 then util.fail() end util.recurse(depth - 1) end
return util";

/// The player calls `caller` at line 3, and that has `statement` at line 2.
fn create_plan(statement: &str) -> MatchBuilder {
    let body =
        format!("local util = require('util')\nlocal function caller() {statement} end\ncaller()");
    board("Hh").file("util", UTIL).file("broken", "\n\n\nerror()").human("player", &body)
}

/// Each frame's file name and line.
fn get_positions(plan: &MatchBuilder) -> String {
    let played = plan.play(1);
    let frames = played.recording.summary.faults[HUMANS][0].diagnostic.traceback.iter();
    let positions = frames.map(|frame| {
        format!("{}:{}", &frame.file["humans/".len()..], frame.line.unwrap_or(0))
            .replace(".lua", "")
    });
    positions.collect::<Vec<_>>().join(" ")
}

#[test]
fn a_traceback_crosses_modules_natives_and_coroutines() {
    for (statement, innermost) in [
        ("util.fail()", "util:2"),
        ("util.loop()", "util:3"),
        ("util.allocate()", "util:4"),
        ("util.throw()", "util:5"),
        ("require('broken')", "broken:4"),
        ("table.sort({1, 2}, util.fail)", "util:2"),
        ("table.sort({1, 2}, util.throw)", "util:5"),
        ("print(setmetatable({}, {__tostring = util.loop}))", "util:3"),
        ("coroutine.wrap(util.fail)()", "util:2"),
        ("coroutine.wrap(util.loop)()", "util:3"),
        ("coroutine.wrap(util.allocate)()", "util:4"),
        ("coroutine.wrap(function() coroutine.wrap(util.fail)() end)()", "util:2 player:2"),
        ("assert(coroutine.resume(coroutine.create(util.fail)))", "util:2"),
        ("pcall(coroutine.wrap(util.throw)) util.fail()", "util:2"),
        ("pcall(table.sort, {1, 2}, util.fail) util.throw()", "util:5"),
    ] {
        let expected = format!("{innermost} player:2 player:3");
        assert_eq!(get_positions(&create_plan(statement)), expected, "{statement}");
    }
}

#[test]
fn a_deep_traceback_keeps_both_ends() {
    let plan = create_plan("util.recurse(5000)");
    let positions = get_positions(&plan);
    assert!(
        positions.starts_with("util:2 util:6") && positions.ends_with("util:6 player:2 player:3")
    );
    assert!(positions.split(' ').count() <= 20);
    assert_contains(&plan.play(1).format_faults().concat(), "more calls");
}

#[test]
fn a_fault_with_no_call_on_the_stack_has_its_own_position() {
    assert_eq!(get_positions(&board("Ph").human("peon", "\nreturn 'up'")), "peon:2");
}

#[test]
fn the_command_line_prints_a_traceback_as_text_and_json() {
    let workspace = Workspace::from_builder(&create_plan("util.fail()").rule("timeout_secs", 1));
    let expected = [
        "humans/util.lua:2: in function 'fail'",
        "humans/player.lua:2: in function 'caller'",
        "humans/player.lua:3: in the function at line 1",
    ];
    let text = workspace.play("").stderr.replace('\\', "/");
    expected.iter().for_each(|frame| assert_contains(&text, frame));
    let json = workspace.play("--json").json()["faults"][0]["traceback"].to_string();
    assert_eq!(json.replace("\\\\", "/"), serde_json::to_string(&expected).unwrap());
}

#[test]
fn a_budget_fault_in_a_top_level_names_the_top_level() {
    let plan = board("Ph").file("util", UTIL).file("peon", "require('util').loop()");
    let errors = Match::new(&plan.setup()).err().unwrap().to_string();
    assert_contains(
        &errors,
        "the top level of the file ran past its budget of 1000000 instructions",
    );
    assert_contains(&errors, "peon.lua:1: in the top level");
}

#[test]
fn an_error_object_is_shown_by_its_tostring_unless_that_fails() {
    for (body, expected) in [
        ("return 'boom'", "error: boom"),
        ("error('x')", "error: {7}"),
        ("while true do end", "error: {7}"),
    ] {
        let statement =
            format!("error(setmetatable({{7}}, {{__tostring = function() {body} end}}))");
        let plan = create_plan(&statement);
        assert_contains(&plan.play(1).format_faults().concat(), expected);
        assert_eq!(get_positions(&plan), "player:2 player:3");
    }
}
