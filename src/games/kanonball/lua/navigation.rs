//! The graph and pathfinding functions.

use super::{KanonballApi, strings as interned};
use crate::games::kanonball::{Body, Pathfinder};
use crate::scripting::{Globals, Lua, LuaType, NativeError, NativeResult};

/// The base instruction cost of a query.
const CALL_COST: u64 = 20;
/// The instruction cost of each node or link in a result.
const ITEM_COST: u64 = 5;

pub fn install(globals: &Globals<KanonballApi>) {
    globals.register_function("path", path);
    globals.register_function("sight", sight);
    globals.register_function("toward", toward);
    globals.register_mark::<_, 2>(|api, lua| Ok([api.check_node(lua, 1)?.0.into(), 0]));
}

/// Runs a search, and charges its work. The first charge stops a brain whose budget is exhausted.
pub fn run_metered_search<T>(
    api: &KanonballApi,
    lua: &Lua,
    search: impl FnOnce(&Pathfinder) -> T,
) -> Result<T, NativeError> {
    lua.charge(CALL_COST)?;
    let pathfinder = api.resolved.pathfinder();
    let result = search(&pathfinder);
    lua.charge(pathfinder.instruction_count()).map(|()| result)
}

fn return_nil(lua: &Lua) -> NativeResult {
    lua.push_nil();
    Ok(1)
}

fn path(api: &mut KanonballApi, lua: &Lua) -> NativeResult {
    let (from, to) = (api.check_node(lua, 1)?, api.check_node(lua, 2)?);
    let Some(path) = run_metered_search(api, lua, |pathfinder| pathfinder.find_path(from, to))?
    else {
        return return_nil(lua);
    };
    lua.charge(ITEM_COST * path.0.len() as u64)?;
    lua.push_list(&path.0, |&(node, _)| lua.push(&**api.resolved.graph().name(node)));
    lua.push(path.cost());
    Ok(2)
}

fn sight(api: &mut KanonballApi, lua: &Lua) -> NativeResult {
    let (from, to) = (api.check_node(lua, 1)?, api.check_node(lua, 2)?);
    let Some(line) =
        run_metered_search(api, lua, |pathfinder| pathfinder.find_line_of_sight(from, to))?
    else {
        return return_nil(lua);
    };
    lua.push(line.direction.name());
    lua.push(line.links);
    lua.push(line.cost);
    Ok(3)
}

/// It reads the player from the table, so `toward({me = enemy}, node)` answers for an enemy.
fn toward(api: &mut KanonballApi, lua: &Lua) -> NativeResult {
    const ME: i32 = 3;
    lua.check_type(1, LuaType::Table)?;
    let to = api.check_node(lua, 2)?;
    lua.set_top(ME - 1);
    let has_me = lua.push_field(1, interned::me) == LuaType::Table;
    let read_string_field =
        |key| (has_me && lua.push_field(ME, key) == LuaType::String).then(|| lua.as_bytes(-1))?;
    let from =
        read_string_field(interned::node).and_then(|name| api.resolved.graph().find_node(name));
    let body = read_string_field(interned::body)
        .and_then(|name| Body::ALL.into_iter().find(|body| body.name().as_bytes() == name));
    let (Some(from), Some(body)) = (from, body) else {
        let message = "a table whose `me` has a node and a body expected, such as info";
        return Err(NativeError::Argument(1, message.into()));
    };
    let stride = api.resolved.rules.body_stats(body).stride();
    let Some(node) =
        run_metered_search(api, lua, |pathfinder| pathfinder.find_waypoint(from, to, stride))?
    else {
        return return_nil(lua);
    };
    lua.push(&**api.resolved.graph().name(node));
    Ok(1)
}

pub fn links(api: &mut KanonballApi, lua: &Lua) -> NativeResult {
    let (graph, node) = (api.resolved.graph(), api.check_node(lua, 1)?);
    let count = graph.links(node).count();
    lua.charge(CALL_COST + ITEM_COST * count as u64)?;
    lua.push_table(0, count);
    for (direction, link) in graph.links(node) {
        lua.set_field_with(direction.name(), || {
            lua.push_table(0, 2);
            lua.set_field(interned::node, &**graph.name(link.to));
            lua.set_field(interned::cost, link.cost);
        });
    }
    Ok(1)
}
