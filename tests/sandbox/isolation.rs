//! Nothing that a brain can reach is shared with another brain, or does I/O.

use wozcraft::scripting::{Brain, MAX_FILE_BYTES};
use wozcraft::session::Match;

use crate::support::{assert_contains, board, create_proptest_config};

/// Defines `reachable`: the name and value of each table and function reachable from the globals.
pub const LIST_REACHABLE: &str = "local reachable, seen = {}, {}
    local function walk(name, value)
      if seen[value] then return end
      if type(value) == 'table' or type(value) == 'function' then
        seen[value], reachable[#reachable + 1] = true, {name = name, value = value}
      end
      if type(value) == 'table' then
        for key, inner in pairs(value) do walk(name .. '.' .. key, inner) end
      end
    end
    walk('', _G)";

/// A function that is added to this list needs an instruction cost, and a review of what it could
/// leak.
#[test]
fn a_brain_reaches_only_the_listed_functions() {
    let peon = format!(
        "{LIST_REACHABLE} for _, entry in ipairs(reachable) do
           if type(entry.value) == 'function' then print(entry.name:sub(2)) end end"
    );
    let mut expected = Vec::new();
    for (library, names) in [
        (
            "",
            "assert error getmetatable ipairs next pairs pcall print rawequal rawget rawlen rawset",
        ),
        ("", "require select setmetatable tonumber tostring type xpcall"),
        ("", "build collect direction distance fight mark offset report send toward train wait"),
        ("game.", "exists"),
        ("coroutine.", "close create isyieldable resume running status wrap yield"),
        ("math.", "abs acos asin atan ceil cos deg exp floor fmod frexp ldexp log max min modf"),
        ("math.", "rad random randomseed sin sqrt tan tointeger type ult"),
        ("string.", "byte char find format gmatch gsub len lower match pack packsize rep reverse"),
        ("string.", "sub unpack upper"),
        ("table.", "concat create insert move pack remove sort unpack"),
        ("utf8.", "char codepoint codes len offset"),
    ] {
        expected.extend(names.split(' ').map(|name| format!("{library}{name}")));
    }
    expected.sort();
    assert_eq!(board("Ph").human("peon", &peon).play(1).printed(), expected);
}

#[test]
fn no_table_is_shared_between_units_or_with_the_player() {
    let body = format!(
        "if turn > 1 then return end
         _G.info, _G.module = info, require('module') {LIST_REACHABLE}
         for _, entry in ipairs(reachable) do
           if type(entry.value) == 'table' then
             assert(not entry.value.visited and not getmetatable(entry.value), entry.name)
             entry.value.visited = true
           end
         end
         assert(not getmetatable(print) and not getmetatable(wait()))
         print('clean')"
    );
    let plan = board("PPSh").file("module", "return {{}}");
    let plan = plan.human("peon", &body).human("soldier", &body).human("player", &body);
    assert_eq!(plan.play(2).printed(), ["clean"; 4]);
}

#[test]
fn string_methods_are_those_of_the_units_own_library() {
    let peon = "if info.id == 1 then string.upper = string.lower end print(('Ab'):upper())";
    assert_eq!(board("PPh").human("peon", peon).play(2).printed(), ["ab", "AB", "ab", "AB"]);
}

#[test]
fn each_unit_has_its_own_copy_of_an_order() {
    let player = "local order = {n = 0} send(1, order) send(2, order)";
    let peon = "if info.action.n then info.action.n = info.action.n + 1 print(info.action.n) end";
    assert_eq!(
        board("PPh").human("player", player).human("peon", peon).play(3).printed(),
        ["1"; 4]
    );
}

#[test]
fn serial_numbers_are_independent_of_other_units() {
    let print_serial = |other| {
        board("SPh").human("soldier", other).human("peon", "print(tostring({}))").play(3).printed()
    };
    assert_eq!(print_serial(""), print_serial("for _ = 1, 99 do local _ = {('x'):rep(9999)} end"));
}

#[test]
fn a_metatable_in_use_cannot_gain_a_mode_or_a_finalizer() {
    let peon = "local meta = {}
        local retained, garbage = setmetatable({{}}, meta), setmetatable({}, meta)
        meta.__mode, meta['\\1_mode'], meta.__gc = 'v', 'v', function() print('finalized') end
        setmetatable({}, {['\\1_gc'] = meta.__gc})
        garbage = nil
        for _ = 1, 2000 do local _ = ('x'):rep(9000) end
        print(#retained)";
    assert_eq!(board("Ph").human("peon", peon).play(2).printed(), ["1", "1"]);
}

#[test]
fn require_loads_only_the_teams_modules() {
    let plan = board("Ph").file("a", "return require('b')").file("b", "return require('a')");
    for (name, expected_error) in [
        ("a", "requires itself"),
        ("../humans/a", "not found"),
        ("/etc/hostname", "not found"),
        ("os", "not found"),
        ("a\\0", "not found"),
    ] {
        let played = plan.clone().human("peon", &format!("require('{name}')")).play(1);
        assert_contains(&played.format_faults().concat(), expected_error);
    }
}

#[test]
fn bytecode_and_oversized_sources_are_rejected() {
    for (text, expected_error) in
        [("\x1bLuaU", "unexpected symbol"), (&" ".repeat(MAX_FILE_BYTES + 1), "1 MiB")]
    {
        let mut setup = board("Ph").setup();
        setup.teams[0].brains[1] = Brain::from_single_file("peon.lua", text);
        assert_contains(&Match::new(&setup).err().unwrap().to_string(), expected_error);
    }
}

/// A native function that misuses its stack panics.
#[test]
fn every_function_is_safe_and_deterministic_with_random_arguments() {
    let body = format!(
        "if turn == 1 then {LIST_REACHABLE}
           functions = {{}}
           for _, entry in ipairs(reachable) do
             if type(entry.value) == 'function' and entry.name ~= '.math.randomseed' then
               functions[#functions + 1] = entry.value
             end
           end
         end
         {}",
        include_str!("fuzz_calls.lua")
    );
    let plan =
        board("P$.h S#..").rule("timeout_secs", 30).human("peon", &body).human("player", &body);
    for seed in 0..create_proptest_config(12).cases {
        let [first, second] = [(); 2].map(|()| plan.clone().seed(seed.into()).finish());
        assert!(first.lines().len() > 500);
        assert_eq!(first.lines(), second.lines());
        assert_eq!(first.match_loop.hash(), second.match_loop.hash());
    }
}
