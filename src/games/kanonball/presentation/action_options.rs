//! The actions that a person who controls a player can choose.

use glam::Vec2;

use super::NodeLayout;
use super::motion::AnimationFrame;
use crate::engine::Direction;
use crate::games::kanonball::{Action, Board, Id, Node, ResolvedScenario, Trajectory, plan_action};
use crate::render::{ActionOption, Point};

/// The maximum number of move options. The nearest nodes are kept.
const MAX_MOVES: usize = 400;

/// Lists the valid actions of player `me`, the planner's first. Markers on one node do not overlap:
/// a move's is on the node, a player's above it, and the ball's below it.
pub fn list_action_options(
    resolved: &ResolvedScenario,
    board: &Board,
    me: Id,
) -> Vec<ActionOption<Action>> {
    let (state, pathfinder, node_layout) =
        (&board.state, resolved.pathfinder(), NodeLayout::get_or_compute(resolved));
    let (current_node, side, graph) = (state[me].node, resolved[me].side, resolved.graph());
    let frame = AnimationFrame::new(resolved, board, 1.0);
    let locate_player_marker = |id| Some(frame.get_final_position(id) + Vec2::new(0.0, -0.42));
    let locate_ball_marker = |node: Node| Some(node_layout.position(node) + Vec2::splat(0.3));

    let goal = resolved.goal(side.other()).and_then(locate_ball_marker);
    let mut actions = vec![(Action::Wait, None), (Action::Throw(None), goal)];
    actions.extend(
        resolved.team_player_ids(side).map(|id| (Action::Pass(id), locate_player_marker(id))),
    );
    actions.extend(
        resolved
            .team_player_ids(side.other())
            .map(|id| (Action::Attack(id), locate_player_marker(id))),
    );
    let mut grab_nodes = vec![current_node];
    if state.ball.owner().is_none() {
        grab_nodes.push(state.ball_node());
    }
    if let Some(flight) = state.ball.flight() {
        let hop = |&(direction, node): &(Direction, Node)| graph.find_next_hop(node, direction);
        let hops = std::iter::successors(hop(&(flight.direction, state.ball_node())), hop);
        grab_nodes.extend(hops.take(flight.speed.into()).map(|(_, node)| node));
    }
    grab_nodes.sort_unstable();
    grab_nodes.dedup();
    actions.extend(
        grab_nodes.into_iter().map(|node| (Action::Grab(Some(node)), locate_ball_marker(node))),
    );
    actions.extend(
        graph.links(current_node).map(|(direction, _)| (Action::Throw(Some(direction)), None)),
    );
    let legal_options = actions.into_iter().filter_map(|(action, position)| {
        let label = match action.resolve(resolved, &pathfinder, state, me).ok()? {
            Trajectory::Throw(line) if line.links > resolved.body_stats(me).range() => {
                " (falls short)"
            }
            _ => "",
        };
        Some(create_option(action, action.describe(resolved) + label, position))
    });

    let reachable = graph
        .iterate_reachable(current_node)
        .take_while(|&(_, cost)| cost < resolved.body_stats(me).stride());
    let mut nodes: Vec<_> = reachable.skip(1).take(MAX_MOVES).map(|(node, _)| node).collect();
    nodes.sort_unstable();
    let moves = nodes.into_iter().map(|node| {
        create_option(
            Action::Move(node),
            Action::Move(node).describe(resolved),
            Some(node_layout.position(node)),
        )
    });
    let (planned, _) = plan_action(resolved, &pathfinder, state, me);
    let planned =
        create_option(planned, format!("as planned: {}", planned.describe(resolved)), None);
    std::iter::once(planned).chain(legal_options).chain(moves).collect()
}

fn create_option(action: Action, label: String, position: Option<Vec2>) -> ActionOption<Action> {
    let colour = match action {
        Action::Attack(_) => [255, 110, 255, 255],
        Action::Pass(_) | Action::Throw(_) => [90, 230, 110, 255],
        Action::Grab(_) => [255, 150, 30, 255],
        _ => [255, 240, 150, 255],
    };
    ActionOption { command: action, label, position: position.map(Point::from), colour }
}
