//! The functions that create an action, and the conversion of a brain's return value.

use super::KanonballApi;
use super::navigation::run_metered_search;
use crate::engine::Direction;
use crate::games::kanonball::{Action, Id, Scenario, plan_action};
use crate::scripting::{Globals, Lua, LuaType, NativeError, NativeResult, ValueError};

pub fn install(globals: &Globals<KanonballApi>) {
    globals.register_function("wait", |_, lua| return_action(lua, Action::Wait));
    globals.register_function("move", |api, lua| {
        return_action(lua, Action::Move(api.check_node(lua, 1)?))
    });
    globals.register_function("attack", |api, lua| {
        return_action(lua, Action::Attack(check_player_id(api, lua)?))
    });
    globals.register_function("pass", |api, lua| {
        return_action(lua, Action::Pass(check_player_id(api, lua)?))
    });
    globals.register_function("grab", |api, lua| {
        return_action(
            lua,
            Action::Grab(has_argument(lua).then(|| api.check_node(lua, 1)).transpose()?),
        )
    });
    globals.register_function("throw", |_, lua| {
        return_action(
            lua,
            Action::Throw(has_argument(lua).then(|| Direction::from_argument(lua, 1)).transpose()?),
        )
    });
    globals.register_function("plan", run_planner);
}

fn return_action(lua: &Lua, action: Action) -> NativeResult {
    lua.push_action(action.encode());
    Ok(1)
}

fn has_argument(lua: &Lua) -> bool {
    lua.type_of(1) != LuaType::Nil
}

fn check_player_id(api: &KanonballApi, lua: &Lua) -> Result<Id, NativeError> {
    if lua.type_of(1) == LuaType::Table {
        let hint = Some("give the player's `id`, as in `attack(enemy.id)`".into());
        return Err(
            ValueError { message: "id expected, got table".into(), hint }.into_argument_error(1)
        );
    }
    let number = lua.check_integer(1)?;
    let id = u8::try_from(number).ok().map(Id).filter(|&id| api.resolved.has_player(id));
    id.ok_or_else(|| NativeError::Argument(1, format!("no player has the id {number}")))
}

fn run_planner(api: &mut KanonballApi, lua: &Lua) -> NativeResult {
    lua.check_type(1, LuaType::Table)?;
    let observation = api.observation.as_ref().ok_or_else(|| {
        NativeError::Runtime(
            "`plan` works inside the brain's function, not at the top of the file".into(),
        )
    })?;
    return_action(
        lua,
        run_metered_search(api, lua, |pathfinder| {
            plan_action(&api.resolved, pathfinder, &observation.state, observation.me).0
        })?,
    )
}

pub fn read_returned_action(lua: &Lua) -> Result<Action, ValueError> {
    const DEFAULT_HINT: &str =
        "return move(node), attack(id), grab([node]), pass(id), throw([dir]), wait() or nil";
    match lua.type_of(-1) {
        LuaType::Nil => Ok(Action::Wait),
        LuaType::Action => Ok(Action::decode(lua.as_action(-1))),
        value_type => {
            let name = (value_type == LuaType::String).then(|| lua.as_bytes(-1)).flatten();
            Err(ValueError {
                message: format!("returned a {}, which is no action", value_type.name()),
                hint: name
                    .and_then(ValueError::suggest_call::<KanonballApi>)
                    .or(Some(DEFAULT_HINT.into())),
            })
        }
    }
}

/// Formats an action as a Lua expression.
pub fn format_action(arena: &Scenario, action: Action) -> String {
    let argument = match action {
        Action::Attack(id) | Action::Pass(id) => id.0.to_string(),
        _ => action.target_name(arena).map(|name| format!("\"{name}\"")).unwrap_or_default(),
    };
    format!("{}({argument})", action.kind().name())
}
