//! `wozcraft list`.

use std::io::Write;
use std::process::ExitCode;

use serde::Serialize;

use super::stdio::Stdout;
use super::{format_table, print_json};
use crate::adventure;
use crate::games::{GameKind, with_game};
use crate::scenario::ScenarioFormat;
use crate::team::bundled;

/// List the bundled teams, scenarios and adventures
#[derive(clap::Args)]
pub struct Args {
    /// The game whose files to list
    #[arg(long, value_enum, default_value_t)]
    game: GameKind,
    /// Print the lists as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct BundledItem {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    strength: Option<u32>,
    #[serde(rename = "about")]
    description: String,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let lists = with_game!(args.game, G => build_sections::<G>())?;
    if args.json {
        print_json(&serde_json::Map::from_iter(
            lists.map(|(key, items)| (key.to_lowercase(), serde_json::json!(items))),
        ))?;
        return Ok(ExitCode::SUCCESS);
    }
    let sections = lists.map(|(heading, items)| {
        let rows = items.into_iter().map(|BundledItem { name, strength, description }| {
            [Some(name), strength.map(|strength| format!("strength {strength}")), Some(description)]
                .into_iter()
                .flatten()
        });
        format!("{heading}\n{}\n", format_table(rows))
    });
    write!(Stdout, "{}", sections.join("\n"))?;
    Ok(ExitCode::SUCCESS)
}

fn build_sections<G: ScenarioFormat>() -> anyhow::Result<[(&'static str, Vec<BundledItem>); 3]> {
    let teams = bundled::list_teams::<G>().into_iter();
    let teams = teams.map(|team| BundledItem {
        name: team.directory.name().into(),
        strength: Some(team.strength),
        description: team.description.into(),
    });
    let scenarios = bundled::list_scenarios::<G>().into_iter().map(|(name, text)| {
        anyhow::Ok(BundledItem {
            name: name.into(),
            strength: None,
            description: G::scenario_description(&G::read_scenario(name, text)?).into(),
        })
    });
    let adventures = adventure::bundled::ADVENTURES.iter().map(|it| BundledItem {
        name: it.name.into(),
        strength: None,
        description: it.summary.into(),
    });
    Ok([
        ("Teams", teams.collect()),
        ("Scenarios", scenarios.collect::<Result<_, _>>()?),
        ("Adventures", adventures.collect()),
    ])
}
