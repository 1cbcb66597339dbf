//! Budgets, and the limits on memory and time.

use std::time::Duration;

use bevy_tasks::block_on;
use wozcraft::engine::{Outcome, Reason};
use wozcraft::games::war::{HUMANS, ORCS, War};
use wozcraft::replay::{self, Replay};
use wozcraft::scripting::controller::ViolationKind;
use wozcraft::scripting::{FaultKind, Limit, Limits};

use crate::support::{MatchBuilder, TestMatch, board};

const LEAK_MEMORY: &str = "retained = {retained, ('x'):rep(100000)}";

fn play_with_limits(limits: Limits, plan: MatchBuilder) -> TestMatch {
    TestMatch::new(plan.rule("timeout_secs", 4).setup(), limits).advance(u32::MAX)
}

fn create_low_memory_limits() -> Limits {
    Limits { memory: 1 << 20, ..Limits::default() }
}

/// The default limits simulate another machine, on which the same brains would exceed no limit.
fn assert_violations_are_reproduced(played: &TestMatch) {
    let bytes = replay::encode_replay(&played.recording, true);
    let opened = Replay::decode("a", &bytes).unwrap().into_recording::<War>().unwrap();
    assert_eq!(block_on(replay::verify(&opened)), Ok(()));
    let resumed =
        TestMatch::play_to_end(opened.setup.branch(opened.tick_count(), &opened.setup.teams));
    assert_eq!(resumed.match_loop.hash(), played.match_loop.hash());
    assert_eq!(resumed.recording.setup.history, opened.setup.history);

    let first = opened.setup.history.violations[0].tick;
    let earlier = TestMatch::play_to_end(opened.setup.branch(first, &opened.setup.teams));
    assert_eq!(earlier.recording.setup.history.violations, []);
}

#[test]
fn library_work_counts_against_the_budget() {
    for work in [
        "text:upper()",
        "text:reverse()",
        "text:rep(2)",
        "text:sub(2)",
        "text:byte(1, 9999)",
        "text:find('y', 1, true)",
        "text:find('[yz]')",
        "text:gsub('y', '')",
        "text:gmatch('y')()",
        "('%s'):format(text)",
        "string.pack('z', text)",
        "tonumber(text)",
        "utf8.len(text)",
        "utf8.offset(text, 99999)",
        "utf8.codepoint(text, 1, 9999)",
        "table.concat(list)",
        "table.unpack(list)",
        "table.move(list, 1, 2000, 1)",
        "table.sort(list)",
        "table.create(99999)",
        "table.insert(list, 1, table.remove(list, 1))",
        "pairs(list)",
        "next(set)",
        "print(text)",
        "report({text:sub(1, 4000), table.unpack(list, 1, 5)}) report(few)",
        "mark(1, 1, list)",
        "pcall(require, text)",
    ] {
        let peon = format!(
            "local text, list, set, few = ('x'):rep(200000), {{}}, {{}}, {{}}
             for i = 1, 2000 do list[i], set[-i], few[i % 200] = i, i, i end
             return function() for _ = 1, 1000 do {work} end end"
        );
        let played = board("Ph").file("peon", &peon).play(1);
        let kinds: Vec<_> =
            played.recording.summary.faults[HUMANS].iter().map(|group| group.kind).collect();
        assert_eq!(kinds, [FaultKind::Budget], "{work}");
    }
}

/// Each statement is a few instructions, so 1,000 runs would fit the budget without the extra
/// charge.
#[test]
fn an_instruction_is_charged_for_the_size_of_its_operands() {
    let setup = "local a, b, numeral = ('x'):rep(40000), ('x'):rep(40000), (' '):rep(40000) .. '1'
        local keyed, named = {[a .. 1] = 1, [a .. 2] = 2}, setmetatable({}, {__name = a})
        local invalid, empty, chain = 'x' .. ('\\x80'):rep(40000), table.create(0, 40000), {}
        for _ = 1, 500 do chain = setmetatable({}, {__index = chain, __newindex = chain}) end
        local step, many = utf8.codes(''), {a:byte(1, 4000)}
        local function identity(...) return ... end";
    for statement in [
        "local _ = a == b",
        &format!("local _ = a == '{}'", "x".repeat(40000)),
        "local _ = a < b",
        "local _ = a >= b",
        "local _ = a .. 'y'",
        "local _ = keyed[b]",
        "keyed[b] = nil",
        "rawequal(a, b)",
        "rawget(keyed, b)",
        "rawset(keyed, b, nil)",
        "next(keyed)",
        "pairs(keyed)",
        "table.sort({a, b})",
        "local _ = numeral + 1",
        "for _ = 2, numeral do end",
        "math.sqrt(numeral)",
        "a:sub(numeral, 1)",
        "tonumber(numeral, 10)",
        "pcall(function() error(a) end)",
        "tostring(named)",
        "pcall(function() return named + 1 end)",
        "pcall(utf8.offset, invalid, 2)",
        "pcall(step, invalid, 1)",
        "local _ = 0.1 .. 0.2 .. 0.3 .. 0.4 .. 0.5",
        "string.format('%f', 1e308)",
        "next(empty)",
        "local _ = chain.missing",
        "chain.missing = nil",
        "identity(...)",
    ] {
        let peon = format!(
            "{setup} local function run(...) for _ = 1, 1000 do {statement} end end
             local resume = coroutine.wrap(function(...) coroutine.yield() run(...) end)
             resume(table.unpack(many)) return function() resume() end"
        );
        let kinds = |peon: &str| -> Vec<_> {
            let faults =
                &board("Ph").with_side_file(HUMANS, "peon", peon).play(1).recording.summary.faults;
            faults[HUMANS].iter().map(|group| group.kind).collect()
        };
        assert_eq!(kinds(&peon), [FaultKind::Budget], "{statement:.40}");
        assert_eq!(kinds(&peon.replace("= 1, 1000 do", "= 1, 10 do")), [], "{statement:.40}");
    }
}

#[test]
fn short_strings_cost_nothing_extra() {
    let peon = "local a, b, t = ('x'):rep(60), ('x'):rep(60), {}
        for i = 1, 8000 do t[a] = a == b and a .. i end";
    board("Ph").human("peon", peon).play(1).assert_no_faults();
}

#[test]
fn the_total_cpu_limit_forfeits_a_side_whose_calls_are_within_budget() {
    let limits = Limits { cpu_time: Duration::from_millis(20), ..Limits::default() };
    let plan = board(&format!("{}.h", "P".repeat(30)));
    let played = play_with_limits(limits, plan.human("peon", "for _ = 1, 99000 do end"));
    assert_eq!(played.match_loop.forfeit_limit(HUMANS), Some(Limit::Time));
    assert!(played.match_loop.cpu_time(HUMANS) > limits.cpu_time);
}

#[test]
fn a_call_cannot_print_more_bytes_than_its_budget() {
    let played = board("Ph").human("peon", "while true do print(('x'):rep(1000)) end").play(1);
    assert!((50_000..100_000).contains(&played.lines().concat().len()));
}

#[test]
fn the_budgets_match_the_rules() {
    // An empty loop takes one instruction per iteration.
    let faults = |role, iterations| {
        board("Ph")
            .human(role, &format!("for _ = 1, {iterations} do end"))
            .play(1)
            .format_faults()
            .len()
    };
    assert_eq!([faults("peon", 99_000), faults("peon", 101_000)], [0, 1]);
    assert_eq!([faults("player", 999_000), faults("player", 1_001_000)], [0, 1]);
}

#[test]
fn a_budget_fault_preserves_the_units_state_and_its_next_budget() {
    let played = board("Ph")
        .human("peon", "print(turn) while turn == 1 do end for _ = 1, 99000 do end")
        .play(12);
    assert_eq!(played.lines(), ["1", "2", "3"]);
    assert_eq!(played.recording.summary.faults[HUMANS][0].count, 1);
}

#[test]
fn a_log_keeps_its_newest_lines_and_the_hash_covers_them_all() {
    let play_flood = |first| {
        let peon = format!(
            "if turn == 1 then print({first}) end for _ = 1, 50 do print(turn, ('x'):rep(999)) end"
        );
        board("Ph").human("peon", &peon).play(40)
    };
    let (one, other) = (play_flood(1), play_flood(2));
    assert!(
        one.log.dropped_line_count(HUMANS) > 0 && one.printed().last().unwrap().starts_with("40 ")
    );
    assert_eq!(one.printed(), other.printed());
    assert_ne!(one.match_loop.hash(), other.match_loop.hash());
}

#[test]
fn a_memory_forfeit_is_reproduced_in_later_runs() {
    let played = play_with_limits(
        create_low_memory_limits(),
        board("Pp").human("peon", LEAK_MEMORY).orc("peon", "print(turn)"),
    );
    assert_eq!(played.outcome(), Some(Outcome { winner: Some(ORCS), reason: Reason::Forfeit }));
    assert_eq!(played.match_loop.forfeit_limit(HUMANS), Some(Limit::Memory));
    assert_violations_are_reproduced(&played);
}

#[test]
fn both_races_forfeiting_in_one_tick_is_a_draw() {
    let played = play_with_limits(
        create_low_memory_limits(),
        board("P.p").both("peon", "retained = ('x'):rep(1500000)"),
    );
    assert_eq!(played.outcome(), Some(Outcome { winner: None, reason: Reason::Forfeit }));
}

#[test]
fn a_time_forfeit_is_reproduced_in_later_runs() {
    let slow_peon =
        "print(turn) if turn == 7 then for i = 1, 1000000 do local _ = (i / 7) .. '' end end";
    let limits = Limits { call_time: Duration::from_millis(5), ..Limits::default() };
    let played = play_with_limits(
        limits,
        board("P.p")
            .rule("unit_budget", 1_000_000)
            .orc("peon", slow_peon)
            .human("peon", "print(turn)"),
    );
    assert_eq!(
        (played.match_loop.forfeit_limit(ORCS), played.match_loop.tick_count()),
        (Some(Limit::Time), 7)
    );
    assert_violations_are_reproduced(&played);
}

#[test]
fn a_memory_fault_resets_the_unit_and_is_reproduced_in_later_runs() {
    let peon = "print(info.id, turn, math.random(99)) report({})
        if info.id == 1 and turn == 3 then pcall(string.rep, 'x', 3000000) return 'e' end";
    let played = play_with_limits(create_low_memory_limits(), board("P.Ph").human("peon", peon));
    assert_eq!(played.outcome().unwrap().reason, Reason::Timeout);
    assert_eq!(
        played.recording.setup.history.violations[0].kind,
        ViolationKind::OutOfMemory { agent: 1 }
    );
    let first_unit: Vec<_> =
        played.lines().into_iter().filter(|line| line.starts_with('1')).collect();
    assert_eq!(first_unit[..2], first_unit[2..4]);
    assert_violations_are_reproduced(&played);
}

#[test]
fn a_dead_units_memory_is_freed() {
    let plan = board("Hs").rules(&[
        ("peon_ms", 100),
        ("peon_price", 0),
        ("peon_health", 1),
        ("hall_health", 9999),
    ]);
    let plan = plan
        .human("player", "train('peon')")
        .human("peon", "retained = retained or ('x'):rep(400000)");
    let played =
        play_with_limits(create_low_memory_limits(), plan.orc("soldier", "return fight('w')"));
    assert!(played.recording.last_board().side_stats[HUMANS].units_lost > 4);
    assert_eq!(played.assert_no_faults().outcome().unwrap().reason, Reason::Timeout);
}
