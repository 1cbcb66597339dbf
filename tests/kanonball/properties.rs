//! Invariants that hold on any arena.

use std::collections::BTreeSet;
use std::sync::Arc;

use proptest::collection::vec;
use proptest::prelude::*;
use wozcraft::engine::Direction;
use wozcraft::engine::Simulation;
use wozcraft::games::kanonball::{
    Action, Ball, Event, Graph, Kanonball, Node, ResolvedScenario, Scenario, plan_action,
};
use wozcraft::replay::BoardProjection;

use crate::support::create_proptest_config;

const NODE_COUNT: usize = 8;

/// Arenas with random links, so with cycles, parallel links and dead ends. There are few distinct
/// costs, so that paths often tie.
pub fn generate_arenas() -> impl Strategy<Value = Scenario> {
    let link =
        (0..NODE_COUNT, 0..NODE_COUNT, prop::sample::select(&[5, 10, 15, 30, 50][..]), 0..8_usize);
    let player = (2..NODE_COUNT, prop::sample::select(&["Ecto", "Meso", "Uber"][..]));
    (vec(link, 0..20), vec(player, 2..7)).prop_map(|(links, players)| {
        let spanning_path = (1..NODE_COUNT).map(|node| (node - 1, node, 30, 2));
        let mut used_directions = BTreeSet::new();
        let links = spanning_path.chain(links).filter_map(|(a, b, cost, direction_index)| {
            let ends = [(a, direction_index), (b, (direction_index + 4) % 8)];
            (a != b && !ends.iter().any(|end| used_directions.contains(end))).then(|| {
                used_directions.extend(ends);
                format!(r#"("n{a}", "n{b}", {cost}, {})"#, Direction::NAMES[direction_index])
            })
        });
        let players = players.iter().enumerate().map(|(index, (node, body))| {
            let team = ["Red", "Blue"][index % 2];
            format!(r#"(name: "p{index}", body: {body}, team: {team}, node: "n{node}")"#)
        });
        let [links, players] =
            [Vec::from_iter(links), Vec::from_iter(players)].map(|items| items.join(","));
        let goals = r#"[(node: "n0", team: Red), (node: "n1", team: Blue)]"#;
        let text =
            format!(r#"(links: [{links}], goals: {goals}, players: [{players}], ball: At("n4"))"#);
        Scenario::read("random", &text).unwrap()
    })
}

/// The minimum cost of a simple path from the end of `visited` to `to` whose links each cost less
/// than `limit`.
fn find_min_cost(graph: &Graph, visited: &mut Vec<Node>, to: Node, limit: u32) -> Option<u32> {
    let current = *visited.last().unwrap();
    if current == to {
        return Some(0);
    }
    let costs = graph.links(current).filter_map(|(_, link)| {
        let cost = u32::from(link.cost);
        if visited.contains(&link.to) || cost >= limit {
            return None;
        }
        visited.push(link.to);
        let rest = find_min_cost(graph, visited, to, limit);
        visited.pop();
        Some(cost + rest?)
    });
    costs.min()
}

fn list_node_pairs(graph: &Graph) -> impl Iterator<Item = (Node, Node)> {
    graph.nodes().flat_map(|a| graph.nodes().map(move |b| (a, b)))
}

proptest! {
    #![proptest_config(create_proptest_config(150))]

    #[test]
    fn paths_agree_with_a_brute_force_search(scenario in generate_arenas(), seed: u64, stride in 20..70_u32) {
        let resolved = ResolvedScenario { scenario, seed };
        let (graph, pathfinder) = (resolved.graph(), resolved.pathfinder());
        let min_cost = |a, b, limit| find_min_cost(graph, &mut vec![a], b, limit);
        for (a, b) in list_node_pairs(graph) {
            let path = pathfinder.find_path(a, b).unwrap();
            assert_eq!(Some(path.cost()), min_cost(a, b, u32::MAX));
            assert_eq!((path.0[0], path.0.last().unwrap().0), ((a, 0), b));
            for [(from, before), (to, after)] in path.0.array_windows() {
                assert!(graph.links(*from).any(|(_, link)| link.to == *to && u32::from(link.cost) == after - before));
            }
            let reverse_path = pathfinder.find_path(b, a).unwrap().0;
            assert!(reverse_path.iter().rev().map(|&(node, _)| node).eq(path.0.iter().map(|&(node, _)| node)), "the path is the same in both directions");
            assert_eq!(pathfinder.find_path_within(a, b, stride), Some(path).filter(|path| path.cost() < stride));

            let next = pathfinder.find_waypoint(a, b, stride);
            assert_eq!(next.is_some(), min_cost(a, b, stride).is_some());
            if let Some(next) = next {
                let run = pathfinder.find_path_within(a, next, stride).unwrap().cost();
                assert!(next != a || a == b);
                assert_eq!(min_cost(next, b, stride).map(|rest| run + rest), min_cost(a, b, stride));
            }
        }
    }

    #[test]
    fn no_line_or_path_loops_on_a_cycle(scenario in generate_arenas(), seed: u64) {
        let resolved = ResolvedScenario { scenario, seed };
        let (graph, pathfinder) = (resolved.graph(), resolved.pathfinder());
        let is_simple = |nodes: &[Node]| BTreeSet::from_iter(nodes).len() == nodes.len();
        for (a, b) in list_node_pairs(graph) {
            assert!(is_simple(&Vec::from_iter(pathfinder.find_path(a, b).unwrap().0.iter().map(|&(node, _)| node))));
            let lines = Direction::ALL.map(|direction| Vec::from_iter(graph.follow_direction(a, direction).take(2 * NODE_COUNT).map(|link| link.to)));
            assert!(lines.iter().all(|line| is_simple(line) && !line.contains(&a)));
            let min_links = lines.iter().filter_map(|line| line.iter().position(|&node| node == b)).min();
            assert_eq!(pathfinder.find_line_of_sight(a, b).map(|line| line.links as usize - 1), min_links);
        }
    }

    #[test]
    fn events_are_consistent_and_reproduce_the_state(
        scenario in generate_arenas(),
        seed: u64,
        codes in vec(prop::option::weighted(0.7, 0..80_u32), 240),
    ) {
        let resolved = Arc::new(ResolvedScenario { scenario, seed });
        let (mut game, mut board) = (Kanonball::new(resolved.clone(), seed), Kanonball::initial_board(&resolved));
        for (turn, codes) in (0..).zip(codes.chunks(6)) {
            let (before, mut events) = (game.state().clone(), Vec::new());
            let planned = |id| plan_action(&resolved, &resolved.pathfinder(), &before, id).0;
            game.play(|id| Some(codes[usize::from(id.0) - 1].map_or(planned(id), Action::decode)), &mut events);
            Kanonball::apply_events(&resolved, &mut board, turn, &events);
            assert_eq!(&board.state, game.state());
            assert_continuous_motion(&resolved, &before, &events);
            assert!(board.state.ball.owner().is_none_or(|id| board.state[id].is_standing()));
        }
    }
}

/// Asserts that players and the ball move only along links, and that possession changes only on the
/// ball's node.
fn assert_continuous_motion(
    resolved: &ResolvedScenario,
    before: &wozcraft::games::kanonball::State,
    events: &[Event],
) {
    let (graph, mut state, mut last_beat) = (resolved.graph(), before.clone(), 0);
    let step = |from: Node, name: &str| {
        graph.links(from).map(|(_, link)| link.to).find(|&to| **graph.name(to) == *name).unwrap()
    };
    for event in events {
        let (ball, owner) = (state.ball_node(), state.ball.owner());
        if let Event::Ran { beat, .. }
        | Event::BallMoved { beat, .. }
        | Event::BallTaken { beat, .. } = *event
        {
            assert!((last_beat..=360).contains(&beat));
            last_beat = beat;
        }
        match *event {
            Event::Ran { player, ref node, .. } => {
                assert!(state[player].is_standing());
                state[player].node = step(state[player].node, node);
            }
            Event::Threw { player, .. } => {
                assert_eq!(owner, Some(player));
                state.ball = Ball::Loose(ball, None);
            }
            Event::BallMoved { ref node, .. } => {
                assert_eq!(owner, None);
                state.ball = Ball::Loose(step(ball, node), None);
            }
            Event::BallStopped { ref node, .. } => {
                assert_eq!(graph.name(ball), node);
                state.ball = Ball::Loose(ball, None);
            }
            Event::BallTaken { player, .. } => {
                assert_eq!((owner, state[player].node, state[player].down), (None, ball, 0));
                state.ball = Ball::Held(player);
            }
            Event::Hit { victim, .. } => assert!(state[victim].can_be_hit()),
            Event::KnockedDown { player, turns, .. } => state[player].down = turns,
            Event::Goal { side, .. } => assert_eq!(resolved.goal(side.other()), Some(ball)),
            Event::BallSlowed { .. } | Event::Acted { .. } => {}
        }
    }
}
