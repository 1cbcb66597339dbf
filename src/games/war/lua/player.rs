//! The player's functions: `send` and `train`.

use super::actions::describe_invalid_kind;
use super::{Caller, WarApi, strings as interned};
use crate::games::war::training_budget::TrainingBudget;
use crate::games::war::{Command, Message, PlayerObservation, Rules, UnitKind};
use crate::scripting::{Globals, Lua, LuaType, NativeResult, ValueError};

pub fn install(globals: &Globals<WarApi>) {
    globals.register_function("send", send);
    globals.register_function("train", train);
}

/// What `send` and `train` need to predict the result that the rules will give.
pub struct PlayerTurn {
    budget: TrainingBudget,
    /// Sorted.
    unit_ids: Vec<u32>,
}

impl PlayerTurn {
    pub fn new(rules: &Rules, player: &PlayerObservation) -> Self {
        let mut unit_ids = Vec::from_iter(player.units.iter().flatten().map(|unit| unit.status.id));
        unit_ids.sort();
        Self { budget: TrainingBudget::from_observation(rules, player), unit_ids }
    }
}

fn send(api: &mut WarApi, lua: &Lua) -> NativeResult {
    let (Caller::Player(turn), Command::Player(command)) = (&api.caller, &mut api.command) else {
        return Err(api.create_caller_error("send", "the player's"));
    };
    if lua.type_of(1) == LuaType::Table {
        return Err(ValueError::new("id expected, got table", "send(unit.id, message)")
            .into_argument_error(1));
    }
    let id = lua.check_integer(1)?;
    if lua.type_of(2) != LuaType::Table {
        return Err(ValueError::new("a message is a table", "send(id, {kind = \"collect\"})")
            .into_argument_error(2));
    }
    let message = Message::from_argument(lua, 2)?;
    let unit = u32::try_from(id).ok().filter(|id| turn.unit_ids.binary_search(id).is_ok());
    command.orders.extend(unit.map(|unit| (unit, message)));
    lua.push(unit.is_some());
    Ok(1)
}

fn train(api: &mut WarApi, lua: &Lua) -> NativeResult {
    let (Caller::Player(turn), Command::Player(command)) = (&mut api.caller, &mut api.command)
    else {
        return Err(api.create_caller_error("train", "the player's"));
    };
    let name = lua.check_bytes(1)?;
    let kind = UnitKind::ALL.into_iter().find(|kind| kind.name().as_bytes() == name);
    let kind = kind.ok_or_else(|| {
        describe_invalid_kind(name, "unit", UnitKind::ALL.map(UnitKind::name))
            .into_argument_error(1)
    })?;
    command.trainings.push(kind);
    let result = turn.budget.reserve(&api.resolved.rules, kind);
    lua.push(result.is_ok());
    if let Err(error) = result {
        lua.push(interned::of_train_error(error));
    }
    Ok(1 + i32::from(result.is_err()))
}
