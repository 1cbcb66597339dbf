//! `wozcraft match`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::{Value, json};

use super::inputs::{self, MatchArgs};
use super::outputs::{OutputKind, list_source_paths, validate_outputs};
use super::stdio::Stdout;
use super::{format_table, print_json};
use crate::common::{files, text};
use crate::engine::{Side, pool};
use crate::games::with_game;
use crate::render::Presentation;
use crate::replay::{self, Recording, Report, link};
use crate::scripting::controller::FaultGroup;
use crate::session::Log;

/// The maximum number of fault groups that are printed for each side.
const MAX_PRINTED_FAULT_GROUPS: usize = 10;

/// Play one match without a window
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  wozcraft match rush boom --seed 7\n  wozcraft match mine starter --log --replay lost.wozreplay"
)]
pub struct Args {
    /// The first side's team: a directory, an archive, or the name of a bundled one
    humans: PathBuf,
    /// The second side's team
    orcs: PathBuf,
    #[command(flatten)]
    options: MatchArgs,
    /// Save a replay. It contains the brains' sources
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Omit the sources from the replay. It can then be watched, but not verified or resumed
    #[arg(long, requires = "replay", conflicts_with = "link")]
    no_sources: bool,
    /// Print what the brains printed
    #[arg(long)]
    log: bool,
    /// Write every event, as JSON Lines
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    /// Print a link to this match. ADDRESS is the URL of a hosted copy of the game.
    /// It contains the brains' sources
    #[arg(long, value_name = "ADDRESS", num_args = 0..=1, require_equals = true, default_missing_value = "")]
    link: Option<String>,
    /// Threads to use. The result is the same for any number
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    pool::get_or_init_pool(args.jobs.map(usize::from));
    with_game!(args.options.rule_args.game, G => play_match::<G>(args))?;
    Ok(ExitCode::SUCCESS)
}

fn play_match<G: Presentation>(args: &Args) -> anyhow::Result<()> {
    let setup = args.options.build_setup::<G>([&args.humans, &args.orcs])?;
    validate_outputs(
        [
            (OutputKind::Replay, args.replay.as_deref()),
            (OutputKind::Events, args.events.as_deref()),
        ],
        (setup.teams.iter().flat_map(list_source_paths))
            .chain([&args.humans, &args.orcs, &args.options.scenario].map(PathBuf::clone)),
    )?;
    inputs::print_warnings::<G>(&setup.teams);
    let (recording, log) = pool::spawn_and_wait(Recording::play(setup))?;
    let report = recording.report().expect("the match has ended");
    let link =
        args.link.as_deref().map(|base| link::encode_link(base, &recording.setup)).transpose();
    // A write error must not suppress the result, so it is returned last.
    let write_result = write_outputs(args, &recording);
    let link_text = link.as_ref().ok().and_then(Option::as_deref);
    if args.json {
        let mut json = serde_json::to_value(&report)?;
        if args.log {
            json["log"] = serde_json::to_value(log.to_line_reports::<G>())?;
        }
        if let Some(link) = link_text {
            json["link"] = link.into();
        }
        print_json(&json)?;
    } else {
        if args.log {
            print_log::<G>(&log)?;
        }
        print_result(&recording, &report)?;
        link_text.map(|link| writeln!(Stdout, "\n{}", text::escape_controls(link))).transpose()?;
    }
    link?;
    write_result
}

fn write_outputs<G: Presentation>(args: &Args, recording: &Recording<G>) -> anyhow::Result<()> {
    if let Some(path) = &args.replay {
        files::write(path, replay::encode_replay(recording, !args.no_sources))?;
        if !args.no_sources {
            eprintln!("note: the replay contains both teams' Lua; --no-sources omits it");
        }
    }
    if let Some(path) = &args.events {
        files::write_with(path, |file| {
            for tick in 0..recording.tick_count() {
                for event in recording.events(tick) {
                    writeln!(
                        file,
                        "{}",
                        build_event_line::<G>(tick, serde_json::to_value(event)?)
                    )?;
                }
            }
            Ok(())
        })?;
    }
    Ok(())
}

/// Flattens `event` to one JSON object, with the game's names for the sides.
fn build_event_line<G: Presentation>(tick: u32, event: Value) -> Value {
    fn replace_side_names(value: &mut Value, names: [&str; 2]) {
        for (key, inner) in value.as_object_mut().into_iter().flatten() {
            match serde_json::from_value::<Side>(inner.clone()) {
                Ok(side) if key == "side" => *inner = names[side].into(),
                _ => replace_side_names(inner, names),
            }
        }
    }
    let mut line = json!({"tick": tick, "event": event});
    for (name, fields) in event.as_object().into_iter().flatten() {
        line["event"] = name.as_str().into();
        fields.as_object().into_iter().flatten().for_each(|(key, value)| line[key] = value.clone());
    }
    replace_side_names(&mut line, G::SIDES);
    line
}

pub(super) fn print_log<G: Presentation>(log: &Log) -> io::Result<()> {
    let mut stdout = io::BufWriter::new(Stdout);
    for side in Side::BOTH.into_iter().filter(|&side| log.dropped_line_count(side) > 0) {
        eprintln!(
            "warning: the {} log exceeded its size limit, so its start ({}) was dropped",
            G::SIDES[side],
            text::pluralize(log.dropped_line_count(side), "line")
        );
    }
    for line in log.lines() {
        writeln!(
            stdout,
            "[{} {}] {}: {}",
            G::TICK_NOUN,
            line.tick,
            G::format_agent_name(line.agent, line.role),
            text::escape_controls(&line.text)
        )?;
    }
    stdout.flush()
}

pub(super) fn print_faults<G: Presentation>(groups: &[FaultGroup]) {
    for group in groups.iter().take(MAX_PRINTED_FAULT_GROUPS) {
        eprintln!("{}\n", group.to_diagnostic(&G::format_agent_name(group.agent, group.role)));
    }
    if groups.len() > MAX_PRINTED_FAULT_GROUPS {
        let others = text::pluralize(groups.len() - MAX_PRINTED_FAULT_GROUPS, "other fault");
        eprintln!("and {others}, which `match --json` lists\n");
    }
}

fn print_result<G: Presentation>(recording: &Recording<G>, report: &Report) -> io::Result<()> {
    recording.summary.faults.iter().for_each(|groups| print_faults::<G>(groups));
    let verdict = recording.describe_outcome().expect("the match has ended");
    let heading = ["", G::SIDE_TITLES[0], G::SIDE_TITLES[1]].map(str::to_owned);
    let rows =
        report.list_table_rows().into_iter().map(|(name, [first, second])| [name, first, second]);
    let mut stdout = Stdout;
    writeln!(
        stdout,
        "{} at {}. {}",
        verdict.headline,
        G::format_time(report.ticks),
        verdict.reason
    )?;
    writeln!(stdout, "\n{}\n", format_table(std::iter::once(heading).chain(rows)))?;
    writeln!(
        stdout,
        "seed {}, {}, hash {}",
        report.seed,
        text::pluralize(report.ticks, G::TICK_NOUN),
        report.hash
    )
}
