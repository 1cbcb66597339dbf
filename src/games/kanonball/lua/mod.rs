//! Kanonball's Lua API.

mod actions;
mod info;
mod navigation;
mod strings;

use std::sync::Arc;

use super::{Action, Kanonball, Node, Observation, ResolvedScenario};
use crate::common::text;
use crate::engine::{Direction, Side};
use crate::scripting::controller::LuaBindings;
use crate::scripting::{Api, Globals, Lua, LuaType, NativeError, ValueError};

impl LuaBindings for Kanonball {
    type Api = KanonballApi;

    fn create_api(resolved: Arc<ResolvedScenario>, side: Side) -> KanonballApi {
        KanonballApi { resolved, side, observation: None, action: None }
    }

    fn instruction_budget(resolved: &ResolvedScenario, _role: usize) -> u32 {
        resolved.rules.budget
    }

    fn estimate_observation_bytes(observation: &Observation) -> usize {
        observation.state.estimated_bytes()
    }
}

pub struct KanonballApi {
    resolved: Arc<ResolvedScenario>,
    side: Side,
    /// `None` at a file's top level.
    observation: Option<Observation>,
    action: Option<Action>,
}

impl KanonballApi {
    /// The argument at `index`, which names a node.
    fn check_node(&self, lua: &Lua, index: i32) -> Result<Node, NativeError> {
        /// Per node, since the hint compares the name with every node.
        const HINT_COST: u64 = 10;
        if lua.type_of(index) != LuaType::String {
            return Err(lua.create_type_error(index, "node name"));
        }
        let (graph, name) = (self.resolved.graph(), lua.check_bytes(index)?);
        if let Some(node) = graph.find_node(name) {
            return Ok(node);
        }
        lua.charge(HINT_COST * graph.nodes().len() as u64)?;
        let name = ValueError::truncate_for_message(name);
        let hint = text::suggest_correction(&name, graph.names());
        Err(ValueError { message: format!("there is no node {name:?}"), hint }
            .into_argument_error(index))
    }
}

impl Api for KanonballApi {
    type Observation = Observation;
    /// `None` after a fault.
    type Command = Option<Action>;
    const INTERNED_STRINGS: &'static [&'static str] = strings::ALL;
    const ACTIONS: &'static [&'static str] = &["move", "attack", "grab", "pass", "throw", "wait"];

    fn install(&self, globals: &Globals<Self>) {
        actions::install(globals);
        navigation::install(globals);
        let lua = globals.lua();
        lua.set_field_with("DIRECTIONS", || {
            lua.push_list(&Direction::NAMES, |name| lua.push(*name))
        });
        lua.set_field_with("game", || {
            info::push_game(lua, &self.resolved, self.side);
            globals.register_function("links", navigation::links);
        });
    }

    fn push_info(&mut self, observation: &Observation, lua: &Lua) {
        info::push_info(lua, &self.resolved, observation);
        self.observation = Some(observation.clone());
    }

    fn read_result(&mut self, lua: &Lua) -> Result<(), ValueError> {
        self.action = Some(actions::read_returned_action(lua)?);
        Ok(())
    }

    fn take_command(&mut self) -> Option<Action> {
        self.observation = None;
        self.action.take()
    }

    fn create_action_formatter(&self) -> Box<dyn Fn(u32) -> String + Send> {
        let resolved = self.resolved.clone();
        Box::new(move |code| actions::format_action(&resolved, Action::decode(code)))
    }

    fn find_nil_hint(field: &str) -> Option<&'static str> {
        Some(match field {
            "owner" => "`info.ball.owner` is nil while the ball is loose",
            "dir" => "`info.ball.dir` is nil unless the ball is in flight",
            "receiver" => "`info.ball.receiver` is nil unless a pass is in flight",
            "last" => "`info.last` is nil in the first turn",
            "?" => {
                "the entry is nil; in `game.links(node)[dir]` that means a wall, so test it first"
            }
            _ if Direction::NAMES.contains(&field) => {
                "a link is nil where there is a wall: test it first"
            }
            _ => return None,
        })
    }
}
