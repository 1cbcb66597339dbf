//! A player's `info.seen` and `info.env` are built lazily, which must be unobservable.

use wozcraft::scripting::Limits;

use crate::support::{TestMatch, assert_contains, board};

const ROWS: &str = "H$P.....h";

#[test]
fn player_info_behaves_as_a_plain_table_on_any_first_access() {
    for (body, expected) in [
        ("print(#info.seen, info.env.e.fixed.amount)", "1 180"),
        ("print(#rawget(info, 'seen'))", "1"),
        ("print(getmetatable(info), info.nothing, info[1], #info)", "nil nil nil 0"),
        ("for key in pairs(info) do if key == 'seen' then print(key) end end", "seen"),
        ("print((next(info, 'barrackslist')))", "env"),
        ("info.barracks, info.barrackslist = nil; print((next(info)))", "env"),
        ("info.seen = nil; print(info.seen, info.env ~= nil)", "nil true"),
        ("rawset(info, 'seen', 5); print(info.env ~= nil, info.seen)", "true 5"),
        ("info.custom = 1; print(info.custom, #info.seen)", "1 1"),
        ("setmetatable(info, {__index = {own = 2}}); print(info.own, #info.seen)", "2 1"),
        ("print(#setmetatable({}, {__index = info}).seen)", "1"),
        ("table.insert(info, 7); print(info[1], #info.seen)", "7 1"),
        ("print(info.seen == info.seen, info.env.e ~= info.seen[1])", "true true"),
        ("rawget = nil; print(#info.seen)", "1"),
        ("print(getmetatable(setmetatable({}, {1, 'forged'}))[2])", "forged"),
    ] {
        assert_eq!(board(ROWS).human("player", body).play(1).printed(), [expected], "{body}");
    }
    let get_output = |body| board(ROWS).human("player", body).play(1).printed().concat();
    assert_contains(&get_output("print(info)"), "seen = {{fixed = {amount = 180");
}

#[test]
fn a_retained_snapshot_has_the_values_of_its_tick() {
    let player = "first = first or info
        if turn == 10 then print(first.seen[1].fixed.amount, info.seen[1].fixed.amount) end";
    let builder = board(ROWS).human("player", player).human("peon", "return collect('w')");
    assert_eq!(builder.rule("collect_amount", 30).play(50).printed(), ["180 150"]);
}

#[test]
fn materializing_retained_snapshots_counts_toward_the_memory_limit() {
    let rows = format!("H{0} {1} {1} {1}", "$".repeat(198) + "h", "$".repeat(200));
    let player = "snapshots = snapshots or {}; snapshots[turn] = info
        if turn == 40 then for i = 1, 40 do local _ = snapshots[i].seen end print('opened') end";
    let setup = board(&rows).rule("sight", 200).human("player", player).setup();
    let run = TestMatch::new(setup, Limits { memory: 2 << 20, ..Limits::default() }).advance(200);
    assert_contains(&run.format_faults().concat(), "ran out of memory");
    assert!(run.lines().is_empty());
}
