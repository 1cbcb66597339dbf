//! The Lua host alone, beside the binding that mlua's documentation leads to.

use std::hint::black_box;
use std::sync::Arc;

use mlua::{Function, HookTriggers, IntoLua, Lua, Value, VmState};
use wozcraft::engine::Side;
use wozcraft::engine::Simulation;
use wozcraft::games::war::{Direction, PLAYER, War};
use wozcraft::scenario::ScenarioFormat;
use wozcraft::scripting::controller::LuaBindings;
use wozcraft::scripting::{Brain, Host, Limits, LuaValue};

use crate::fixtures::Crowd;
use crate::{measure_cpu_time, median, row};

/// The example in `docs/brains.md`.
const PEON: &str = r#"
return function(info)
  for _, dir in ipairs(DIRECTIONS) do
    local sq = info.env[dir]
    if sq and sq.fixed and sq.fixed.kind == "resource" then return collect(dir) end
  end
  return DIRECTIONS[math.random(8)]
end"#;
const PEON_COUNT: usize = 20;
const TICK_COUNT: usize = 2500;
const ROUND_COUNT: usize = 7;

pub fn run() {
    let setup = Crowd { size: 32, unit_count: 2 * PEON_COUNT, has_lakes: true, seconds: 1 }.setup();
    let resolved = Arc::new(War::resolve_scenario(&setup.scenario, setup.seed));
    let mut requests = Vec::new();
    War::new(resolved.clone(), setup.seed).observe(Side::First, &mut requests);
    let budget = resolved.rules.unit_budget;
    requests.retain(|call| call.agent != PLAYER);

    let mut host = Host::new(War::create_api(resolved, Side::First), Limits::default(), setup.seed);
    let program = host.load("peon", &Brain::from_single_file("peon.lua", PEON)).unwrap();
    let infos: Vec<_> = requests.iter().map(|call| host.build_info(&call.observation)).collect();
    let mut run_host_tick = || {
        host.start_clock();
        for call in &requests {
            let call_result = host.call_agent(call.agent, program, budget, &call.observation);
            assert!(call_result.fault.is_none() && !War::is_idle(&call_result.command));
            assert!(host.find_exceeded_limit(0).is_none());
        }
        host.stop_clock();
    };

    let (lua, brain) = create_mlua_binding().unwrap();
    let mut run_mlua_tick = || {
        for info in &infos {
            black_box(brain.call::<Value>(to_mlua_value(&lua, info).unwrap()).unwrap());
        }
    };

    let rate = |turn: &mut dyn FnMut()| {
        let ((), time) = measure_cpu_time(|| (0..TICK_COUNT).for_each(|_| turn()));
        ((TICK_COUNT * PEON_COUNT) as f64 / time.as_secs_f64()) as u64
    };
    let rounds: Vec<_> =
        (0..ROUND_COUNT).map(|_| [rate(&mut run_host_tick), rate(&mut run_mlua_tick)]).collect();
    let [ours, plain] = [0, 1].map(|which| median(rounds.iter().map(|round| round[which])));
    let ratio = ours as f64 / plain as f64;
    row!("Binding", "Decisions a second", "Waits");
    row!("WozCraft's host", "{ours}, {ratio:.1} times as many", "0%");
    row!("plain mlua", "{plain}", "0%");
}

/// It has a count hook, as any sandbox must, and none of the host's other guards.
fn create_mlua_binding() -> mlua::Result<(Lua, Function)> {
    let lua = Lua::new();
    lua.set_hook(HookTriggers::new().every_nth_instruction(100), |_, _| Ok(VmState::Continue))?;
    lua.globals().set("DIRECTIONS", Direction::NAMES)?;
    let collect =
        |lua: &Lua, dir: String| lua.create_table_from([("kind", "collect"), ("dir", &dir)]);
    lua.globals().set("collect", lua.create_function(collect)?)?;
    let brain = lua.load(PEON).eval()?;
    Ok((lua, brain))
}

fn to_mlua_value(lua: &Lua, data: &LuaValue) -> mlua::Result<Value> {
    match data {
        LuaValue::Boolean(value) => value.into_lua(lua),
        LuaValue::Integer(value) => value.into_lua(lua),
        LuaValue::String(text) => lua.create_string(text).map(Value::String),
        LuaValue::Table(fields) => {
            let table = lua.create_table()?;
            for (key, value) in fields {
                let LuaValue::String(key) = key else { unreachable!("a unit's info has no list") };
                table.set(str::from_utf8(key).unwrap(), to_mlua_value(lua, value)?)?;
            }
            Ok(Value::Table(table))
        }
        LuaValue::Float(_) | LuaValue::Other(_) => unreachable!("a unit's info has no {data}"),
    }
}
