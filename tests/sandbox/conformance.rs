//! The reimplemented library functions return the same results as stock Lua's.

use proptest::prelude::*;

use crate::stock_lua::run_stock_lua;
use crate::support::{board, create_proptest_config};

const HELPERS: &str = include_str!("conformance.lua");

/// Runs each of `bodies` in the sandbox and in stock Lua, and compares its results or its failure.
fn assert_matches_stock_lua(bodies: &[String]) {
    let calls = bodies.iter().map(|body| format!("print(format_result(function() {body}\nend))\n"));
    let program = format!("{HELPERS}\n{}", calls.collect::<String>());
    let actual = board("Hh").human("player", &program).play(1).printed();
    let expected = run_stock_lua(&program);
    assert_eq!([actual.len(), expected.len()], [bodies.len(); 2]);
    for ((actual, expected), body) in actual.iter().zip(&expected).zip(bodies) {
        assert_eq!(actual, expected, "{body}");
    }
}

fn generate_batch(body: impl Strategy<Value = String>) -> impl Strategy<Value = Vec<String>> {
    prop::collection::vec(body, 1..40)
}

fn generate_pattern_call() -> impl Strategy<Value = String> {
    let subject = r"([ab]|[abz1 ()\]^%.A-]|\\0|\\200|\\n){0,10}";
    let item =
        r"[ab]|\.|%[adlsuwxpcgzZADSWb1-2.%\]]|\[\^?[ab\]%^1d-]{0,4}\]|%b\(\)|%f\[%[aW]\]|\(\)|\\0";
    let pattern = format!(r"\^?(({item})[*+?-]?|\(({item})[*+?-]?\)|[ab]|[()\[%$^]){{0,4}}\$?");
    let call = r"find\(s, p(, -?[0-9]{1,2}(, true)?)?\)|match\(s, p(, -?[0-9])?\)|collect_matches\(string\.gmatch\(s, p(, -?[0-9])?\)\)|gsub\(s, p, ('(x|%[012%x]){0,2}'|7|\{a = 'A', b = false, \[1\] = 2\}|\{b = \{\}\}|function\(a, b\) return b end|format_values)(, -?[0-3])?\)";
    let pattern = prop::string::string_regex(&pattern).unwrap();
    (subject, pattern, call).prop_map(|(subject, pattern, call)| {
        let library = if call.starts_with("collect_matches") { "" } else { "string." };
        format!("local s, p = '{subject}', '{pattern}' return {library}{call}")
    })
}

fn generate_table_call() -> impl Strategy<Value = String> {
    let list = r"\{([0-9], ){0,7}\}|\{('[a-c]{0,2}', ){0,5}\}|\{1, 'a', 2\.5\}";
    let call = r"insert\(t, (-?[0-9], )?5\)|insert\(t(, 1, 2, 3)?\)|remove\(t(, -?[0-9]|, nil|, 1\.5)?\)|concat\(t(, ('-'|0|nil|\{\})(, [0-4](, -?[0-8])?)?)?\)|unpack\(t(, (-?[0-4]|nil)(, -?[0-8])?)?\)|move\(t, [1-3], [0-3], [1-3]\)|sort\(t(, function\(a, b\) return a > b end)?\)";
    (list, "|create_proxy", call).prop_map(|(list, wrap, call)| {
        format!("local list = {list} local t = {wrap}(list) return format_values(table.{call}), table.unpack(list, 0, 9)")
    })
}

fn generate_traversal() -> impl Strategy<Value = String> {
    let fields = r"(\[(-?[0-9]|'[a-e]{1,2}'|[0-3]\.5|true|false)\] = [0-9], |[0-9], ){0,12}";
    let mutation = r"|t\[k\] = nil|t\[k\] = v \+ 1|next\(t\)|for _ in next, t do end|for _ in pairs\(t\) do end|step\(t, k\)|step\(t\)|step\(\{1\}\)|t\[k\] = nil; next\(t\)";
    (fields, r"pairs\(t\)|next, t", mutation).prop_map(|(fields, iterator, mutation)| {
        format!(
            "local t, visited = {{{fields}}}, {{}}
             local step, state, first = {iterator}
             for k, v in step, state, first do visited[#visited + 1] = format_values(k, v); {mutation} end
             table.sort(visited) return table.concat(visited), next(t) == nil"
        )
    })
}

/// Nested protected calls and coroutines that yield, fail and close variables.
fn generate_control_flow() -> impl Strategy<Value = String> {
    let leaf = r"[0-9]|error\([0-9]\)|coroutine\.yield\([0-9](, nil)?\)|coroutine\.isyieldable\(\)|coroutine\.status\(\(coroutine\.running\(\)\)\)";
    let tree = leaf.prop_recursive(5, 20, 2, |inner| {
        let caller =
            r"pcall|call_with_handler|run_to_end|call_with_close|resume_and_close|call_wrapped";
        (caller, inner.clone(), inner).prop_map(|(caller, first, second)| {
            format!("{caller}(function() log({first}) return {second} end)")
        })
    });
    tree.prop_map(|tree| {
        format!("log_text = '' run_to_end(function() return {tree} end) return log_text")
    })
}

fn generate_hex_numeral() -> impl Strategy<Value = String> {
    let digits = r"[0-9a-fA-F]{0,4}|0{0,40}[18f]|1[08f]{12}[08]0{0,20}[01]";
    let exponent = r"|[pP][+-]?[0-9]{0,2}|p-1[01][0-9]{2}|p10[0-2][0-9]|p-?[0-9]{10,25}";
    (r" ?[+-]?0[xX]", digits, r"\.?", digits, exponent).prop_map(
        |(prefix, whole, point, fraction, exponent)| {
            format!("return tonumber('{prefix}{whole}{point}{fraction}{exponent}')")
        },
    )
}

proptest! {
    #![proptest_config(create_proptest_config(300))]

    #[test]
    fn patterns(bodies in generate_batch(generate_pattern_call())) {
        assert_matches_stock_lua(&bodies);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn hexadecimal_floats(bodies in generate_batch(generate_hex_numeral())) {
        assert_matches_stock_lua(&bodies);
    }

    #[test]
    fn table_functions(bodies in generate_batch(generate_table_call())) {
        assert_matches_stock_lua(&bodies);
    }

    #[test]
    fn pairs_and_next(bodies in generate_batch(generate_traversal())) {
        assert_matches_stock_lua(&bodies);
    }

    #[test]
    fn coroutines_and_xpcall(bodies in generate_batch(generate_control_flow())) {
        assert_matches_stock_lua(&bodies);
    }
}

#[test]
fn edge_cases() {
    let bodies = [
        "return ('%5s|%-5.1s|%q|%%|%5.2f|%x'):format(true, 'ab', 'a\\n', 1.5, 255)",
        "return ('%s'):format(setmetatable({}, {__tostring = function() return 'own' end}))",
        "return ('%s'):format()",
        "return string.unpack('<i3s2z', string.pack('<i3s2z', -2, 'ab', 'c'))",
        "return string.rep(12, 2, 3), ('abc'):sub(math.mininteger, math.maxinteger), ('abc'):byte(-9, 9)",
        "return ('abc'):find('', math.maxinteger), ('abc'):find('b', math.mininteger)",
        "return table.unpack({}, math.maxinteger - 1, math.maxinteger)",
        "return table.concat({[math.maxinteger] = 'z'}, '', math.maxinteger, math.maxinteger)",
        "return math.log(8, 2), math.log(100, 10), math.exp(0), 2 ^ 0.5, (-8) ^ 3, 0 ^ 0, math.atan(1, 1)",
        "return math.random(5, 5), (pcall(math.random, 2, 1))",
        "return tostring(-0.0), tostring(1e100), tostring(2 ^ 53), utf8.len('é'), utf8.offset('éa', 2)",
        "return pairs(setmetatable({}, {__pairs = function() return 1, 2, 3 end}))",
        "local step, t = pairs({5, 6}) return step(t, step(t, nil))",
        "return coroutine.resume(coroutine.create(function() coroutine.close() error(1) end))",
        "return coroutine.close((coroutine.running()))",
        "return xpcall(print)",
        "return math.log(27, 3) == 3, 10 ^ -5 == 1e-5, tonumber('0x1p4294967296'), 0x1p-4294967296",
        "for i = -22, 22 do assert(10 ^ i == tonumber('1e' .. i)) end return true",
        "local all = {} for b = 2, 12 do for e = 1, 9 do all[#all + 1] = math.log(b ^ e, b) == e and 1 or 0 end end return table.concat(all)",
        "return math.sin(math.pi / 6), math.cos(math.pi / 3), math.tan(math.pi / 4), math.exp(1), math.acos(0.5)",
        "return (tostring(setmetatable({}, {__name = 'Heap'})):match('^%a+')), (tostring(setmetatable({}, {__name = 1})):match('^%a+'))",
        "return coroutine.wrap(pairs)(setmetatable({}, {__pairs = function() coroutine.yield(5) end}))",
        "local resume = coroutine.wrap(pairs) resume(setmetatable({}, {__pairs = coroutine.yield})) return resume(1, 2)",
        "return select('#', pairs({})), (pairs({}))({7})",
        "local t = {} local step = pairs(t) step(t) t.x = 1 return step(t)",
        "local t = {1, 2, 3} for k in pairs(t) do next(t, k) break end t[4] = 4 local n = 0 for k in pairs(t) do if not next(t, k) then n = k end end return n",
        "local t = setmetatable({}, {__mode = 'k'}) t[t] = 1 return t[t], getmetatable(t).__mode",
        "return 'a\\0b' < 'a\\0c', 'a' < 'a\\0', 'B' < 'a', '\\200' > 'z', '' <= ''",
        "return (pcall(utf8.codes, '\\x80'))",
        "local all = {} for at, code in utf8.codes('aé€') do all[#all + 1] = at .. ':' .. code end return table.concat(all, ' ')",
        "return utf8.offset('aé€', -1), utf8.offset('aé€', 0, 3), utf8.offset('aé€', 9), utf8.offset('', 1)",
    ];
    assert_matches_stock_lua(&bodies.map(String::from));
}
