//! The arguments that several subcommands share, and the files that they name.

use std::path::{Path, PathBuf};

use super::create_usage_error;
use super::value_parsers::parse_rule;
use crate::common::{Diagnostic, Diagnostics, files};
use crate::games::GameKind;
use crate::locate;
use crate::render::Presentation;
use crate::replay::link::Link;
use crate::replay::{self, Recording, Replay};
use crate::scenario::with_rules;
use crate::session::{Playable, Setup, Team, generate_seed};
use crate::team::bundled;

/// The options of a match, other than its teams and its scenario.
#[derive(clap::Args, Clone, Debug)]
pub struct RuleArgs {
    /// The game to play
    #[arg(long, value_enum, default_value_t)]
    pub game: GameKind,
    /// The random seed for the board, damage and tie-breaking [default: random, and printed]
    #[arg(long)]
    pub seed: Option<u64>,
    /// Game time after which the race with more units and buildings wins
    #[arg(long, value_name = "SECS")]
    pub timeout: Option<u32>,
    /// Override a rule, such as step_ms=200 or width=64; may be repeated
    #[arg(long = "rule", value_name = "KEY=VALUE", value_parser = parse_rule)]
    pub rules: Vec<(String, i64)>,
}

/// The options of a match, other than its teams.
#[derive(clap::Args, Clone, Debug)]
pub struct MatchArgs {
    /// A scenario file, or the name of a bundled one
    #[arg(long, default_value = bundled::DEFAULT_SCENARIO)]
    pub scenario: PathBuf,
    #[command(flatten)]
    pub rule_args: RuleArgs,
}

impl RuleArgs {
    /// Returns the command-line options that reproduce these on `scenario`, without the seed and
    /// default values.
    pub fn to_arguments(&self, scenario: &str) -> Vec<String> {
        let timeout = self.timeout.map(|secs| ["--timeout".to_owned(), secs.to_string()]);
        let rules =
            self.rules.iter().map(|(key, value)| ["--rule".into(), format!("{key}={value}")]);
        let mut arguments = self.game.list_match_arguments(scenario);
        arguments.extend(timeout.into_iter().chain(rules).flatten());
        arguments
    }

    /// Applies `--timeout` and `--rule`.
    pub fn apply_overrides<G: Playable>(
        &self,
        scenario: G::Scenario,
    ) -> anyhow::Result<G::Scenario> {
        let timeout = self.timeout.map(|secs| ("timeout_secs", secs.into()));
        let rules = self.rules.iter().map(|(key, value)| (&**key, *value));
        let rules: Vec<_> = timeout.into_iter().chain(rules).collect();
        with_rules::<G>(scenario, &rules).map_err(create_usage_error)
    }
}

impl MatchArgs {
    /// Loads the teams and the scenario, and reports the errors of all their files.
    pub fn build_setup<G: Playable>(&self, teams: [&Path; 2]) -> anyhow::Result<Setup<G>> {
        let mut diagnostics = Diagnostics::default();
        let teams =
            teams.map(|name| diagnostics.collect_errors(locate::load_named_team::<G>(name)));
        let ([Some(first), Some(second)], Some(scenario)) =
            (teams, diagnostics.collect_errors(locate::load_scenario::<G>(&self.scenario)))
        else {
            return Err(diagnostics.into());
        };
        let seed = self.rule_args.seed.unwrap_or_else(generate_seed);
        Ok(Setup::new(self.rule_args.apply_overrides::<G>(scenario)?, seed, [first, second]))
    }
}

/// Prints the lint warnings of `teams` to standard error.
pub fn print_warnings<'t, G: Playable>(teams: impl IntoIterator<Item = &'t Team>) {
    let mut warnings = Diagnostics::default();
    warnings.extend(teams.into_iter().flat_map(Team::list_warnings::<G>));
    warnings.0.iter().for_each(|warning| eprintln!("{warning}\n"));
}

/// Reads the replay file at `path`, and identifies its game.
pub fn read_replay(path: &Path) -> Result<(GameKind, Replay), Diagnostic> {
    if Link::is_link(&path.to_string_lossy()) {
        let hint = "`wozcraft watch` opens a link, and can save its match as a replay".to_owned();
        return Err(Diagnostic::new("the link", "not a replay file").with_hint(hint));
    }
    let replay =
        Replay::decode(&path.to_string_lossy(), &files::read(path, replay::MAX_FILE_BYTES)?)?;
    Ok((
        GameKind::from_name(replay.game_name())
            .map_err(|reason| Diagnostic::new(path.display(), reason))?,
        replay,
    ))
}

/// Validates the `requested` tick of `recording`. The default is its last tick.
pub fn resolve_tick<G: Presentation>(
    recording: &Recording<G>,
    requested: Option<u32>,
) -> anyhow::Result<u32> {
    let (last, noun) = (recording.tick_count(), G::TICK_NOUN);
    match requested.unwrap_or(last) {
        tick if tick <= last => Ok(tick),
        tick => Err(create_usage_error(format!(
            "{noun} {tick} is out of range: this replay ends at {last}"
        ))),
    }
}
