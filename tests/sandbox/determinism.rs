//! The same input gives the same match.

use wozcraft::engine::Game;
use wozcraft::games::war::War;

use crate::support::binary::Workspace;
use crate::support::{MatchBuilder, RANDOM_PLAYER, RANDOM_UNIT, board, melee, scenario};

/// A hash may change only together with the version, since replays and links rely on that.
const PINNED_HASHES: (u32, [&str; 3]) =
    (2, ["5c1ffc2ad67e6738", "67bdc3db10ee2e07", "fe44daf81c1e72f8"]);

fn create_generated_plan() -> MatchBuilder {
    let soldier = "if math.random(3) == 1 then return require('random')(info) end
        return (toward(info, game.enemy_home.x, game.enemy_home.y))";
    scenario("(board: Random(width: 21, height: 16, resource_squares: 60, patches: 3), timeout_secs: 60)")
        .rule("hall_damage", 10)
        .file("player", RANDOM_PLAYER)
        .file("peon", RANDOM_UNIT)
        .file("random", RANDOM_UNIT)
        .both("soldier", soldier)
}

fn create_library_plan() -> MatchBuilder {
    let mut plan = board("$$.h PP..").rule("timeout_secs", 1);
    let modules = [
        include_str!("adversarial/length_with_holes.lua"),
        include_str!("adversarial/math_functions.lua"),
        include_str!("adversarial/nan_formatting.lua"),
        include_str!("adversarial/pairs_table_keys.lua"),
        include_str!("adversarial/sort_with_ties.lua"),
        "return function() print(math.random() ^ math.random(), math.tan(math.random())) end",
    ];
    for (number, module) in modules.iter().enumerate() {
        plan = plan.file(&format!("m{number}"), module);
    }
    plan.human("peon", "for i = 0, 5 do require('m' .. i)(info) end")
}

/// Heavy enough that the two sides run on separate threads.
fn create_heavy_plan() -> MatchBuilder {
    let soldier = "for _ = 1, 90000 do end print(math.random(99)) wait()";
    board("SS.ss").rule("timeout_secs", 30).both("soldier", soldier)
}

#[test]
fn hashes_match_the_rules_version() {
    let hashes = [melee(), create_generated_plan(), create_library_plan()].map(|plan| {
        let local_hash = format!("{:016x}", plan.finish().match_loop.hash());
        assert_eq!(
            Workspace::from_builder(&plan).play("--json").json()["hash"],
            local_hash,
            "in another process"
        );
        local_hash
    });
    assert_eq!((War::RULES_VERSION, hashes.each_ref().map(String::as_str)), PINNED_HASHES);
}

#[test]
fn the_hash_is_independent_of_the_thread_count() {
    let plan = create_heavy_plan().rule("timeout_secs", 5);
    let (workspace, local_hash) =
        (Workspace::from_builder(&plan), format!("{:016x}", plan.finish().match_loop.hash()));
    for jobs in [1, 2, 7] {
        assert_eq!(workspace.play(&format!("--json --jobs {jobs}")).json()["hash"], local_hash);
    }
}

#[cfg(unix)]
#[test]
fn a_suspended_process_does_not_time_out() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};
    use std::thread::sleep;
    use std::time::Duration;

    use crate::support::binary::{BINARY, PLAY};

    let workspace = Workspace::from_builder(&create_heavy_plan());
    let mut command = workspace.command(BINARY);
    let mut child = command
        .args(PLAY.split(' '))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // The warning about the unused `wait()` comes just before the first tick.
    let mut warnings = BufReader::new(child.stderr.take().unwrap()).lines();
    warnings.next().unwrap().unwrap();
    for (delay_ms, signal) in [(30, "-STOP"), (5500, "-CONT")] {
        sleep(Duration::from_millis(delay_ms));
        let script = format!("kill {signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    }
    let output = child.wait_with_output().unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap(), workspace.play("").text());
}

#[test]
fn the_hash_covers_output_and_fault_lines_but_not_fault_messages() {
    let hash = |peon| board("Ph").human("peon", peon).play(1).match_loop.hash();
    assert_ne!(hash("print(1)"), hash("print(2)"));
    assert_ne!(hash("error('a')"), hash("\nerror('a')"));
    assert_eq!(hash("error('a')"), hash("error('b')"));
}

#[test]
fn pairs_iterates_in_the_documented_order() {
    let peon = "local first, second = {'first'}, {'second'}
        local keys = {[second] = 1, [first] = 1, [true] = 1, [false] = 1, b = 1, B = 1, [0] = 1, [-2.5] = 1, [9] = 1, 1}
        for key in pairs(keys) do print(key) end";
    let order = ["1", "9", "-2.5", "0", "B", "b", "false", "true", "{\"first\"}", "{\"second\"}"];
    assert_eq!(board("Ph").human("peon", peon).play(1).printed(), order);
}

#[test]
fn the_length_of_a_list_with_holes_is_independent_of_addresses() {
    let plan = board("Ph").file("peon", include_str!("adversarial/length_with_object_keys.lua"));
    // The matches are all alive at once, so their objects are at different addresses.
    let matches: Vec<_> = (0..8).map(|_| plan.play(30)).collect();
    assert!(matches[0].printed().len() >= 10);
    matches.iter().for_each(|played| assert_eq!(played.printed(), matches[0].printed()));
}

#[test]
fn the_length_of_a_list_with_holes_is_independent_of_garbage_collection() {
    let plan =
        board("Ph").file("peon", include_str!("adversarial/length_with_reinserted_keys.lua"));
    // A side has one collector, which its player's garbage triggers.
    let with_garbage =
        plan.clone().human("player", "for _ = 1, 9 do local _ = ('x'):rep(1 << 20) end");
    assert_eq!(with_garbage.play(1000).printed(), plan.play(1000).printed());
}

#[test]
fn edge_cases_are_independent_of_the_c_library() {
    let plan = board("Ph").file("peon", include_str!("adversarial/c_library_edge_cases.lua"));
    let floats = "0x1p-1074 0x1.999999999999ap-4 0X1.2688B70E62BP-1030 1.0000000000000002";
    assert_eq!(plan.play(1).printed(), ["inf 0", "nan 0", floats, "73 200"]);
}

/// Microsoft's older C runtime has three-digit exponents, 17 significant digits, `1.#INF`, and
/// rounds ties away from zero.
#[test]
fn decimal_conversions_are_exact_with_every_c_library() {
    let peon = "print(1e15, 1e100, 0.1 + 0.2, -1 / 0, ('%e %g %5.1f'):format(1.5, 1e-5, 1 / 0))
        print(('%.0f %.0f %.2f %.25f %.0f'):format(0.5, 2.5, 0.125, 0.1, 2 ^ 80))
        print(('%d %x'):format(math.mininteger, -1), tonumber('4.9e-324') > 0, tonumber('1d2'))
        print(('%.17g'):format(tonumber('9007199254740993.00000000000000000001')))";
    let expected = [
        "1e+15 1e+100 0.30000000000000004 -inf 1.500000e+00 1e-05   inf",
        "0 2 0.12 0.1000000000000000055511151 1208925819614629174706176",
        "-9223372036854775808 ffffffffffffffff true nil",
        "9007199254740994",
    ];
    assert_eq!(board("Ph").human("peon", peon).play(1).printed(), expected);
}

#[test]
fn the_sign_of_nan_is_never_visible() {
    let peon = "for _, nan in ipairs({0/0, -(0/0)}) do
        print(nan, nan .. '', tostring(nan), ('%g %s'):format(nan, nan), table.concat({nan}), string.len(nan), string.pack('d', nan):byte(8))
        end";
    assert_eq!(
        board("Ph").human("peon", peon).play(1).printed(),
        ["nan nan nan nan nan nan 3 127"; 2]
    );
}

/// A brain can print these, so the hash of a stored replay depends on them.
#[test]
fn the_serial_numbers_of_the_library_are_stable() {
    let peon = "for _, value in ipairs({print, pairs, math.sin, string.rep, coroutine.wrap, toward, type,
        _G, coroutine, math, string, table, utf8, game}) do print(tostring(value):match('%d+')) end";
    let expected = "13 23 26 48 82 111 575 1001 1010 1009 1002 1003 1008 1004";
    assert_eq!(board("Ph").human("peon", peon).play(1).printed().join(" "), expected);
}

/// mlua's defaults would change each of these.
#[test]
fn catchable_error_messages_are_stable() {
    let nest = |depth| format!("return {}1{}", "(".repeat(depth), ")".repeat(depth));
    let plan = board("Ph").file("deepest", &nest(197)).file("too_deep", &nest(198));
    let peon = "print(pcall(require, 'deepest')) print(pcall(require, 'too_deep'))
        print(select(2, pcall(require, 'not_utf8')):byte(-3))
        print(pcall(math.abs))";
    let printed = plan.file("not_utf8", r"return 1 '\xff'").human("peon", peon).play(1).printed();
    let expected = [
        "true 1",
        "false C stack overflow",
        "255",
        "false bad argument #1 to '?' (number expected, got no value)",
    ];
    assert_eq!(printed, expected);
}
