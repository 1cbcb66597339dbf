//! The brains and scenarios in the README and the manual work.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use wozcraft::common::Diagnostics;
use wozcraft::engine::Side;
use wozcraft::games::kanonball::Kanonball;
use wozcraft::games::war::War;
use wozcraft::scripting::Brain;
use wozcraft::session::Playable;
use wozcraft::team::validation;

use crate::support::binary::Workspace;

/// The name and text of each page.
pub fn read_pages() -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let entries = [root.join("docs"), root.into()]
        .into_iter()
        .flat_map(|directory| fs::read_dir(directory).unwrap());
    let paths = entries
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|it| it == "md"));
    paths.map(|path| (path.display().to_string(), fs::read_to_string(path).unwrap())).collect()
}

/// The language and text of each fenced block.
pub fn list_fenced_blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

pub fn list_blocks<'p>(page: &'p str, language: &str) -> impl Iterator<Item = &'p str> {
    list_fenced_blocks(page).filter(move |fence| fence.0 == language).map(|fence| fence.1)
}

/// Each replaces a brain of the starter team. The lessons' own tests play theirs.
#[test]
fn every_brain_plays_without_a_fault() {
    for (name, page) in read_pages().iter().filter(|(name, _)| !name.ends_with("lessons.md")) {
        let game = if page.starts_with("# Kanonball") { "kanonball" } else { "war" };
        for block in list_blocks(page, "lua") {
            let is_player = game == "kanonball" || block.contains("PlayerInfo");
            let roles: &[&str] = if is_player { &["player"] } else { &["peon", "soldier"] };
            let workspace = Workspace::new();
            workspace.run(&format!("new mine --game {game}")).text();
            for role in roles {
                workspace.write(&format!("mine/{role}.lua"), block);
            }
            let output = workspace.run(&format!("check mine --game {game}"));
            assert_eq!(output.stdout, "mine: ok\n", "{name}: {}", output.stderr);
        }
    }
}

fn load_block<G: Playable>(language: &str, name: &str, text: &str) -> Result<(), Diagnostics> {
    if language == "ron" {
        return G::read_scenario(name, text).map(drop);
    }
    let resolved = Arc::new(G::resolve_scenario(&validation::load_default_scenario::<G>(), 1));
    validation::validate_brain::<G>(resolved, Side::First, 0, &Brain::from_single_file(name, text))
        .into_result(())
}

#[test]
fn every_brain_and_scenario_loads() {
    let mut count = 0;
    for ((name, page), language) in
        read_pages().iter().flat_map(|page| [(page, "lua"), (page, "ron")])
    {
        for block in list_blocks(page, language) {
            if let (Err(war), Err(kanonball)) = (
                load_block::<War>(language, name, block),
                load_block::<Kanonball>(language, name, block),
            ) {
                panic!("{war}\n\nand for Kanonball:\n{kanonball}");
            }
            count += 1;
        }
    }
    assert!(count > 2);
}

#[test]
fn the_command_lines_page_names_every_subcommand() {
    let help = Workspace::new().run("--help").text();
    let listed =
        help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    let names = listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name));
    for name in names {
        crate::support::assert_contains(
            include_str!("../../docs/command-line.md"),
            &format!("| `{name}"),
        );
    }
}
