//! Text descriptions of the board and its players.

use super::sprites::SPRITES;
use crate::common::text::pluralize;
use crate::engine::{Game, Side};
use crate::games::kanonball::scenario::{Grid, Tile};
use crate::games::kanonball::{
    ActionResult, Ball, Board, Event, Id, Kanonball, RED, Scenario, State,
};
use crate::render::ObjectDetails;

pub fn describe_object(arena: &Scenario, board: &Board, id: Id) -> ObjectDetails {
    let (player, stats) = (&arena[id], arena.body_stats(id));
    let mut properties = vec![("Status", describe_status(arena, &board.state, id))];
    if let Some(Event::Acted { action, target, result, .. }) = board.find_action_event(id) {
        properties.push(("Action", action.describe(target.as_deref())));
        properties.push((
            "Result",
            match result {
                ActionResult::Ok => result.name().into(),
                _ => format!("{}: {}", result.name(), result.description()),
            },
        ));
    }
    let descriptions: Vec<_> =
        board.events.iter().filter_map(|event| describe_event(arena, event, id)).collect();
    if !descriptions.is_empty() {
        properties.push(("This turn", descriptions.join("; ")));
    }
    properties.extend([
        ("Stride", format!("{} ({} beats per unit of cost)", stats.stride(), stats.pace)),
        ("Throw", format!("speed {}, range {}", stats.arm, stats.range())),
        ("Force", pluralize(stats.force, "turn")),
    ]);
    let title = format!("{} ({}, id {})", player.name, player.body.name(), id.0);
    ObjectDetails { icon: SPRITES.for_player(player).stand, title, role: Some(0), properties }
}

/// Describes `event` if it concerns player `id`. Goals and changes of possession concern every
/// player.
fn describe_event(arena: &Scenario, event: &Event, id: Id) -> Option<String> {
    let (beat, description) = match *event {
        Event::Hit { beat, player, victim } if player == id => {
            (beat, format!("hit {}", arena[victim].name))
        }
        Event::Hit { beat, player, victim } if victim == id => {
            (beat, format!("was hit by {}", arena[player].name))
        }
        Event::BallTaken { beat, player } if player == id => (beat, "took the ball".into()),
        Event::BallTaken { beat, player } => {
            (beat, format!("{} took the ball", arena[player].name))
        }
        Event::Goal { beat, side } => (beat, format!("{} scored", Kanonball::SIDES[side])),
        _ => return None,
    };
    Some(format!("{description} at beat {beat}"))
}

fn describe_status(arena: &Scenario, state: &State, id: Id) -> String {
    let status = state[id];
    let parts = [
        Some(format!("at {}", arena.graph().name(status.node))),
        (state.ball.owner() == Some(id)).then(|| "with the ball".into()),
        (!status.is_standing()).then(|| format!("down for {}", pluralize(status.down, "turn"))),
        status.safe.then(|| "safe for a turn".into()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// The grid, if there is one, and a line for each player and a loose ball.
pub fn as_text(arena: &Scenario, state: &State) -> String {
    let mut lines =
        arena.floor.grid.as_ref().map_or(Vec::new(), |grid| format_rows(arena, state, grid));
    lines.extend(arena.player_ids().map(|id| {
        let (name, body) = (&arena[id].name, arena[id].body.name());
        format!(
            "{} {name} ({body}) {}",
            get_player_letter(arena, id),
            describe_status(arena, state, id)
        )
    }));
    if let Ball::Loose(node, flight) = state.ball {
        let flight = flight.map(|flight| {
            format!(", flying {} at speed {}", flight.direction.name(), flight.speed)
        });
        lines.push(format!(
            "* the ball at {}{}",
            arena.graph().name(node),
            flight.unwrap_or_default()
        ));
    }
    lines.join("\n")
}

/// The initial of the player's body type, in upper case for red.
fn get_player_letter(arena: &Scenario, id: Id) -> char {
    let initial = char::from(arena[id].body.name().as_bytes()[0]);
    if arena[id].side == RED { initial.to_ascii_uppercase() } else { initial }
}

fn format_rows(arena: &Scenario, state: &State, grid: &Grid) -> Vec<String> {
    let find_overlay_letter = |cell, tile: Tile| {
        let node = arena.graph().find_node(Grid::name(cell)).filter(|_| tile == Tile::Node)?;
        let is_here = |id: &Id| state[*id].node == node;
        let player =
            state.ball.owner().filter(is_here).or_else(|| arena.player_ids().find(is_here));
        let is_goal = Side::BOTH.into_iter().any(|side| arena.goal(side) == Some(node));
        let marker = (state.ball_node() == node).then_some('*').or(is_goal.then_some('='));
        player.map(|id| get_player_letter(arena, id)).or(marker)
    };
    let row = |(y, row): (i16, &Vec<Tile>)| {
        (0..)
            .zip(row)
            .map(|(x, &tile)| find_overlay_letter([x, y], tile).unwrap_or(tile.letter()))
            .collect()
    };
    (0..).zip(&grid.rows).map(row).collect()
}
