//! Serializes an arena as editable RON. Replays and links store this text, and results files a hash
//! of it.

use super::{Grid, Scenario};
use crate::engine::Side;
use crate::games::kanonball::{Ball, Body, Node};
use crate::scenario::ron_file::{self, format_block, quote_string};

impl Scenario {
    /// With `include_defaults`, writes every rule, so that the result does not depend on the
    /// defaults.
    pub fn write(&self, include_defaults: bool) -> String {
        let floor = &self.floor;
        let name = |node: Node| quote_string(floor.graph.name(node));

        let links = floor.explicit_links.iter().map(|&([from, to], cost, direction)| {
            format!("({}, {}, {cost}, {})", name(from), name(to), direction.name().to_uppercase())
        });
        let goals = Side::BOTH.into_iter().filter_map(|side| {
            let goal = self.goals[side].as_ref()?;
            let (node, quoted_name) = (name(goal.node), quote_string(&goal.name));
            Some(format!(
                "(node: {node}, name: {quoted_name}, team: {})",
                get_team_identifier(side)
            ))
        });
        let players = self.players.iter().map(|player| {
            let (quoted_name, node) = (quote_string(&player.name), name(player.start));
            let body = get_body_identifier(player.body);
            format!(
                "(name: {quoted_name}, body: {body}, team: {}, node: {node})",
                get_team_identifier(player.side)
            )
        });
        let ball = match self.ball {
            Ball::Held(id) => {
                format!(
                    "Held({}, {})",
                    get_team_identifier(self[id].side),
                    quote_string(&self[id].name)
                )
            }
            Ball::Loose(node, _) => format!("At({})", name(node)),
        };
        let layout = floor
            .fixed_positions
            .iter()
            .map(|(&node, [x, y])| format!("{}: ({x}, {y})", name(node)));
        let lines = [
            self.rules.lines(include_defaults),
            floor.grid.as_ref().map(format_grid).unwrap_or_default(),
            format_block("links: [", links, "],"),
            format_block("goals: [", goals, "],"),
            format_block("players: [", players, "],"),
            vec![format!("ball: {ball},")],
            format_block("layout: {", layout, "},"),
        ];
        ron_file::format_file([&self.name, &self.description], lines.concat())
    }
}

/// The RON identifier of `side`.
fn get_team_identifier(side: Side) -> &'static str {
    ["Red", "Blue"][side]
}

/// The RON identifier of `body`.
fn get_body_identifier(body: Body) -> &'static str {
    match body {
        Body::Ecto => "Ecto",
        Body::Meso => "Meso",
        Body::Uber => "Uber",
    }
}

fn format_grid(Grid { rows, straight, diagonal }: &Grid) -> Vec<String> {
    let rows = rows
        .iter()
        .map(|row| quote_string(&row.iter().map(|tile| tile.letter()).collect::<String>()));
    format_block(
        &format!("grid: (straight: {straight}, diagonal: {diagonal}, rows: ["),
        rows,
        "]),",
    )
}
