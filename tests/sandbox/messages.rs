//! Copying values out of Lua and back in.

use proptest::prelude::*;

use crate::support::{assert_contains, board, create_proptest_config};

const DEEP_EQUAL: &str = "local function deep_equal(a, b)
      if type(a) ~= 'table' or type(b) ~= 'table' then
        return math.type(a) == math.type(b) and (a == b or a ~= a and b ~= b)
      end
      for key, value in pairs(a) do if not deep_equal(value, b[key]) then return false end end
      for key in pairs(b) do if a[key] == nil then return false end end
      return true
    end";

fn generate_key() -> impl Strategy<Value = String> {
    prop_oneof![
        "-?[0-9]|true|false|0\\.5|-0\\.0|1e308|1/0|math\\.m(in|ax)integer|2\\^63",
        r#"'([a-z]|\\0|\\xff|é){0,4}'"#,
        any::<i64>().prop_map(|number| number.to_string()),
    ]
}

fn generate_value(leaf: impl Strategy<Value = String> + 'static) -> impl Strategy<Value = String> {
    leaf.prop_recursive(6, 40, 5, |inner| {
        let field = (prop::option::of(generate_key()), inner).prop_map(|(key, value)| {
            key.map(|key| format!("[{key}] = ")).unwrap_or_default() + &value
        });
        prop::collection::vec(field, 0..5).prop_map(|fields| format!("{{{}}}", fields.join(", ")))
    })
}

proptest! {
    #![proptest_config(create_proptest_config(400))]

    #[test]
    fn a_message_survives_a_round_trip(value in generate_value(prop_oneof![5 => generate_key(), 1 => "0/0|nil"])) {
        let player = format!(
            "{DEEP_EQUAL} if turn == 1 then send(1, {{{value}}}) else print(deep_equal({{{value}}}, info.peonslist[1].report)) end"
        );
        let plan = board("Ph").human("player", &player).human("peon", "report(info.action)");
        assert_eq!(plan.play(6).printed(), ["true"]);
    }

    #[test]
    fn any_value_can_be_printed_raised_returned_or_rejected(
        value in generate_value(prop_oneof![generate_key(), "print|_G|info|wait\\(\\)|coroutine\\.create\\(print\\)|\\('x'\\):rep\\(5000\\)|\\{\\[_G\\] = 1\\}"]),
        consumer in "error|return|report|mark|build|toward",
    ) {
        let played = board("Ph").human("peon", &format!("local value = {value} print(value) {consumer}(value)")).play(1);
        assert!(matches!(&played.lines()[..], [line] if line.len() <= 1024));
        assert!(played.format_faults().iter().all(|fault| fault.len() < 4096 && fault.contains("peon.lua")));
    }
}

#[test]
fn an_invalid_or_oversized_message_is_rejected() {
    for (statement, expected_error) in [
        ("value.self = value", "cannot contain itself"),
        ("for _ = 1, 16 do value = {value} end", "at most 16 tables deep"),
        ("for _ = 1, 15 do value = {value, value, value, value} end", "at most 4096 bytes"),
        ("value[1] = ('x'):rep(4096)", "at most 4096 bytes"),
        ("value[1] = print", "plain data, and no function"),
        ("value[1] = fight('n')", "plain data, and no action"),
        ("value[{}] = 1", "cannot have a table as a key"),
    ] {
        let played = board("Ph")
            .human("player", &format!("local value = {{}} {statement} send(1, value)"))
            .play(1);
        assert_contains(&played.format_faults().concat(), expected_error);
    }
}

#[test]
fn the_deepest_message_fits_in_a_snapshot() {
    let player = "local value = {} for _ = 1, 15 do value = {value} end send(1, value) print(info.peonslist[1].report ~= nil)";
    let plan = board("Ph").human("player", player).human("peon", "report(info.action)");
    assert_eq!(plan.play(6).printed(), ["false", "true"]);
}
