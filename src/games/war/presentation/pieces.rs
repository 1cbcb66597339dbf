//! Draws resources, buildings and units, with their health and progress bars.

use super::centre;
use super::sprites::SPRITES;
use crate::engine::Side;
use crate::games::war::{
    Action, ActionResult, Board, Building, BuildingKind, HUMANS, ResolvedScenario, Rules, Unit,
};
use crate::render::{Colour, Point, Quad, View};

const PROGRESS_COLOUR: Colour = [255, 214, 92, 255];
/// The scale of a unit's sprite, which is slightly larger than its square.
const UNIT_SCALE: f32 = 1.15;

pub fn draw(resolved: &ResolvedScenario, board: &Board, view: &View, quads: &mut Vec<Quad>) {
    let (rules, pieces) = (&resolved.rules, &board.pieces);
    for (&square, &amount) in
        pieces.resources.iter().filter(|(square, _)| view.is_visible(centre(**square)))
    {
        let fullness = u64::from(amount.saturating_sub(1)) * 3 / u64::from(rules.resource_amount);
        quads.push(
            Quad::new(SPRITES.resources[fullness.min(2) as usize], centre(square)).scaled(0.85),
        );
    }
    let mut bars = Vec::new();
    let mut unit_quads = Vec::new();
    let mut buildings: Vec<_> = pieces
        .buildings
        .iter()
        .filter(|(_, building)| view.is_visible(centre(building.square)))
        .collect();
    buildings.sort_by_key(|(_, building)| building.square);
    for (id, building) in buildings {
        draw_building(rules, id.side, building, view, quads, &mut bars);
    }
    for (id, unit) in &pieces.units {
        let position = interpolate_position(rules, unit, view);
        if view.is_visible(position) {
            unit_quads.push(build_unit_quad(rules, id.side, unit, position, view));
            draw_health_bar(position, unit.health, rules.unit_stats(unit.kind).health, &mut bars);
            if let Some((Action::Fault, _)) = unit.action {
                bars.push(Quad::new(SPRITES.fault, position).scaled(0.55).translated(0.3, -0.65));
            }
        }
    }
    unit_quads.sort_by(|a, b| a.centre[1].total_cmp(&b.centre[1]));
    quads.append(&mut unit_quads);
    quads.append(&mut bars);
}

fn draw_building(
    rules: &Rules,
    race: Side,
    building: &Building,
    view: &View,
    quads: &mut Vec<Quad>,
    bars: &mut Vec<Quad>,
) {
    let (sprites, stats, position) =
        (&SPRITES.races[race], rules.building_stats(building.kind), centre(building.square));
    let is_damaged = building.health <= stats.health / 2;
    let size = match building.kind {
        BuildingKind::Hall => 1.6,
        BuildingKind::Barracks => 1.35,
        BuildingKind::Farm => 1.15,
    };
    // Anchors the sprite to the bottom edge of its square, for any `height`.
    let build_quad = |sprite, height: f32| Quad {
        size: [size, height],
        ..Quad::new(sprite, position).translated(0.0, 0.58 - height / 2.0)
    };
    let ticks = if building.done {
        building.kind.trainee().map_or(1, |kind| rules.unit_stats(kind).ticks)
    } else {
        stats.ticks
    };
    let progress =
        building.busy_since.map(|since| (view.ticks_since(since) / ticks.max(1) as f32).min(1.0));
    let sprite = sprites.buildings[building.kind as usize][usize::from(is_damaged)];
    if building.done {
        quads.push(build_quad(sprite, size));
    } else {
        let built_fraction = progress.unwrap_or(0.0);
        quads.push(build_quad(sprite, size * built_fraction).faded(0.4 + built_fraction / 2.0));
        quads.push(build_quad(sprites.site, size * 0.9).faded(2.5 * (1.1 - built_fraction)));
    }
    if is_damaged {
        quads.push(
            Quad::new(SPRITES.fire[view.tick as usize / 2 % 2], position)
                .scaled(0.5)
                .translated(0.25, -0.3),
        );
    }
    draw_health_bar([position[0], position[1] + 1.0 - size], building.health, stats.health, bars);
    if let Some(progress) = progress {
        draw_bar([position[0], position[1] + 0.5], progress, PROGRESS_COLOUR, bars);
    }
}

/// The position of `unit`, interpolated between squares during a step.
pub fn interpolate_position(rules: &Rules, unit: &Unit, view: &View) -> Point {
    let here = centre(unit.square);
    match (unit.action, unit.result) {
        (Some((action @ Action::Step(direction), since)), Some(ActionResult::Ok)) => {
            let fraction = (view.ticks_since(since) / action.duration_ticks(rules) as f32).min(1.0);
            Quad::lerp(centre(unit.square.neighbour(direction.opposite())), here, fraction)
        }
        _ => here,
    }
}

/// A unit faces the direction of its action or, if that is north or south, its race's default.
pub fn faces_left(race: Side, unit: &Unit) -> bool {
    let dx = unit
        .action
        .and_then(|(action, _)| action.direction())
        .map_or(0, |direction| direction.offset()[0]);
    if dx == 0 { race != HUMANS } else { dx < 0 }
}

fn build_unit_quad(rules: &Rules, race: Side, unit: &Unit, position: Point, view: &View) -> Quad {
    const TICKS_PER_SWING: f32 = 6.0;
    let sprites = &SPRITES.races[race].units[unit.kind as usize];
    let (action, since) = unit.action.unwrap_or((Action::WAIT_ONE_TICK, 0));
    let fraction =
        (view.ticks_since(since) / action.duration_ticks(rules).max(1) as f32).min(0.999);
    let (sprite, offset_length) = match (action, unit.result) {
        (Action::Step(_), Some(ActionResult::Ok)) => (sprites.walk[(fraction * 4.0) as usize], 0.0),
        (Action::Step(_), _) => (sprites.stand, 0.3 * (0.5 - (fraction - 0.5).abs())),
        // Damage is dealt when the action starts, so the animation starts at the impact frame.
        (Action::Fight(_), _) => {
            (sprites.swing[[1, 2, 2, 0][(fraction * 4.0) as usize]], 0.25 * (1.0 - fraction))
        }
        (Action::Collect(_) | Action::Build(..), None) => (
            sprites.swing[[0, 0, 1, 2]
                [((view.ticks_since(since) / TICKS_PER_SWING).fract() * 4.0) as usize]],
            0.15,
        ),
        _ => (sprites.stand, 0.0),
    };
    let [dx, dy] = action
        .direction()
        .map_or([0; 2], |direction| direction.offset())
        .map(|delta| f32::from(delta) * offset_length);
    apply_unit_transform(Quad::new(sprite, position))
        .translated(dx, dy)
        .mirrored(faces_left(race, unit))
}

pub fn apply_unit_transform(quad: Quad) -> Quad {
    quad.scaled(UNIT_SCALE).translated(0.0, -0.1)
}

fn draw_health_bar(position: Point, health: u32, max_health: u32, bars: &mut Vec<Quad>) {
    if health < max_health {
        let fraction = health as f32 / max_health as f32;
        let colour = [[235, 60, 50, 255], [245, 200, 60, 255], [110, 230, 90, 255]]
            [(fraction * 3.0).min(2.0) as usize];
        draw_bar([position[0], position[1] - 0.68], fraction, colour, bars);
    }
}

fn draw_bar([x, y]: Point, fraction: f32, colour: Colour, bars: &mut Vec<Quad>) {
    bars.push(Quad::new_rectangle([x - 0.44, y - 0.04], [0.88, 0.19], [20, 14, 12, 235]));
    bars.push(Quad::new_rectangle([x - 0.4, y], [0.8 * fraction, 0.11], colour));
}
