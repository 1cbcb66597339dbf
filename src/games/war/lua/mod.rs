//! WozCraft's Lua API.

mod actions;
mod info;
mod navigation;
mod player;
mod side_effects;
mod strings;

use std::mem;
use std::sync::Arc;

use self::player::PlayerTurn;
use super::pathfinding::Pathfinder;
use super::{
    Command, Direction, Message, Observation, PLAYER_ROLE, PlayerCommand, ResolvedScenario, War,
};
use crate::engine::Side;
use crate::scripting::controller::LuaBindings;
use crate::scripting::{Api, Globals, Lua, NativeError, ValueError};

impl LuaBindings for War {
    type Api = WarApi;

    fn create_api(resolved: Arc<ResolvedScenario>, side: Side) -> WarApi {
        WarApi::new(resolved, side)
    }

    fn instruction_budget(resolved: &ResolvedScenario, role: usize) -> u32 {
        if role == PLAYER_ROLE { resolved.rules.player_budget } else { resolved.rules.unit_budget }
    }

    fn list_side_effects(
        resolved: &ResolvedScenario,
        observation: &Observation,
        command: &Command,
    ) -> Vec<String> {
        side_effects::list_side_effects(&resolved.rules, observation, command)
    }

    fn estimate_observation_bytes(observation: &Observation) -> usize {
        observation.estimated_bytes()
    }
}

pub struct WarApi {
    resolved: Arc<ResolvedScenario>,
    race: Side,
    /// Created by the first call of `toward`.
    pathfinder: Option<Pathfinder>,
    caller: Caller,
    /// The command so far. It is a fault until the call returns a valid result.
    command: Command,
}

/// The kind of brain that is running.
#[derive(Default)]
enum Caller {
    /// A file's top level.
    #[default]
    TopLevel,
    Unit {
        order: Option<Message>,
    },
    Player(PlayerTurn),
}

impl WarApi {
    fn new(resolved: Arc<ResolvedScenario>, race: Side) -> Self {
        Self {
            resolved,
            race,
            pathfinder: None,
            caller: Caller::TopLevel,
            command: Command::default(),
        }
    }

    /// The error for a function that was called from a top level, or by a brain other than `brain`.
    fn create_caller_error(&self, function: &str, brain: &str) -> NativeError {
        NativeError::Runtime(match self.caller {
            Caller::TopLevel => format!(
                "`{function}` works inside the brain's function, not at the top of the file"
            ),
            _ => format!("only {brain} brain can call `{function}`"),
        })
    }
}

impl Api for WarApi {
    type Observation = Observation;
    type Command = Command;
    const INTERNED_STRINGS: &'static [&'static str] = strings::ALL;
    const ACTIONS: &'static [&'static str] = &["fight", "collect", "build", "wait", "toward"];

    fn install(&self, globals: &Globals<Self>) {
        actions::install(globals);
        player::install(globals);
        navigation::install(globals);
        let (lua, resolved) = (globals.lua(), &self.resolved);
        lua.set_field_with("DIRECTIONS", || {
            lua.push_list(&Direction::NAMES, |name| lua.push(*name))
        });
        lua.set_field_with("game", || {
            lua.push_table(0, 9);
            lua.set_field("race", strings::of_race(self.race));
            lua.set_field("enemy", strings::of_race(self.race.other()));
            lua.set_field("width", resolved.terrain().width());
            lua.set_field("height", resolved.terrain().height());
            lua.set_field("timeout", resolved.timeout_secs * 1000);
            for (key, race) in [("home", self.race), ("enemy_home", self.race.other())] {
                lua.set_field_with(key, || info::push_position(lua, resolved.homes[race], 0));
            }
            lua.set_field_with("rules", || {
                lua.push_table(0, 0);
                resolved.rules.values().for_each(|(rule, value)| lua.set_field(rule.key, value));
                lua.set_field("width", resolved.terrain().width());
                lua.set_field("height", resolved.terrain().height());
            });
            globals.register_function("exists", navigation::exists);
        });
    }

    #[inline]
    fn push_info(&mut self, observation: &Observation, lua: &Lua) {
        let writer = info::InfoWriter { lua, race: self.race };
        self.caller = match observation {
            Observation::Unit(unit) => {
                writer.push_unit_info(unit);
                Caller::Unit { order: unit.status.order.clone() }
            }
            Observation::Player(player) => {
                writer.push_player_info(player, &self.resolved.rules);
                self.command =
                    PlayerCommand { has_faulted: true, ..PlayerCommand::default() }.into();
                Caller::Player(PlayerTurn::new(&self.resolved.rules, player))
            }
        };
    }

    fn build_deferred_fields(serialized: &[u8], lua: &Lua) {
        info::InfoWriter::set_deferred_fields(serialized, lua);
    }

    #[inline]
    fn read_result(&mut self, lua: &Lua) -> Result<(), ValueError> {
        match &mut self.command {
            Command::Unit(command) => command.action = actions::read_returned_action(lua)?,
            // A player's return value is ignored, so that `return train("peon")` is valid.
            Command::Player(command) => command.has_faulted = false,
        }
        Ok(())
    }

    #[inline]
    fn take_command(&mut self) -> Command {
        self.caller = Caller::TopLevel;
        mem::take(&mut self.command)
    }

    fn create_action_formatter(&self) -> Box<dyn Fn(u32) -> String + Send> {
        Box::new(|code| actions::decode_action(code).to_string())
    }

    fn find_synonym_hint(name: &str) -> Option<&'static str> {
        Some(match name {
            "attack" | "hit" => "to attack, `return fight(dir)`",
            "gather" | "harvest" => "it is `return collect(dir)`",
            "move" | "step" | "walk" => "a step is just a direction: `return \"n\"`",
            "hp" | "life" => "it is called `health`",
            "gold" | "money" => "the player's stock is `info.resources`",
            _ => return None,
        })
    }

    fn find_nil_hint(field: &str) -> Option<&'static str> {
        Some(match field {
            "fixed" => {
                "`fixed` is nil on a square with no resource or building: test it first, as in `sq.fixed and sq.fixed.kind`"
            }
            "mobile" => {
                "`mobile` is nil on a square with no unit: test it first, as in `sq.mobile and sq.mobile.enemy`"
            }
            "north" | "east" | "south" | "west" => "the directions are n ne e se s sw w nw",
            "hall" => "`info.hall` is nil once the hall has fallen",
            "report" => "`report` is nil unless the unit has reported since the player's last turn",
            "?" => {
                "the entry is nil; in `info.env[dir]` that means there is no square that way, so test it first"
            }
            _ if Direction::NAMES.contains(&field) || ["sq", "square"].contains(&field) => {
                "a square is nil past the edge or over water: test it first, as in `if sq and sq.fixed then`"
            }
            _ => return None,
        })
    }
}
