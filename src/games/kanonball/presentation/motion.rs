//! Interpolates the positions and poses of the players and the ball within the last turn.

use std::f32::consts::{PI, TAU};

use glam::Vec2;

use super::NodeLayout;
use crate::engine::Side;
use crate::games::kanonball::{
    ActionKind, ActionResult, BEATS, Ball, Board, Event, Id, Name, Node, RED, Scenario, State,
};
use crate::render::Point;

/// In a turn with a goal, the play takes at most this fraction of the animation. The celebration
/// follows.
const MAX_PLAY_FRACTION: f32 = 0.55;
/// The fraction of the animation at which the players start to return for the kick-off.
const RETURN_START_FRACTION: f32 = 0.85;
/// The duration of the throw and tackle animations.
pub const ANIMATION_BEATS: f32 = 70.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Pose {
    Stand,
    Run,
    Throw,
    Tackle,
    Down,
}

#[derive(Clone, Copy)]
pub struct PlayerFrame {
    pub position: Point,
    pub pose: Pose,
    pub faces_left: bool,
}

pub struct AnimationFrame<'a> {
    arena: &'a Scenario,
    node_layout: &'a NodeLayout,
    board: &'a Board,
    /// Continues past the beat of a goal, so that the throw and tackle animations finish.
    pub beat: f32,
    /// The progress of the play, from 0 to 1.
    progress: f32,
    /// The scoring side, and the progress of the celebration.
    pub celebration: Option<(Side, f32)>,
    /// The progress of the return to the starting nodes.
    return_progress: f32,
    /// The node at which each player's run ends, before any return for a kick-off.
    end_nodes: Vec<Node>,
}

/// The position of `now` between `from` and `to`, clamped to the range 0 to 1.
pub fn inverse_lerp(now: f32, from: f32, to: f32) -> f32 {
    if now >= to { 1.0 } else { ((now - from) / (to - from)).max(0.0) }
}

/// The offset of player `id` from its node, which keeps players on the same node from overlapping.
fn compute_node_offset(nodes: &[Node], id: Id) -> Vec2 {
    let own_node = nodes[id.index()];
    let count = |nodes: &[Node]| nodes.iter().filter(|&&node| node == own_node).count() as f32;
    let (rank, player_count) = (count(&nodes[..id.index()]), count(nodes));
    let radius = if player_count > 1.0 { 0.24 * player_count.sqrt() } else { 0.0 };
    Vec2::from_angle(PI + TAU * rank / player_count) * radius * Vec2::new(1.0, 0.8)
}

impl<'a> AnimationFrame<'a> {
    pub fn new(arena: &'a Scenario, board: &'a Board, fraction: f32) -> Self {
        let mut end_nodes = list_player_nodes(arena, &board.previous_state);
        let mut goal = None;
        for event in &board.events {
            match event {
                Event::Ran { player, node, .. } => {
                    end_nodes[player.index()] = find_node(arena, node)
                }
                Event::Goal { beat, side } => goal = Some((f32::from(*beat).max(1.0), *side)),
                _ => {}
            }
        }
        let turn_beats = f32::from(BEATS);
        let (last_beat, play_fraction) = goal.map_or((turn_beats, 1.0), |(beat, _)| {
            (beat, MAX_PLAY_FRACTION.min(beat / turn_beats))
        });
        let celebration = goal.map(|(_, side)| (side, inverse_lerp(fraction, play_fraction, 1.0)));
        Self {
            arena,
            node_layout: NodeLayout::get_or_compute(arena),
            board,
            beat: last_beat * fraction / play_fraction,
            progress: inverse_lerp(fraction, 0.0, play_fraction),
            celebration: celebration.filter(|(_, progress)| *progress > 0.0),
            return_progress: if goal.is_some() {
                inverse_lerp(fraction, RETURN_START_FRACTION, 1.0)
            } else {
                0.0
            },
            end_nodes,
        }
    }

    /// The position of player `id` at the end of the turn.
    pub fn get_final_position(&self, id: Id) -> Vec2 {
        let state = &self.board.state;
        self.node_layout.position(state[id].node)
            + compute_node_offset(&list_player_nodes(self.arena, state), id)
    }

    /// Returns the position of player `id` along its run, the x component of its current or last
    /// link, and whether it is still running.
    fn interpolate_run(&self, id: Id) -> (Vec2, Option<f32>, bool) {
        let previous_state = &self.board.previous_state;
        let (mut position, mut start_beat) =
            (self.node_layout.position(previous_state[id].node), 0.0);
        let (mut heading_x, mut is_running) = (None, false);
        for event in &self.board.events {
            let Event::Ran { beat, player, node } = event else { continue };
            if *player == id && !is_running {
                let (to, beat) =
                    (self.node_layout.position(find_node(self.arena, node)), f32::from(*beat));
                (heading_x, is_running) = (Some(to.x - position.x), self.beat < beat);
                (position, start_beat) =
                    (position.lerp(to, inverse_lerp(self.beat, start_beat, beat)), beat);
            }
        }
        let offsets = [&list_player_nodes(self.arena, previous_state), &self.end_nodes]
            .map(|nodes| compute_node_offset(nodes, id));
        let offset_progress = (3.0 * self.progress).min(1.0);
        (position + offsets[0].lerp(offsets[1], offset_progress), heading_x, is_running)
    }

    pub fn interpolate_player(&self, id: Id) -> PlayerFrame {
        let (mut position, mut heading_x, is_running) = self.interpolate_run(id);
        let mut pose = if is_running { Pose::Run } else { Pose::Stand };
        let mut is_down = !self.board.previous_state[id].is_standing() && self.progress < 1.0;
        for event in &self.board.events {
            match *event {
                Event::Threw { player, direction, .. } if player == id => {
                    heading_x = Some(direction.offset()[0].into());
                    pose = if self.beat < 1.5 * ANIMATION_BEATS { Pose::Throw } else { pose };
                }
                Event::Hit { beat, player, victim } if player == id => {
                    let lunge_weight = 1.0 - (self.beat - f32::from(beat)).abs() / ANIMATION_BEATS;
                    if lunge_weight > 0.0 && self.progress < 1.0 {
                        let target = self.interpolate_run(victim).0;
                        (pose, heading_x) = (Pose::Tackle, Some(target.x - position.x));
                        position = position.lerp(target, 0.4 * lunge_weight);
                    }
                }
                Event::KnockedDown { beat, player, .. } if player == id => {
                    is_down |= self.beat >= f32::from(beat) + 0.3 * ANIMATION_BEATS;
                }
                _ => {}
            }
        }
        if self.return_progress > 0.0 {
            (position, heading_x) =
                (position.lerp(self.get_final_position(id), self.return_progress), None);
            pose = if self.return_progress < 1.0 { Pose::Run } else { Pose::Stand };
        } else if is_down || self.progress >= 1.0 && !self.board.state[id].is_standing() {
            pose = Pose::Down;
        }
        let faces_left = match heading_x {
            Some(heading_x) if heading_x.abs() > 0.1 => heading_x < 0.0,
            _ => self.faces_west(self.arena[id].side),
        };
        PlayerFrame { position: position.into(), pose, faces_left }
    }

    /// Whether the enemy's goal lies to the west.
    fn faces_west(&self, side: Side) -> bool {
        let x = |side| self.arena.goal(side).map(|node| self.node_layout.position(node).x);
        if x(side) == x(side.other()) { side != RED } else { x(side.other()) < x(side) }
    }

    fn locate_ball(&self, ball: Ball) -> Vec2 {
        match ball {
            Ball::Loose(node, _) => self.node_layout.position(node) + Vec2::new(0.0, 0.12),
            Ball::Held(id) => {
                let PlayerFrame { position, faces_left, .. } = self.interpolate_player(id);
                Vec2::from(position) + Vec2::new(if faces_left { -0.28 } else { 0.28 }, -0.15)
            }
        }
    }

    /// Returns the ball's position, its carrier, and whether it is in the air.
    pub fn interpolate_ball(&self) -> (Point, Option<Id>, bool) {
        let (mut ball, mut start_beat) = (self.board.previous_state.ball, 0.0);
        let mut position = self.locate_ball(ball);
        let mut is_flying = false;
        for event in &self.board.events {
            let loose = |name| Ball::Loose(find_node(self.arena, name), None);
            let (next, beat) = match event {
                Event::BallMoved { beat, node, .. } | Event::BallStopped { beat, node } => {
                    (loose(node), beat)
                }
                Event::BallTaken { beat, player } => (Ball::Held(*player), beat),
                _ => continue,
            };
            // A hop lasts from the previous ball event. A change of possession has a short fixed
            // duration.
            let (beat, is_hop) = (f32::from(*beat), matches!(event, Event::BallMoved { .. }));
            let from =
                if is_hop { start_beat } else { (beat - 0.3 * ANIMATION_BEATS).max(start_beat) };
            let event_progress = inverse_lerp(self.beat, from, beat);
            position = position.lerp(self.locate_ball(next), event_progress);
            if event_progress < 1.0 {
                is_flying = is_hop;
                break;
            }
            (ball, start_beat) = (next, beat);
        }
        if self.return_progress > 0.0 {
            ball = self.board.state.ball;
            position = position.lerp(self.locate_ball(ball), self.return_progress);
        }
        (position.into(), ball.owner().filter(|_| !is_flying), is_flying)
    }

    /// Whether the miss effect of player `id` is shown in this frame.
    pub fn shows_miss(&self, id: Id) -> bool {
        matches!(
            self.board.find_action_event(id),
            Some(Event::Acted { action: ActionKind::Attack, result: ActionResult::Missed, .. })
        ) && !self.interpolate_run(id).2
            && (0.5..1.0).contains(&self.progress)
    }
}

fn list_player_nodes(arena: &Scenario, state: &State) -> Vec<Node> {
    arena.player_ids().map(|id| state[id].node).collect()
}

fn find_node(arena: &Scenario, name: &Name) -> Node {
    arena.graph().find_node(&**name).expect("a board keeps only the events whose nodes exist")
}
