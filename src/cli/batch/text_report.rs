//! The results of a run as text.

use crate::cli::format_table;
use crate::common::text;
use crate::tournament::{Duel, GameResult, ResultsView, Schedule, Standing, Verdict};

const MAX_FAULTS_SHOWN_PER_TEAM: usize = 3;
const CPU_REPORT_WIDTH: usize = 100;

pub fn format_results(view: ResultsView, max_listed_games: usize) -> String {
    let (results, schedule) = (view.results, view.results.schedule());
    let order = match view.team.is_some() || schedule.format.is_duel() {
        true => "the losses first",
        false => "the upsets first",
    };
    let games = view.list_games();
    let game_lines: Vec<_> =
        games.iter().take(max_listed_games).map(|game| format_game(schedule, game)).collect();
    let games_heading = format!(
        "{} of {}, {order} (replace `match` with `watch` to view one)",
        game_lines.len(),
        text::pluralize(games.len(), "game")
    );
    let left_out_lines = view.list_left_out().flat_map(|(name, diagnostics)| {
        let reasons = diagnostics.0.iter().take(MAX_FAULTS_SHOWN_PER_TEAM);
        reasons.map(move |reason| format!("  {name}: {}", reason.format_summary()))
    });
    let summary = match results.summarize_duel() {
        Some(duel) => format_verdict(schedule, &duel),
        None => format_standings(&results.compute_standings()),
    };
    let game_count = text::pluralize(results.progress().played_count, "game");
    let sections = [
        results.describe_incompleteness().map(|scope| format!("Incomplete results: {scope}")),
        Some(summary),
        format_section("Left out", left_out_lines.collect()),
        format_section("Faults", format_faults(view)),
        format_section(&games_heading, game_lines),
        Some(format!("seed {}, {game_count}", schedule.seed)),
    ];
    sections.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
}

/// Returns `None` if no game has a recorded CPU time.
pub fn format_cpu_usage(view: ResultsView) -> Option<String> {
    let mut lines = Vec::<String>::new();
    for usage in view.list_cpu_usage() {
        let (total, max) = (usage.total.as_secs_f64(), usage.max_per_game.as_secs_f64());
        let item = format!("  {} {total:.3} ({max:.3})", usage.team);
        match lines.last_mut() {
            Some(line) if line.len() + item.len() < CPU_REPORT_WIDTH => *line += &item,
            _ => lines.push(item),
        }
    }
    let limit = view.results.schedule().cpu_limit().map(|limit| {
        format!("; the limit is {} s for each side in each game", limit.as_secs_f64())
    });
    let heading = format!("CPU time in seconds, total (slowest game){}", limit.unwrap_or_default());
    format_section(&heading, lines)
}

fn format_section(heading: &str, lines: Vec<String>) -> Option<String> {
    (!lines.is_empty()).then(|| format!("{heading}\n{}", lines.join("\n")))
}

fn format_verdict(
    schedule: &Schedule,
    Duel { score, elo_difference: lead, verdict, .. }: &Duel,
) -> String {
    let [first_name, second_name] = [0, 1].map(|team| &schedule.teams[team].name);
    let headline = match verdict {
        Verdict::Unclear => format!("There is {verdict} between {first_name} and {second_name}"),
        _ => format!("{first_name} is {verdict} than {second_name}"),
    };
    format!(
        "{headline}: {:+.0} Elo (95% interval {:+.0} to {:+.0})\n{first_name} won {}, lost {} and drew {}",
        lead.elo, lead.elo_low, lead.elo_high, score.wins, score.losses, score.draws
    )
}

fn format_standings(standings: &[Standing]) -> String {
    let heading =
        ["rank", "team", "Elo", "95% interval", "won", "lost", "drawn", "faults", "forfeits"];
    let rows = standings.iter().map(
        |Standing { rank, name, rating, score, fault_count: faults, forfeit_count, .. }| {
            [
                rank.to_string(),
                name.clone(),
                format!("{:.0}", rating.elo),
                format!("{:.0} to {:.0}", rating.elo_low, rating.elo_high),
                score.wins.to_string(),
                score.losses.to_string(),
                score.draws.to_string(),
                faults.to_string(),
                forfeit_count.to_string(),
            ]
        },
    );
    let ratings = format_table(std::iter::once(heading.map(str::to_owned)).chain(rows));

    let ranks = standings.iter().map(|row| row.rank.to_string());
    let heading = [String::new(), String::new()].into_iter().chain(ranks).collect();
    let rows = standings.iter().map(|row| {
        let points = row.against.iter().map(|score| match score.game_count() {
            0 => "-".to_owned(),
            _ => score.points().to_string(),
        });
        [row.rank.to_string(), row.name.clone()].into_iter().chain(points).collect::<Vec<_>>()
    });
    let cross_table = format_table(std::iter::once(heading).chain(rows));
    format!("{ratings}\n\nPoints of each row against each column\n{cross_table}")
}

fn format_faults(view: ResultsView) -> Vec<String> {
    let faults = view.list_faults();
    let listed_faults = faults
        .chunk_by(|first_name, second_name| first_name.team == second_name.team)
        .flat_map(|team_faults| team_faults.iter().take(MAX_FAULTS_SHOWN_PER_TEAM));
    listed_faults
        .map(|fault| {
            let line = fault.line.map(|line| format!(":{line}")).unwrap_or_default();
            let (count_text, command) = (
                text::pluralize(fault.count, "time"),
                view.results.schedule().format_game_command(fault.game),
            );
            let message = fault.message.lines().next().unwrap_or_default();
            // The first frame is the location that the headline already gives.
            let callers = fault.traceback.iter().skip(1);
            let callers: String =
                callers.map(|frame| format!("\n    called from {frame}")).collect();
            format!(
                "  {}, {count_text}: {}{line}: {message}{callers}\n    {command}",
                fault.team, fault.file
            )
        })
        .collect()
}

fn format_game(schedule: &Schedule, game: &GameResult) -> String {
    let names =
        schedule.get_scheduled_game(game.number).teams.map(|team| &schedule.teams[team].name);
    let result = match game.outcome.winner {
        Some(side) => format!("{} lost to {}", names[side.other()], names[side]),
        None => format!("{} drew with {}", names[0], names[1]),
    };
    let reason = format!("{:?}", game.outcome.reason).to_lowercase();
    format!("  {result} by {reason}\n    {}", schedule.format_game_command(game.number))
}
