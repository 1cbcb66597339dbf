//! A panic in a worker. No Lua causes one, so these teams are malformed in a way that the loader
//! never produces: they have too few or too many brains, and an index is out of bounds.

use std::fs;
use std::path::Path;

use clap::Parser;

use super::BatchArgs;
use crate::games::war::War;
use crate::session::Team;
use crate::team::bundled;
use crate::tournament::{Entrant, Format};

#[derive(Parser)]
struct Command {
    #[arg(long)]
    games: u32,
    #[command(flatten)]
    options: BatchArgs,
}

/// Plays `ann`, `bo` and the malformed `cy`. Returns the error and the results file's game count.
fn play_with_malformed_team(corrupt: fn(&mut Team)) -> (String, usize) {
    let directory = tempfile::tempdir().unwrap();
    let [results, csv] = ["run.jsonl", "marks.csv"].map(|name| directory.path().join(name));
    let arguments = "wozcraft --games 2 --seed 1 --timeout 1 --jobs 2".split(' ').map(Path::new);
    let paths = [Path::new("--results"), &results, Path::new("--csv"), &csv];
    let Command { games, options } = Command::parse_from(arguments.chain(paths));
    let starter = bundled::find_team::<War>("starter").unwrap().load_team::<War>().unwrap();
    let mut teams = ["ann", "bo", "cy"].map(|name| Team { name: name.into(), ..starter.clone() });
    corrupt(&mut teams[2]);

    let entrants = teams.map(Entrant::from).into();
    let error = options.run_batch::<War>(entrants, Vec::new(), Format::Tournament { games });
    assert!(!csv.exists());
    let lines = fs::read_to_string(results).unwrap();
    (error.unwrap_err().to_string(), lines.matches(r#"{"game":{"#).count())
}

#[test]
fn a_panic_in_a_game_names_it_and_keeps_the_finished_games() {
    let (error, game_count) = play_with_malformed_team(|team| team.brains.clear());
    assert!(error.contains("panicked in game 2 (ann against cy, seed 264460079)"), "{error}");
    assert!(error.contains("wozcraft match ann cy --seed 264460079 --timeout 1"), "{error}");
    assert_eq!(game_count, 2);
}

#[test]
fn a_panic_in_admission_names_the_team() {
    let (error, game_count) = play_with_malformed_team(|team| team.brains.extend_from_within(..1));
    assert!(error.contains("panicked while loading team cy (seed 1)"), "{error}");
    assert!(error.contains("wozcraft match cy cy --seed 1 --timeout 1"), "{error}");
    assert_eq!(game_count, 0);
}
