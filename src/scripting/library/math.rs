//! `math`, correctly rounded and so the same on every platform, with a generator for each agent.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{add_guard, charge_for_arguments};
use crate::scripting::{Lua, LuaType, NativeError, NativeResult};

pub fn install(lua: &Lua) {
    lua.register_native("sin", |lua| apply_unary(lua, pxfm::f_sin));
    lua.register_native("cos", |lua| apply_unary(lua, pxfm::f_cos));
    lua.register_native("tan", |lua| apply_unary(lua, pxfm::f_tan));
    lua.register_native("asin", |lua| apply_unary(lua, pxfm::f_asin));
    lua.register_native("acos", |lua| apply_unary(lua, pxfm::f_acos));
    lua.register_native("exp", |lua| apply_unary(lua, pxfm::f_exp));
    lua.register_native("atan", |lua| {
        let x = get_second_argument(lua)?.unwrap_or(1.0);
        apply_unary(lua, |y| pxfm::f_atan2(y, x))
    });
    lua.register_native("log", |lua| match get_second_argument(lua)? {
        None => apply_unary(lua, pxfm::f_log),
        Some(2.0) => apply_unary(lua, pxfm::f_log2),
        Some(10.0) => apply_unary(lua, pxfm::f_log10),
        Some(base) => apply_unary(lua, |x| pxfm::f_log(x) / pxfm::f_log(base)),
    });
    lua.register_native("random", random);
    lua.register_native("randomseed", randomseed);
    add_guard(lua, "max", charge_for_arguments);
    add_guard(lua, "min", charge_for_arguments);
}

fn apply_unary(lua: &Lua, function: impl Fn(f64) -> f64) -> NativeResult {
    lua.push_number(function(lua.check_number(1)?));
    Ok(1)
}

fn get_second_argument(lua: &Lua) -> Result<Option<f64>, NativeError> {
    (lua.type_of(2) != LuaType::Nil).then(|| lua.check_number(2)).transpose()
}

fn random(lua: &Lua) -> NativeResult {
    let range = match lua.top() {
        0 => {
            lua.push_number(lua.with_rng(|rng| rng.random()));
            return Ok(1);
        }
        1 if lua.check_integer(1)? == 0 => i64::MIN..=i64::MAX,
        1 => 1..=lua.check_integer(1)?,
        2 => lua.check_integer(1)?..=lua.check_integer(2)?,
        _ => return Err(NativeError::Runtime("wrong number of arguments".into())),
    };
    if range.is_empty() {
        return Err(NativeError::Argument(lua.top(), "interval is empty".into()));
    }
    lua.push_integer(lua.with_rng(|rng| rng.random_range(range)));
    Ok(1)
}

/// With no argument, the new seed is drawn from the generator, not from a clock.
fn randomseed(lua: &Lua) -> NativeResult {
    let first = match lua.top() {
        0 => lua.with_rng(|rng| rng.random()),
        _ => lua.as_integer(1).map_or_else(|| lua.check_number(1).map(|seed| seed as i64), Ok)?,
    };
    let second = lua.optional_integer(2, 0)?;
    let seed = (first ^ second.rotate_left(32)) as u64;
    lua.with_rng(|rng| *rng = Xoshiro256PlusPlus::seed_from_u64(seed));
    lua.push(first);
    lua.push(second);
    Ok(2)
}
