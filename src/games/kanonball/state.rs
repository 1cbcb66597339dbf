//! The state of the players and the ball between turns.

use std::ops::{Index, IndexMut};

use super::{ActionResult, Event, Id, Node, Scenario};
use crate::engine::{Direction, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    pub node: Node,
    /// The remaining turns of a knockdown.
    pub down: u8,
    /// Whether the player is immune because this is its first turn after a knockdown.
    pub safe: bool,
    pub last: Option<ActionResult>,
}

impl Status {
    pub fn is_standing(&self) -> bool {
        self.down == 0
    }

    pub fn can_be_hit(&self) -> bool {
        self.is_standing() && !self.safe
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flight {
    pub direction: Direction,
    /// The number of hops per turn.
    pub speed: u8,
    /// The target of a pass.
    pub receiver: Option<Id>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ball {
    Held(Id),
    Loose(Node, Option<Flight>),
}

impl Ball {
    pub fn owner(self) -> Option<Id> {
        if let Self::Held(id) = self { Some(id) } else { None }
    }

    pub fn flight(self) -> Option<Flight> {
        if let Self::Loose(_, flight) = self { flight } else { None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    players: Vec<Status>,
    pub ball: Ball,
    pub score: [u32; 2],
}

impl Index<Id> for State {
    type Output = Status;

    fn index(&self, id: Id) -> &Status {
        &self.players[id.index()]
    }
}

impl IndexMut<Id> for State {
    fn index_mut(&mut self, id: Id) -> &mut Status {
        &mut self.players[id.index()]
    }
}

impl State {
    pub fn new(arena: &Scenario) -> Self {
        let status = |id| Status { node: arena[id].start, down: 0, safe: false, last: None };
        Self { players: arena.player_ids().map(status).collect(), ball: arena.ball, score: [0; 2] }
    }

    pub fn ball_node(&self) -> Node {
        match self.ball {
            Ball::Held(id) => self[id].node,
            Ball::Loose(node, _) => node,
        }
    }

    pub fn estimated_bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.players)
    }

    /// Decrements each player's `down` at the start of a turn.
    pub(super) fn decrement_down_turns(&mut self) {
        for status in &mut self.players {
            (status.safe, status.down) = (status.down == 1, status.down.saturating_sub(1));
        }
    }

    /// Applies `event`. Returns `None` and changes nothing if it refers to a player or node that
    /// `arena` lacks.
    pub(super) fn apply(&mut self, arena: &Scenario, event: &Event) -> Option<()> {
        let validate_id = |id: Id| arena.has_player(id).then_some(id);
        let graph = arena.graph();
        match *event {
            Event::Threw { player, direction, speed, receiver } => {
                let flight = Flight { direction, speed, receiver: receiver.and_then(validate_id) };
                self.ball = Ball::Loose(self[validate_id(player)?].node, Some(flight));
            }
            Event::Ran { player, ref node, .. } => {
                self[validate_id(player)?].node = graph.find_node(&**node)?
            }
            Event::BallMoved { ref node, direction, .. } => {
                let flight = Flight { direction, ..self.ball.flight()? };
                self.ball = Ball::Loose(graph.find_node(&**node)?, Some(flight));
            }
            Event::Hit { player, victim, .. } => {
                _ = validate_id(player).and(validate_id(victim))?
            }
            Event::KnockedDown { player, turns, .. } => {
                let status = &mut self[validate_id(player)?];
                (status.down, status.safe) = (turns, turns == 0);
            }
            Event::BallStopped { ref node, .. } => {
                self.ball = Ball::Loose(graph.find_node(&**node)?, None)
            }
            Event::BallTaken { player, .. } => self.ball = Ball::Held(validate_id(player)?),
            Event::BallSlowed { speed } => {
                let flight = Flight { speed, ..self.ball.flight()? };
                self.ball = Ball::Loose(self.ball_node(), Some(flight));
            }
            Event::Goal { side, .. } => self.kick_off(arena, side),
            Event::Acted { player, result, .. } => self[validate_id(player)?].last = Some(result),
        }
        Some(())
    }

    fn kick_off(&mut self, arena: &Scenario, scoring_side: Side) {
        self.score[scoring_side] = self.score[scoring_side].saturating_add(1);
        for id in arena.player_ids() {
            self[id] = Status { node: arena[id].start, down: 0, safe: false, ..self[id] };
        }
        self.ball =
            arena.team_player_ids(scoring_side.other()).next().map_or(arena.ball, Ball::Held);
    }
}
