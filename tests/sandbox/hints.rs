//! Diagnostics and their hints.

use wozcraft::games::war::{HUMANS, War};
use wozcraft::session::Match;

use crate::support::{MatchBuilder, assert_contains, board};

/// The text of every diagnostic for the humans' brains.
fn collect_diagnostics(plan: &MatchBuilder) -> String {
    let warnings = plan.teams()[HUMANS].list_warnings::<War>().to_string();
    let faults = Match::new(&plan.setup()).err().map(|diagnostics| diagnostics.to_string());
    warnings + &faults.unwrap_or_else(|| plan.play(11).format_faults().join("\n"))
}

#[test]
fn a_fault_shows_its_line_its_unit_its_tick_and_its_repeats() {
    let peon = "return function(info)\n  return build('s', 'baracks')\nend";
    let expected = "\
error: bad argument #2 to 'build' (\"baracks\" is no kind of building)
 --> humans/peon.lua:2:21
  |
2 |   return build('s', 'baracks')
  |                     ^^^^^^^^^
  |
  = note: human peon 1 at tick 0, and 3 more times after that
  = help: did you mean \"barracks\"?
  = traceback: humans/peon.lua:2: in the function at line 1";
    assert_eq!(collect_diagnostics(&board("PPh").file("peon", peon)).replace('\\', "/"), expected);
}

#[test]
fn each_common_error_gets_a_hint() {
    for (statement, hint) in [
        ("if info.env.n.fixed then end", "a square is nil past the edge"),
        ("local d = 'n' if info.env[d].fixed then end", "there is no square that way"),
        ("local d = 'n' local cell = info.env[d] if cell.fixed then end", "no square that way"),
        ("local foe = info.env.e.mobile if foe.enemy then end", "nil on a square with no unit"),
        ("return info.env.e.fixed.kind", "nil on a square with no resource or building"),
        ("return info.env.north.fixed", "the directions are n ne"),
        ("return 'north'", "did you mean \"n\"?"),
        ("return 'NE'", "did you mean \"ne\"?"),
        ("return collect('left')", "did you mean \"w\"?"),
        ("return collect(e)", "a string in quotes"),
        ("return n", "a string needs quotes: `return \"n\"`"),
        ("return 'wait'", "call it: `return wait(...)`"),
        ("return true", "return a direction, fight(dir)"),
        ("collect('e')", "`return collect(...)`"),
        ("toward(info, 1, 1)", "`return toward(...)`"),
        ("return colect('e')", "did you mean `collect`?"),
        ("count = count + 1", "define it above the line that uses it"),
        ("return info.helth + 1", "did you mean `health`?"),
        ("if info.helth < 5 then end", "did you mean `health`, and not `helth`?"),
        ("for _ in ipairs(info.peonlist) do end", "did you mean `peonslist`"),
        ("return toward(info, info.action.x, 1)", "a field that is not set"),
        ("io.write('x')", "brains do not have `io`"),
        ("return unpack({})", "`table.unpack`"),
        ("return attack('e')", "`return fight(dir)`"),
        ("if info.here.mobile.hp < 5 then end", "it is called `health`"),
        ("\nreturn 'e'\nif info.x then return 's' end", "nothing may follow a `return`"),
        ("return move('e')", "a step is just a direction"),
        ("sort() local function sort() end", "define it above the line"),
        ("local hit = info.env.e.mobile return hit.enemy", "nil on a square with no unit"),
        ("return floor(2.5)", "it is `math.floor`"),
        ("return math.randon(8)", "did you mean `random`?"),
        ("return ('n'):uper()", "did you mean `upper`?"),
        ("for _ in DIRECTIONS do end", "in ipairs(list)"),
        ("print('at ' .. info.env)", "`print(a, b)` shows anything"),
        ("return game:exists(1, 1)", "with `.` and not `:`"),
        ("return math.random(0.5)", "round with math.floor"),
        ("require('util.lua')", "leave the ending out"),
        ("while true do end", "a loop that never ends"),
        ("if info.x != 3 then end", "is `~=`"),
        ("if info.x = 3 then end", "compare with `==`"),
        ("if info.x && info.y then end", "write `and`"),
        ("turn += 1", "`count = count + 1`"),
        ("// note", "starts with `--`"),
        ("return “n”", "straight quotes"),
        ("return math.pow(2, 3)", "write `x ^ y`"),
        ("local power = math.pow return power(2, 3)", "write `x ^ y`"),
        ("local abs, pow = math.abs, math.pow return pow(2, 3)", "write `x ^ y`"),
        ("return math.atan2(1, 1)", "`math.atan(y, x)`"),
        ("return table.getn({})", "write `#t`"),
        ("return loadstring('x')", "`loadstring` is from Lua 5.1"),
        ("local unpack = unpack return unpack({})", "`table.unpack`"),
        ("return bit.band(1, 2)", "use the operators"),
        ("return ('x'):gfind('x')", "`string.gmatch`"),
        ("package.path = 'lib/?.lua'", "finds lib/util.lua without it"),
        ("for i = 1, 3 do i = i + 1 end", "loop variables are read-only in Lua 5.5"),
        ("for k, v in pairs(info) do k = v end", "loop variables are read-only in Lua 5.5"),
        ("local size <const> = 1 size = 2", "declared `<const>`"),
        ("– a comment!", "an en dash (U+2013)"),
        ("print('–') return\u{200b} 'n'", "a zero-width space (U+200B): delete it"),
        ("return\u{a0}'n'", "a no-break space"),
        ("if info.x ≤ 3 then end", "type `<=`"),
        ("local größe = 1", "a non-ASCII letter (U+00F6)"),
        ("if info.x &lt; 3 then end", "an HTML escape"),
        ("if info.x then", "needs its `end`"),
    ] {
        let diagnostics = collect_diagnostics(&board("P.h").human("peon", statement));
        assert_contains(&diagnostics, hint);
        assert_contains(&diagnostics, " ^");
    }
}

#[test]
fn a_file_that_returns_no_function_gets_a_hint() {
    for (file, hint) in [
        ("function brain(info)\nend\n", "end it with `return function(info) ... end`"),
        ("local x = info.x\nreturn function() end", "use it inside `function(info)`"),
        ("\n<!DOCTYPE html>\n<html>", "a saved web page"),
        ("{\\rtf1\\ansi", "rich text"),
        ("```lua\nreturn print\n```", "Markdown code fence"),
        ("return function(info)\n", "1 | return function(info)"),
    ] {
        assert_contains(&collect_diagnostics(&board("Ph").file("peon", file)), hint);
    }
}

#[test]
fn correct_code_gets_no_warning() {
    let peon = "local n, action = 'n', wait() if turn > 1 then return n end
        local step = toward(info, 1, 1) if step then return action end";
    assert_eq!(collect_diagnostics(&board("Ph").human("peon", peon)), "");
}

#[test]
fn a_fault_in_a_module_a_coroutine_or_a_callback_points_there() {
    let plan = board("Ph").file("part", "\n\nreturn function() return nil + 1 end");
    for call in [
        "require('part')()",
        "coroutine.wrap(require('part'))()",
        "table.sort({1, 2}, require('part'))",
    ] {
        assert_contains(&collect_diagnostics(&plan.clone().human("peon", call)), "part.lua:3");
    }
}
