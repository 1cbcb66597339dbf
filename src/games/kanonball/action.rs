//! The actions of a player, their preconditions and their results.

use serde::{Deserialize, Serialize};
use strum::{EnumMessage, IntoStaticStr, VariantArray};

use super::{Id, Line, Name, Node, Path, Pathfinder, Scenario, State};
use crate::engine::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Wait,
    Move(Node),
    Attack(Id),
    /// `None` targets the ball's current node.
    Grab(Option<Node>),
    Pass(Id),
    /// `None` targets the enemy's goal.
    Throw(Option<Direction>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum ActionKind {
    Wait,
    Move,
    Attack,
    Grab,
    Pass,
    Throw,
}

impl ActionKind {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Describes an action of this kind with the name of its `target`, for display.
    pub fn describe(self, target: Option<&str>) -> String {
        match (self, target) {
            (Self::Move | Self::Pass, Some(target)) => format!("{} to {target}", self.name()),
            (Self::Grab, Some(node)) => format!("grab at {node}"),
            (Self::Grab, None) => "grab the ball".into(),
            (Self::Throw, None) => "throw at the goal".into(),
            (_, Some(target)) => format!("{} {target}", self.name()),
            (_, None) => self.name().into(),
        }
    }
}

/// The result of an action. Brains read it as `info.last`.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumMessage,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ActionResult {
    #[strum(message = "the action succeeded")]
    Ok,
    #[strum(message = "the player never shared a node with the target or the ball")]
    Missed,
    #[strum(message = "another player took the ball or hit the target first")]
    Beaten,
    #[strum(message = "an enemy took the ball")]
    Intercepted,
    #[strum(message = "the player stopped to catch a pass")]
    Caught,
    #[strum(message = "the player was hit before the action completed")]
    Tackled,
    #[strum(message = "a goal ended the turn")]
    Interrupted,
    #[strum(message = "the path cost is not less than the stride")]
    TooFar,
    #[strum(message = "there is no line of sight to the target")]
    NotSeen,
    #[strum(message = "the player does not hold the ball")]
    NoBall,
    #[strum(message = "the target is down, or in its first turn after a knockdown")]
    Protected,
    #[strum(
        message = "an attack needs an enemy, a pass needs a teammate, and the carrier cannot grab"
    )]
    NotAllowed,
    #[strum(message = "the brain had a fault")]
    Fault,
}

impl ActionResult {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn description(self) -> &'static str {
        self.get_message().expect("every variant has a message")
    }
}

/// The movement that a valid action causes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trajectory {
    Stand,
    Run(Path),
    Throw(Line),
}

impl Trajectory {
    pub fn cost(&self) -> u32 {
        match self {
            Self::Stand => 0,
            Self::Run(path) => path.cost(),
            Self::Throw(line) => line.cost,
        }
    }
}

impl Action {
    /// An action is a number in Lua, and in a replay's list of a person's choices.
    pub fn encode(self) -> u32 {
        let (tag, operand) = match self {
            Self::Wait => (0, 0),
            Self::Move(node) => (1, node.0),
            Self::Attack(id) => (2, id.0.into()),
            Self::Grab(None) => (3, 0),
            Self::Grab(Some(node)) => (4, node.0),
            Self::Pass(id) => (5, id.0.into()),
            Self::Throw(None) => (6, 0),
            Self::Throw(Some(direction)) => (7, direction as u16),
        };
        u32::from(operand) << 3 | tag
    }

    /// Does not check that the arena has the decoded node or player.
    pub fn decode(code: u32) -> Self {
        let operand = (code >> 3) as u16;
        match code & 7 {
            0 => Self::Wait,
            1 => Self::Move(Node(operand)),
            2 => Self::Attack(Id(operand as u8)),
            3 => Self::Grab(None),
            4 => Self::Grab(Some(Node(operand))),
            5 => Self::Pass(Id(operand as u8)),
            6 => Self::Throw(None),
            _ => Self::Throw(Some(Direction::N.rotate_clockwise(operand.into()))),
        }
    }

    pub fn kind(self) -> ActionKind {
        match self {
            Self::Wait => ActionKind::Wait,
            Self::Move(_) => ActionKind::Move,
            Self::Attack(_) => ActionKind::Attack,
            Self::Grab(_) => ActionKind::Grab,
            Self::Pass(_) => ActionKind::Pass,
            Self::Throw(_) => ActionKind::Throw,
        }
    }

    /// The name of the target node, player or direction.
    pub fn target_name(self, arena: &Scenario) -> Option<Name> {
        match self {
            Self::Move(node) | Self::Grab(Some(node)) => {
                arena.graph().contains(node).then(|| arena.graph().name(node).clone())
            }
            Self::Attack(id) | Self::Pass(id) => {
                arena.has_player(id).then(|| arena[id].name.clone())
            }
            Self::Throw(Some(direction)) => Some(direction.name().into()),
            Self::Wait | Self::Grab(None) | Self::Throw(None) => None,
        }
    }

    pub fn describe(self, arena: &Scenario) -> String {
        self.kind().describe(self.target_name(arena).as_deref())
    }

    /// Checks the precondition for player `me`, which must not be down. On an error the action
    /// becomes a wait.
    pub fn resolve(
        self,
        arena: &Scenario,
        pathfinder: &Pathfinder,
        state: &State,
        me: Id,
    ) -> Result<Trajectory, ActionResult> {
        let (current_node, side) = (state[me].node, arena[me].side);
        let has_ball = state.ball.owner() == Some(me);
        let run = |to: Node| {
            let path = arena.graph().contains(to).then(|| {
                pathfinder.find_path_within(current_node, to, arena.body_stats(me).stride())
            });
            path.flatten().map(Trajectory::Run).ok_or(ActionResult::TooFar)
        };
        let aim = |target: Option<Node>| {
            target
                .and_then(|target| pathfinder.find_line_of_sight(current_node, target))
                .map(Trajectory::Throw)
                .ok_or(ActionResult::NotSeen)
        };
        let plays_for = |id: Id, side| arena.has_player(id) && id != me && arena[id].side == side;
        match self {
            Self::Wait => Ok(Trajectory::Stand),
            Self::Move(node) => run(node),
            Self::Attack(id) if !plays_for(id, side.other()) => Err(ActionResult::NotAllowed),
            Self::Attack(id) if !state[id].can_be_hit() => Err(ActionResult::Protected),
            Self::Attack(id) => run(state[id].node),
            Self::Grab(_) if has_ball => Err(ActionResult::NotAllowed),
            Self::Grab(node) => run(node.unwrap_or(state.ball_node())),
            Self::Pass(_) | Self::Throw(_) if !has_ball => Err(ActionResult::NoBall),
            Self::Pass(id) if !plays_for(id, side) => Err(ActionResult::NotAllowed),
            Self::Pass(id) => aim(Some(state[id].node)),
            Self::Throw(None) => aim(arena.goal(side.other())),
            Self::Throw(Some(direction)) => {
                Ok(Trajectory::Throw(Line { direction, links: 0, cost: 0 }))
            }
        }
    }
}
