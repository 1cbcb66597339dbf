//! Parses and validates an arena file, collecting its diagnostics.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

use super::floor::validate_name;
use super::{Floor, Goal, Id, Player, Scenario};
use crate::common::{Diagnostics, text};
use crate::engine::{Game, Side};
use crate::games::kanonball::{Ball, Body, Kanonball, Rules, State};
use crate::render::Point;
use crate::scenario::ron_file::{Fields, Raw, RonFile, get_source_text};

const MAX_TEAM_SIZE: usize = 16;
const MAX_COORDINATE: f32 = 100_000.0;

#[derive(Deserialize)]
#[serde(rename = "Arena", deny_unknown_fields)]
struct RawArena<'t> {
    #[serde(default)]
    name: String,
    #[serde(default)]
    about: String,
    #[serde(borrow)]
    turns: Option<Raw<'t>>,
    #[serde(default)]
    rules: Fields<'t>,
    grid: Option<Raw<'t>>,
    #[serde(default)]
    links: Vec<Raw<'t>>,
    goals: Raw<'t>,
    players: Raw<'t>,
    ball: Raw<'t>,
    layout: Option<Raw<'t>>,
}

#[derive(Clone, Copy, Deserialize)]
enum RawTeam {
    Red,
    Blue,
}

impl RawTeam {
    fn side(self) -> Side {
        Side::BOTH[self as usize]
    }
}

#[derive(Deserialize)]
#[serde(rename = "goal", deny_unknown_fields)]
struct RawGoal<'t> {
    #[serde(borrow)]
    node: Raw<'t>,
    #[serde(default)]
    name: String,
    team: RawTeam,
}

#[derive(Deserialize)]
#[serde(rename = "player", deny_unknown_fields)]
struct RawPlayer<'t> {
    #[serde(borrow)]
    name: Raw<'t>,
    body: Body,
    team: RawTeam,
    node: Raw<'t>,
}

#[derive(Deserialize)]
#[serde(rename = "ball")]
enum RawBall<'t> {
    Held(RawTeam, String),
    At(#[serde(borrow)] Raw<'t>),
}

impl Scenario {
    /// Reads an arena and checks that it is playable.
    pub fn read(file: &str, text: &str) -> Result<Self, Diagnostics> {
        read_arena(file, text, false)
    }

    /// Reads an arena that may lack goals or players, or be disconnected.
    pub fn read_fragment(file: &str, text: &str) -> Result<Self, Diagnostics> {
        read_arena(file, text, true)
    }
}

fn read_arena(file: &str, text: &str, is_fragment: bool) -> Result<Scenario, Diagnostics> {
    let mut file = RonFile::new(file, text);
    let scenario = file.parse_file().and_then(|raw| build_scenario(&mut file, &raw, is_fragment));
    file.finish(scenario)
}

fn build_scenario<'t>(
    file: &mut RonFile<'t>,
    raw: &RawArena<'t>,
    is_fragment: bool,
) -> Option<Scenario> {
    let mut rules = Rules::default();
    let mut settings =
        Vec::from_iter(raw.turns.map(|value| ("turns", get_source_text(value), value)));
    settings.extend(raw.rules.0.iter().map(|&(key, value)| (key, key, value)));
    file.apply_settings(&settings, |key, value| rules.set_rule(key, value));

    let goals: Option<Vec<RawGoal>> = file.parse_value(raw.goals);
    let isolated_nodes = goals.iter().flatten().filter(|_| is_fragment);
    let isolated_nodes: Vec<String> =
        isolated_nodes.filter_map(|goal| file.parse_value(goal.node)).collect();
    let fallback_span =
        get_source_text(raw.grid.or(raw.links.first().copied()).unwrap_or(raw.goals));
    let mut floor = Floor::read(file, fallback_span, raw.grid, &raw.links, &isolated_nodes)?;
    raw.layout.and_then(|layout| read_layout(file, &mut floor, layout));
    let missing_goal_span = (!is_fragment).then_some(get_source_text(raw.goals));
    let goals = goals.map(|goals| read_goals(file, &floor, &goals, missing_goal_span));
    let players = read_players(file, &floor, raw.players, is_fragment);
    let ball = read_ball(file, &floor, players.as_deref(), raw.ball);
    let scenario = Scenario {
        name: raw.name.clone(),
        description: raw.about.clone(),
        rules,
        floor: Arc::new(floor),
        goals: goals?,
        players: players?,
        ball: ball?,
    };
    if file.is_valid() {
        validate_kick_offs(file, raw, &scenario);
        if !is_fragment {
            validate_connectivity(file, raw, fallback_span, &scenario);
        }
    }
    Some(scenario)
}

fn read_layout<'t>(file: &mut RonFile<'t>, floor: &mut Floor, raw: Raw<'t>) -> Option<()> {
    for (name, position) in file.parse_value::<BTreeMap<Raw, Raw>>(raw)? {
        let (node, point) = (floor.read_node(file, name), file.parse_value::<Point>(position));
        let (Some(node), Some(point)) = (node, point) else { continue };
        if !point.iter().all(|coordinate| coordinate.abs() <= MAX_COORDINATE) {
            file.report(
                get_source_text(position),
                format!("coordinates must be from -{MAX_COORDINATE} to {MAX_COORDINATE}"),
            );
        }
        floor.fixed_positions.insert(node, point);
    }
    Some(())
}

/// A missing goal is reported at `missing_goal_span`, or is allowed if that is `None`.
fn read_goals<'t>(
    file: &mut RonFile<'t>,
    floor: &Floor,
    entries: &[RawGoal<'t>],
    missing_goal_span: Option<&str>,
) -> [Option<Goal>; 2] {
    let mut goals: [Option<Goal>; 2] = [None, None];
    for raw in entries {
        let (side, span) = (raw.team.side(), get_source_text(raw.node));
        let Some(node) = floor.read_node(file, raw.node) else { continue };
        if goals[side].is_some() {
            file.report(span, format!("duplicate goal for {}", Kanonball::SIDES[side]));
        } else if goals.iter().flatten().any(|goal| goal.node == node) {
            file.report(span, "both goals are on the same node");
        }
        goals[side] = Some(Goal { node, name: raw.name.clone() });
    }
    for side in Side::BOTH {
        if let Some(span) =
            missing_goal_span.filter(|_| entries.iter().all(|goal| goal.team.side() != side))
        {
            let team = Kanonball::SIDES[side];
            file.report(span, format!("{team} has no goal: a match requires one per team"));
        }
    }
    goals
}

fn read_players<'t>(
    file: &mut RonFile<'t>,
    floor: &Floor,
    raw_list: Raw<'t>,
    is_fragment: bool,
) -> Option<Vec<Player>> {
    let entries: Vec<RawPlayer> = file.parse_value(raw_list)?;
    for side in Side::BOTH {
        let team = Kanonball::SIDES[side];
        let count = entries.iter().filter(|player| player.team.side() == side).count();
        if count > MAX_TEAM_SIZE || count == 0 && !is_fragment {
            let message = format!("{team} must have 1 to {MAX_TEAM_SIZE} players, got {count}");
            file.report(get_source_text(raw_list), message);
            return None;
        }
    }
    let mut players: Vec<Player> = Vec::new();
    for raw in &entries {
        let (name, start) = (file.parse_value::<String>(raw.name), floor.read_node(file, raw.node));
        let (Some(name), Some(start)) = (name, start) else { continue };
        validate_name(file, get_source_text(raw.name), &name);
        if players.iter().any(|other| *other.name == name) {
            file.report(get_source_text(raw.name), format!("duplicate player name {name:?}"));
        }
        players.push(Player { name: name.into(), body: raw.body, side: raw.team.side(), start });
    }
    (players.len() == entries.len()).then_some(players)
}

fn read_ball<'t>(
    file: &mut RonFile<'t>,
    floor: &Floor,
    players: Option<&[Player]>,
    raw: Raw<'t>,
) -> Option<Ball> {
    let (side, name) = match file.parse_value(raw)? {
        RawBall::At(node) => return Some(Ball::Loose(floor.read_node(file, node)?, None)),
        RawBall::Held(team, name) => (team.side(), name),
    };
    let team = (1..).zip(players?).filter(|(_, player)| player.side == side);
    let holder = team.clone().find(|(_, player)| *player.name == name);
    if holder.is_none() {
        let hint = text::suggest_correction(&name, team.map(|(_, player)| &*player.name));
        let message = format!("{} has no player {name:?}", Kanonball::SIDES[side]);
        file.report_with_hint(get_source_text(raw), message, hint);
    }
    holder.map(|(id, _)| Ball::Held(Id(id)))
}

/// A ball that starts a turn on a goal would score before any player could act.
fn validate_kick_offs(file: &mut RonFile, raw: &RawArena, arena: &Scenario) {
    let is_goal = |node| Side::BOTH.into_iter().any(|side| arena.goal(side) == Some(node));
    if is_goal(State::new(arena).ball_node()) {
        file.report(get_source_text(raw.ball), "the ball starts on a goal");
    }
    let kick_off_players =
        Side::BOTH.into_iter().filter_map(|side| arena.team_player_ids(side).next());
    for player in kick_off_players.map(|id| &arena[id]).filter(|player| is_goal(player.start)) {
        let name = &player.name;
        let message = format!("{name:?} takes the team's kick-offs, so cannot start on a goal");
        file.report(get_source_text(raw.players), message);
    }
}

fn validate_connectivity(
    file: &mut RonFile,
    raw: &RawArena,
    fallback_span: &str,
    arena: &Scenario,
) {
    let (graph, ball) = (arena.graph(), State::new(arena).ball_node());
    let mut is_reached = vec![false; graph.nodes().len()];
    graph.iterate_reachable(ball).for_each(|(node, _)| is_reached[node.index()] = true);
    if let Some(node) = graph.nodes().find(|node| !is_reached[node.index()]) {
        let link = arena.floor.explicit_links.iter().position(|(ends, ..)| ends.contains(&node));
        let (node, ball) = (graph.name(node), graph.name(ball));
        file.report(
            link.map_or(fallback_span, |index| get_source_text(raw.links[index])),
            format!("the arena is disconnected: no path from the ball at {ball:?} to {node:?}"),
        );
    }
}
