//! The inspector's details of a unit, a building or a player.

use super::sprites::SPRITES;
use crate::games::war::board::VisualEffect;
use crate::games::war::scenario::Token;
use crate::games::war::{
    Action, ActionResult, Board, Building, Id, PLAYER, Rules, TICK_MS, Unit, War,
};
use crate::render::{ObjectDetails, ScenePresentation, TextPresentation};

pub fn describe_object(rules: &Rules, board: &Board, id: Id, tick: u32) -> Option<ObjectDetails> {
    if id.id == PLAYER {
        return Some(describe_player(board, id));
    }
    if let Some(building) = board.pieces.buildings.get(&id) {
        return Some(describe_building(rules, id, building, tick));
    }
    let find_dead_unit = || {
        board.effects.iter().find_map(|(.., effect)| match effect {
            VisualEffect::Corpse { id: dead_id, unit } if *dead_id == id => Some(unit),
            _ => None,
        })
    };
    Some(describe_unit(rules, id, board.pieces.units.get(&id).or_else(find_dead_unit)?))
}

fn describe_player(board: &Board, id: Id) -> ObjectDetails {
    let stats = &board.side_stats[id.side];
    let waste = &stats.waste;
    let counts = [
        ("Collected", stats.collected),
        ("Units lost", stats.units_lost.into()),
        ("Blocked steps", waste.blocked_steps),
        ("Missed attacks", waste.missed_attacks),
        ("Interrupted work", waste.interrupted_work),
        ("Failed work", waste.failed_work),
        ("Refused training", waste.refused_training),
        ("Idle seconds", waste.idle_ms / 1000),
    ];
    let properties = counts.map(|(name, count)| (name, count.to_string())).into();
    ObjectDetails {
        icon: War::banner_sprite(id.side),
        title: format!("{}' player", War::SIDE_TITLES[id.side]),
        role: Some(0),
        properties,
    }
}

fn describe_building(rules: &Rules, id: Id, building: &Building, tick: u32) -> ObjectDetails {
    let stats = rules.building_stats(building.kind);
    let remaining_seconds = |since: u32, ticks: u32| {
        (since + ticks).saturating_sub(tick) as f32 * TICK_MS as f32 / 1000.0
    };
    let state = match (building.busy_since, building.kind.trainee()) {
        (Some(since), _) if !building.done => {
            format!("under construction, {:.1} s left", remaining_seconds(since, stats.ticks))
        }
        (Some(since), Some(kind)) => format!(
            "training a {}, {:.1} s left",
            kind.name(),
            remaining_seconds(since, rules.unit_stats(kind).ticks)
        ),
        (_, Some(_)) => "idle".into(),
        (_, None) => format!("supports {} units", rules.units_per_farm),
    };
    ObjectDetails {
        icon: if building.done {
            Token::Building(id.side, building.kind).sprite()
        } else {
            SPRITES.races[id.side].site
        },
        title: format!("{} {}", building.kind.display_name(id.side), id.id),
        role: None,
        properties: vec![
            ("Square", building.square.to_string()),
            ("Health", format!("{} of {}", building.health, stats.health)),
            ("State", state),
        ],
    }
}

fn describe_unit(rules: &Rules, id: Id, unit: &Unit) -> ObjectDetails {
    let health = match unit.health {
        0 => "dead".to_owned(),
        health => format!("{health} of {}", rules.unit_stats(unit.kind).health),
    };
    let mut properties = vec![("Square", unit.square.to_string()), ("Health", health)];
    if let Some((action, since)) = unit.action {
        properties.push(("Action", format!("{action} at tick {since}")));
        properties.push(("Result", describe_result(action, unit.result).to_owned()));
    }
    let title = format!("{} {}", unit.kind.display_name(id.side), id.id);
    ObjectDetails {
        icon: Token::Unit(id.side, unit.kind).sprite(),
        title,
        role: Some(unit.kind.role_index()),
        properties,
    }
}

fn describe_result(action: Action, result: Option<ActionResult>) -> &'static str {
    let Some(result) = result else { return "in progress" };
    match (result, action) {
        (ActionResult::Ok, _) => "ok",
        (ActionResult::Blocked, _) => {
            "blocked: the square was missing or occupied, or another unit won the tie-break"
        }
        (ActionResult::Missed, _) => "missed: the square had no enemy after steps were resolved",
        (ActionResult::Interrupted, Action::Wait { .. }) => {
            "interrupted: the unit was hit, an enemy became adjacent, or a message arrived"
        }
        (ActionResult::Interrupted, Action::Build(..)) => {
            "interrupted: a new order arrived, or the site was destroyed"
        }
        (ActionResult::Interrupted, _) => {
            "interrupted: a new order arrived, so nothing was collected"
        }
        (ActionResult::TooPoor, _) => "too_poor: the stock was less than the price",
        (ActionResult::Occupied, _) => "occupied: a building needs an empty square",
        (ActionResult::NothingThere, _) => {
            "nothing_there: the square had no resource, or other units depleted it"
        }
        (ActionResult::NotAllowed, _) => {
            "not_allowed: only peons collect and build, and a hall cannot be built"
        }
        (ActionResult::Fault, _) => "fault: the brain failed, so the unit waits for a second",
    }
}
