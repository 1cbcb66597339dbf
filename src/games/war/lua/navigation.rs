//! The geometry and pathfinding functions, which every brain has.

use std::cmp::Ordering;

use rand::RngExt;

use super::{WarApi, strings as interned};
use crate::games::war::pathfinding::{DistanceGradient, Pathfinder};
use crate::games::war::{Direction, Square};
use crate::scripting::{
    Globals, InternedString, Lua, LuaType, NativeError, NativeResult, ValueError,
};

/// Constant, so that a brain cannot observe which searches are cached.
const TOWARD_COST: u64 = 1000;

pub fn install(globals: &Globals<WarApi>) {
    globals.register_function("toward", toward);
    globals.register_function("distance", distance);
    globals.register_function("direction", direction);
    globals.register_function("offset", |_, lua| {
        Direction::from_argument(lua, 1)?
            .offset()
            .into_iter()
            .for_each(|delta| lua.push(i32::from(delta)));
        Ok(2)
    });
    globals.register_mark::<_, 3>(|_, lua| {
        Ok([check_not_nan(lua, 1)?, check_not_nan(lua, 2)?].map(|value| value.round() as i32))
    });
}

/// The argument at `index`, which must be a number other than NaN.
fn check_not_nan(lua: &Lua, index: i32) -> Result<f64, NativeError> {
    Some(lua.check_number(index)?)
        .filter(|number| !number.is_nan())
        .ok_or_else(|| NativeError::Argument(index, "number expected, got nan".into()))
}

/// Rejects a fraction, since any rounding would be biased toward one direction.
#[inline]
fn check_coordinate(lua: &Lua, index: i32) -> Result<i64, NativeError> {
    if let Some(integer) = lua.as_integer(index) {
        return Ok(integer);
    }
    let number = check_not_nan(lua, index)?;
    if number.is_infinite() || number.fract() == 0.0 {
        return Ok(number as i64);
    }
    let hint = Some("divide with // or round with math.floor".into());
    Err(ValueError { message: format!("a coordinate is a whole number, not {number}"), hint }
        .into_argument_error(index))
}

pub fn exists(api: &mut WarApi, lua: &Lua) -> NativeResult {
    let [x, y] = [lua.check_number(1)?, lua.check_number(2)?]
        .map(|value| if value.fract() == 0.0 { value as i64 } else { 0 });
    lua.push(api.resolved.terrain().find_square(x, y).is_some());
    Ok(1)
}

fn distance(_: &mut WarApi, lua: &Lua) -> NativeResult {
    let steps = (check_not_nan(lua, 1)? - check_not_nan(lua, 3)?)
        .abs()
        .max((check_not_nan(lua, 2)? - check_not_nan(lua, 4)?).abs());
    if f64::from(steps as i32) == steps {
        lua.push(steps as i32)
    } else {
        lua.push_number(steps)
    }
    Ok(1)
}

/// Only the signs of the offset matter. A zero offset returns nil.
fn direction(_: &mut WarApi, lua: &Lua) -> NativeResult {
    let signs = [check_not_nan(lua, 1)?, check_not_nan(lua, 2)?]
        .map(|delta| i16::from(delta > 0.0) - i16::from(delta < 0.0));
    match Direction::ALL.into_iter().find(|direction| direction.offset() == signs) {
        Some(direction) => lua.push(interned::of_direction(direction)),
        None => lua.push_nil(),
    }
    Ok(1)
}

fn toward(api: &mut WarApi, lua: &Lua) -> NativeResult {
    const ENV: i32 = 6;
    lua.charge(TOWARD_COST)?;
    lua.check_type(1, LuaType::Table)?;
    let terrain = api.resolved.terrain();
    let to = terrain.find_square(check_coordinate(lua, 2)?, check_coordinate(lua, 3)?);
    lua.set_top(3);
    lua.push_field(1, interned::x);
    lua.push_field(1, interned::y);
    let (Some(x), Some(y)) = (lua.as_integer(4), lua.as_integer(5)) else {
        return Err(NativeError::Argument(
            1,
            "a table with whole numbers x and y expected, such as info".into(),
        ));
    };
    let has_env = lua.push_field(1, interned::env) == LuaType::Table;
    let is_occupied = |direction| {
        let is_occupied = has_env
            && lua.push_field(ENV, interned::of_direction(direction)) == LuaType::Table
            && lua.push_field(ENV + 1, interned::mobile) != LuaType::Nil;
        lua.set_top(ENV);
        is_occupied
    };
    let (Some(from), Some(to)) = (terrain.find_square(x, y), to) else {
        return push_failure(lua, interned::no_way);
    };
    let target_direction =
        || Direction::ALL.into_iter().find(|&direction| from.neighbour(direction) == to);
    if from == to || from.distance(to) == 1 && target_direction().is_some_and(is_occupied) {
        return push_failure(lua, interned::arrived);
    }
    let pathfinder = api.pathfinder.get_or_insert_with(|| Pathfinder::new(terrain));
    let Some(slopes) = pathfinder.compute_gradient(terrain, from, to) else {
        return push_failure(lua, interned::no_way);
    };
    let pick_step = |slope| pick_straightest_step(lua, &slopes, slope, [from, to], is_occupied);
    let Some(direction) = pick_step(Ordering::Less).or_else(|| pick_step(Ordering::Equal)) else {
        return push_failure(lua, interned::blocked);
    };
    lua.push(interned::of_direction(direction));
    Ok(1)
}

fn push_failure(lua: &Lua, reason: InternedString) -> NativeResult {
    lua.push_nil();
    lua.push(reason);
    Ok(2)
}

/// Of the unoccupied steps with that `slope`, the one that points most nearly at the target. The
/// brain's own generator breaks a tie.
fn pick_straightest_step(
    lua: &Lua,
    slopes: &DistanceGradient,
    slope: Ordering,
    [from, to]: [Square; 2],
    is_occupied: impl Fn(Direction) -> bool,
) -> Option<Direction> {
    let target_offset = [i32::from(to.x) - i32::from(from.x), i32::from(to.y) - i32::from(from.y)];
    let mut best = None;
    for direction in
        Direction::ALL.into_iter().filter(|&direction| slopes[direction as usize] == Some(slope))
    {
        let [dx, dy] = direction.offset().map(i32::from);
        let dot_product = dx * target_offset[0] + dy * target_offset[1];
        // The squared cosine with its sign, times a constant.
        let score = dot_product * dot_product.abs() * (3 - dx.abs() - dy.abs());
        // Only two directions, symmetric about `target_offset`, can tie.
        let is_better = |(_, best_score): (Direction, i32)| {
            score > best_score || score == best_score && lua.with_rng(|rng| rng.random())
        };
        if best.is_none_or(is_better) && !is_occupied(direction) {
            best = Some((direction, score));
        }
    }
    best.map(|(direction, _)| direction)
}
