//! The Lua API: the `info` and `game` tables, and each global function.

use std::collections::BTreeSet;

use wozcraft::engine::ObjectId;
use wozcraft::games::war::{HUMANS, Rules};
use wozcraft::scripting::Mark;
use wozcraft::session::Trace;

use crate::support::{MatchBuilder, assert_contains, board};

/// The output of `print(values)` in the first call of each human peon on the board `rows`.
fn print_values(rows: &str, values: &str) -> String {
    board(rows).human("peon", &format!("print({values})")).play(1).printed().join("; ")
}

#[test]
fn unit_info_describes_the_unit_and_its_neighbours() {
    let resource = "{fixed = {amount = 180, kind = \"resource\"}}";
    let hall =
        "{fixed = {done = true, enemy = true, health = 500, kind = \"hall\", race = \"orc\"}}";
    let unit = |kind| {
        format!("{{mobile = {{enemy = false, health = 100, kind = {kind:?}, race = \"human\"}}}}")
    };
    let info = format!(
        "{{action = {{kind = \"none\"}}, env = {{e = {hall}, s = {{}}, se = {}, w = {resource}}}, \
         fresh = false, health = 100, here = {}, id = 1, time = 0, x = 2, y = 1}}",
        unit("soldier"),
        unit("peon")
    );
    assert_eq!(print_values("$Ph #.S", "info"), info);
}

#[test]
fn player_info_lists_all_units_and_buildings() {
    let player = "if turn == 1 then train('soldier') return send(5, {kind = 'go'}) end
        for key, value in pairs(info) do print(key, value) end";
    let builder = board("H#FB #P.S ....  .... .... ...h").human("player", player);
    let builder =
        builder.human("peon", "return build('e', 'farm')").human("soldier", "return fight('n')");
    let expected = [
        "barracks 1",
        "barrackslist {{busy = true, health = 250, id = 3, x = 4, y = 1}}",
        "env {se = {mobile = {enemy = false, health = 100, kind = \"peon\", race = \"human\"}}}",
        "farms 1",
        "farmslist {{busy = false, health = 100, id = 2, x = 3, y = 1}}",
        "food {max = 10, used = 3}",
        "hall {busy = false, health = 500, id = 1, x = 1, y = 1}",
        "peons 1",
        "peonslist {{action = {kind = \"none\"}, doing = \"build\", health = 100, id = 4, x = 2, y = 2}}",
        "resources 150",
        "seen {}",
        "siteslist {{health = 100, id = 6, kind = \"farm\", x = 3, y = 2}}",
        "soldiers 1",
        "soldierslist {{action = {kind = \"go\"}, doing = \"fight\", health = 100, id = 5, last = \"missed\", x = 4, y = 2}}",
        "time 500",
    ];
    assert_eq!(builder.play(6).printed(), expected);
}

#[test]
fn game_describes_the_match_to_each_race() {
    let peon = "print(game.race, game.enemy, game.width, game.height, game.timeout, game.home, game.enemy_home)";
    let printed = board("PH.. ..ph").rule("timeout_secs", 7).both("peon", peon).play(1).printed();
    assert_eq!(printed[0], "human orc 4 2 7000 {x = 2, y = 1} {x = 4, y = 2}");
    assert_eq!(printed[1], "orc human 4 2 7000 {x = 4, y = 2} {x = 2, y = 1}");
}

#[test]
fn game_rules_has_every_key() {
    let builder = board("Ph").rule("step_ms", 123);
    let values: Vec<_> =
        builder.scenario.rules.values().map(|(_, value)| value.to_string()).collect();
    let keys: Vec<_> = Rules::ALL.iter().map(|rule| format!("game.rules.{}", rule.key)).collect();
    let builder = builder.human("peon", &format!("print({})", keys.join(", ")));
    assert_eq!(builder.play(1).printed(), [values.join(" ")]);
}

#[test]
fn exists_is_true_only_for_existing_squares() {
    for (coordinates, exists) in
        [("1, 1", true), ("3.0, 1", true), ("2, 1", false), ("0, 1", false)].into_iter().chain(
            ["1, 2", "1.5, 1", "0/0, 1", "1/0, 1", "65537, 1", "math.mininteger, 1"]
                .map(|coordinates| (coordinates, false)),
        )
    {
        assert_eq!(
            print_values("P#h", &format!("game.exists({coordinates})")),
            exists.to_string(),
            "{coordinates}"
        );
    }
}

#[test]
fn geometry_functions_convert_directions_offsets_and_distances() {
    assert_eq!(print_values("Ph", "table.concat(DIRECTIONS, ' ')"), "n ne e se s sw w nw");
    assert_eq!(print_values("Ph", "offset('ne')"), "1 -1");
    assert_eq!(print_values("Ph", "direction(-7, 0.5), direction(0, 0)"), "sw nil");
    assert_eq!(
        print_values("Ph", "distance(1, 1, 4, -6), distance(0, 0, 0.5, 0), distance(0, 0, 1/0, 0)"),
        "7 0.5 inf"
    );
    let round_trip =
        "for _, dir in ipairs(DIRECTIONS) do assert(direction(offset(dir)) == dir) end";
    board("Ph").human("peon", round_trip).play(1).assert_no_faults();
}

#[test]
fn actions_are_comparable_and_print_as_calls() {
    let actions = "fight('n'), collect('sw'), build('e', 'barrack'), wait(), wait(250), fight('n') == fight('n')";
    let printed = "fight(\"n\") collect(\"sw\") build(\"e\", \"barracks\") wait() wait(300) true";
    assert_eq!(print_values("Ph", actions), printed);
}

#[test]
fn build_takes_its_kind_from_the_order() {
    let builder = board("P.h").human("player", "send(1, {kind = 'build', building = 'barracks'})");
    assert_eq!(
        builder.human("peon", "if info.fresh then return build('e') end").play(2).format_board(),
        "PBh"
    );
}

#[test]
fn send_returns_false_unless_the_id_is_an_own_living_unit() {
    let player = "print(send(2, {}), send(1, {}), send(3, {}), send(0, {}), send(-1, {}), send(2 + (1 << 32), {}))";
    assert_eq!(
        board("HPppp").human("player", player).play(1).printed(),
        ["true false false false false false"]
    );
}

#[test]
fn toward_returns_a_direction_or_a_reason() {
    for (rows, to, expected) in [
        ("P..h ....", "4, 1", "e"),
        ("P#.h ....", "4, 1", "se"),
        ("PS.h ....", "4, 1", "se"),
        ("PS.h .S..", "4, 1", "s"),
        ("PS.h", "4, 1", "nil blocked"),
        ("PS.h", "2, 1", "nil arrived"),
        ("P..h", "1, 1.0", "nil arrived"),
        ("P#.h", "4, 1", "nil no_way"),
        ("P#.h", "2, 1", "nil no_way"),
        ("P..h", "1e300, 1", "nil no_way"),
        ("P..h", "-1/0, 1", "nil no_way"),
        ("P..h", "65539, 1", "nil no_way"),
    ] {
        assert_eq!(print_values(rows, &format!("toward(info, {to})")), expected, "{rows} to {to}");
    }
}

#[test]
fn toward_follows_the_shortest_path_through_a_maze() {
    let builder = board("P#...h .#.##. .#.#.. ...#..").rule("step_ms", 100);
    let run = builder.human("peon", "return (toward(info, 5, 4))").play(9);
    assert_eq!(run.format_board(), ".#...h .#.##. .#.#P. ...#..");
    assert_eq!(run.advance(1).format_board(), ".#...h .#.##. .#.#.. ...#P.");
}

#[test]
fn toward_breaks_ties_randomly() {
    let step = |builder: MatchBuilder| {
        builder.human("peon", "print(toward(info, 3, 2))").play(1).printed().concat()
    };
    let steps: BTreeSet<_> = (0..20).map(|seed| step(board("... P#h ...").seed(seed))).collect();
    assert_eq!(steps, ["ne", "se"].map(String::from).into());
}

#[test]
fn toward_costs_a_thousand_instructions() {
    let count_faults = |count| {
        let peon = format!("for _ = 1, {count} do toward(info, 3, 1) end");
        board("P.h").human("peon", &peon).play(1).format_faults().len()
    };
    assert_eq!([count_faults(99), count_faults(101)], [0, 1]);
}

#[test]
fn marks_are_recorded_in_the_trace() {
    let mut run = board("Ph").human("peon", "mark(2, 1) mark(1.6, 1e300, {'go'})").play(1);
    let mut trace = Trace::default();
    trace.record(&mut run.match_loop);
    let entry = trace.list_calls(ObjectId { side: HUMANS, id: 1 }, 0).next().unwrap();
    let marks = [([2, 1], ""), ([2, i32::MAX], "{\"go\"}")];
    assert_eq!(
        entry.call_output.marks,
        marks.map(|(at, text)| Mark { position: at, text: text.into() })
    );
}

#[test]
fn print_shows_tables_by_content() {
    let values = "{1, 'a', [4] = 0.5, ['b c'] = {}}, setmetatable({}, {__tostring = function() return 'own' end})";
    assert_eq!(print_values("Ph", values), "{1, \"a\", [4] = 0.5, [\"b c\"] = {}} own");
}

#[test]
fn a_module_runs_once_for_each_unit() {
    let builder = board("PPh").file("Count", "print('loaded') return {n = 0}");
    let peon = "local count = require('count') count.n = count.n + 1 print(require('Count').n)";
    assert_eq!(
        builder.human("peon", peon).play(2).printed(),
        ["loaded", "1", "loaded", "1", "2", "2"]
    );
}

#[test]
fn a_brain_may_be_a_coroutine() {
    let peon = "return coroutine.wrap(function(info)
        while true do print(info.x) info = coroutine.yield('e') end end)";
    assert_eq!(board("P..h").file("peon", peon).play(7).printed(), ["1", "2", "3"]);
}

#[test]
fn each_function_rejects_invalid_arguments() {
    for (role, call, expected_error) in [
        ("peon", "fight()", "direction expected, got no value"),
        ("peon", "collect({})", "direction expected, got table"),
        ("peon", "offset('x')", "\"x\" is no direction"),
        ("peon", "build('e')", "no kind was given"),
        ("peon", "wait(0/0)", "not a number"),
        ("peon", "toward(info, 1.5, 1)", "a coordinate is a whole number, not 1.5"),
        ("peon", "toward(info, 0/0, 1)", "got nan"),
        ("peon", "toward({}, 1, 1)", "such as info"),
        ("peon", "distance(1, 1, 2)", "number expected, got no value"),
        ("peon", "direction(0/0, 1)", "got nan"),
        ("peon", "mark(0/0, 1)", "got nan"),
        ("peon", "send(1, {})", "only the player's brain can call `send`"),
        ("peon", "train('peon')", "only the player's brain can call `train`"),
        ("player", "report({})", "only a unit's brain can call `report`"),
        ("player", "send(info.peonslist[1], {})", "send(unit.id, message)"),
        ("player", "send(1, 'collect')", "a message is a table"),
        ("player", "train('hall')", "\"hall\" is no kind of unit"),
    ] {
        assert_contains(
            &board("Ph").human(role, call).play(1).format_faults().concat(),
            expected_error,
        );
    }
}
