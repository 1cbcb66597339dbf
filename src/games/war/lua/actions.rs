//! A unit's functions, and the conversion of its brain's return value.

use super::{Caller, WarApi};
use crate::common::text;
use crate::games::war::{Action, BuildingKind, Command, Direction, Message, TICK_MS};
use crate::scripting::{Globals, Lua, LuaType, LuaValue, NativeError, NativeResult, ValueError};

pub fn install(globals: &Globals<WarApi>) {
    globals.register_function("fight", |_, lua| {
        return_action(lua, Action::Fight(Direction::from_argument(lua, 1)?))
    });
    globals.register_function("collect", |_, lua| {
        return_action(lua, Action::Collect(Direction::from_argument(lua, 1)?))
    });
    globals.register_function("build", build);
    globals.register_function("wait", wait);
    globals.register_function("report", report);
}

/// An action is a light userdata that holds a code, so creating one allocates nothing.
fn return_action(lua: &Lua, action: Action) -> NativeResult {
    let (tag, payload) = match action {
        Action::Fight(_) => (0, 0),
        Action::Collect(_) => (1, 0),
        Action::Build(_, kind) => (2, kind as u32),
        _ => (3, if let Action::Wait { ticks } = action { ticks } else { 1 }),
    };
    lua.push_action(
        payload << 5 | action.direction().map_or(0, |direction| direction as u32) << 2 | tag,
    );
    Ok(1)
}

pub fn decode_action(code: u32) -> Action {
    let (direction, payload) = (Direction::ALL[(code >> 2 & 7) as usize], code >> 5);
    match code & 3 {
        0 => Action::Fight(direction),
        1 => Action::Collect(direction),
        2 => Action::Build(direction, BuildingKind::ALL[payload as usize]),
        _ => Action::Wait { ticks: payload },
    }
}

#[inline]
pub fn read_returned_action(lua: &Lua) -> Result<Action, ValueError> {
    match lua.type_of(-1) {
        LuaType::Nil => Ok(Action::WAIT_ONE_TICK),
        LuaType::Action => Ok(decode_action(lua.as_action(-1))),
        LuaType::String => {
            let name = lua.as_bytes(-1).unwrap_or_default();
            Direction::from_name(name).map(Action::Step).ok_or_else(|| describe_invalid_step(name))
        }
        value_type => Err(ValueError {
            message: format!("returned a {}, which is no action", value_type.name()),
            hint: Some(
                "return a direction, fight(dir), collect(dir), build(dir, kind), wait() or nil"
                    .into(),
            ),
        }),
    }
}

/// The error for a returned string that is not a direction.
#[cold]
fn describe_invalid_step(name: &[u8]) -> ValueError {
    let error = Direction::describe_invalid_name(name);
    ValueError { hint: ValueError::suggest_call::<WarApi>(name).or(error.hint), ..error }
}

/// The error for a kind name that is not in `valid_names`.
#[cold]
pub fn describe_invalid_kind(name: &[u8], noun: &str, valid_names: [&str; 2]) -> ValueError {
    let name = ValueError::truncate_for_message(name);
    let hint = match text::find_nearest_word(&name, valid_names) {
        Some(nearest) => format!("did you mean {nearest:?}?"),
        None => format!("the kinds are {:?} and {:?}", valid_names[0], valid_names[1]),
    };
    ValueError { message: format!("{name:?} is no kind of {noun}"), hint: Some(hint) }
}

fn build(api: &mut WarApi, lua: &Lua) -> NativeResult {
    let direction = Direction::from_argument(lua, 1)?;
    let ordered_kind = match &api.caller {
        Caller::Unit { order: Some(order) } => order.get("building"),
        _ => None,
    };
    let name = match (lua.type_of(2), ordered_kind) {
        (LuaType::Nil, Some(LuaValue::String(name))) => name,
        (LuaType::Nil, _) => {
            let message = "no kind was given, and the order names no `building`".to_owned();
            return Err(ValueError {
                message,
                hint: Some("say which: build(dir, \"farm\")".into()),
            }
            .into_argument_error(2));
        }
        _ => lua.check_bytes(2)?,
    };
    let kind = match name {
        b"farm" => BuildingKind::Farm,
        b"barracks" | b"barrack" => BuildingKind::Barracks,
        b"hall" => BuildingKind::Hall,
        _ => {
            return Err(describe_invalid_kind(name, "building", ["farm", "barracks"])
                .into_argument_error(2));
        }
    };
    return_action(lua, Action::Build(direction, kind))
}

fn wait(_: &mut WarApi, lua: &Lua) -> NativeResult {
    let duration_ms = if lua.type_of(1) == LuaType::Nil { 0.0 } else { lua.check_number(1)? };
    if duration_ms.is_nan() {
        return Err(NativeError::Argument(1, "the time is not a number".into()));
    }
    return_action(
        lua,
        Action::Wait {
            ticks: Action::clamp_wait_ticks((duration_ms / f64::from(TICK_MS)).ceil() as u32),
        },
    )
}

fn report(api: &mut WarApi, lua: &Lua) -> NativeResult {
    let (Caller::Unit { .. }, Command::Unit(command)) = (&api.caller, &mut api.command) else {
        return Err(api.create_caller_error("report", "a unit's"));
    };
    command.report = Some(Message::from_argument(lua, 1)?);
    Ok(0)
}
