//! The original game's planner. It takes the first rule that applies, and breaks ties by lowest
//! cost, then by name.

use super::{Action, Id, Node, Pathfinder, Scenario, State, Trajectory};

/// Chooses the action of player `me`, which must not be down, and returns it with its trajectory.
pub fn plan_action(
    arena: &Scenario,
    pathfinder: &Pathfinder,
    state: &State,
    me: Id,
) -> (Action, Trajectory) {
    let (current_node, side, stats) = (state[me].node, arena[me].side, arena.body_stats(me));
    let try_action = |action: Action| {
        let trajectory = action.resolve(arena, pathfinder, state, me).ok()?;
        let is_out_of_range =
            matches!(trajectory, Trajectory::Throw(line) if line.links > stats.range());
        (!is_out_of_range).then_some((action, trajectory))
    };
    let standing_players = |side| arena.team_player_ids(side).filter(|&id| state[id].is_standing());
    let find_cheapest = |side, action: fn(Id) -> Action| {
        let options = standing_players(side)
            .filter_map(|id| Some((try_action(action(id))?, &arena[id].name)));
        options
            .min_by_key(|((_, trajectory), name)| (trajectory.cost(), *name))
            .map(|(plan, _)| plan)
    };
    let approach = |target: Node| {
        let node = pathfinder
            .find_waypoint(current_node, target, stats.stride())
            .filter(|&node| node != current_node)?;
        try_action(Action::Move(node))
    };
    let could_reach_me = |enemy: Id| {
        pathfinder
            .find_path_within(state[enemy].node, current_node, arena.body_stats(enemy).stride())
            .is_some()
    };

    let plan = if state.ball.owner() == Some(me) {
        try_action(Action::Throw(None))
            .or_else(|| {
                find_cheapest(side, Action::Pass)
                    .filter(|_| standing_players(side.other()).any(could_reach_me))
            })
            .or_else(|| approach(arena.goal(side.other())?))
    } else {
        let is_loose = state.ball.owner().is_none();
        is_loose
            .then(|| try_action(Action::Grab(None)))
            .flatten()
            .or_else(|| find_cheapest(side.other(), Action::Attack))
            .or_else(|| approach(state.ball_node()))
    };
    plan.unwrap_or((Action::Wait, Trajectory::Stand))
}
