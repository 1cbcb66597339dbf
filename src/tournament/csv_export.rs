//! Results as CSV, for a spreadsheet.

use serde_json::{Value, json};

use super::export::{CPU_COLUMN_SUFFIX, GAME_COLUMNS};
use super::{BatchResults, ResultsView, Standing};
use crate::common::{Diagnostic, text};

/// Without it, Excel decodes a CSV file with the system's legacy code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const STANDINGS_COLUMNS: [&str; 13] = [
    "rank", "team", "elo", "elo_low", "elo_high", "games", "points", "wins", "losses", "draws",
    "faults", "forfeits", "left_out",
];
const OPPONENT_COLUMN_PREFIX: &str = "vs ";
const CPU_COLUMNS: [&str; 2] = ["cpu_secs", "max_game_cpu_secs"];
const INCOMPLETE_COLUMN: &str = "incomplete";

impl BatchResults {
    pub fn to_games_csv(&self) -> String {
        ResultsView::new(self).to_games_csv()
    }

    pub fn to_standings_csv(&self) -> String {
        ResultsView::new(self).to_standings_csv()
    }
}

impl ResultsView<'_> {
    /// A row for each game, the losses first.
    pub fn to_games_csv(self) -> String {
        let games = self.results.list_games_losses_first();
        format_csv(self.list_game_columns(), games.iter().map(|game| self.build_game_row(game)))
    }

    /// A row for each team, with its points against each other. Left-out teams come last.
    pub fn to_standings_csv(self) -> String {
        let standings = self.results.compute_standings();
        let cpu_usages = self.includes_cpu_time.then(|| self.results.compute_cpu_usage());
        let incompleteness = self.results.describe_incompleteness();

        let mut header = Vec::from(STANDINGS_COLUMNS.map(str::to_owned));
        header.extend(standings.iter().map(|row| format!("{OPPONENT_COLUMN_PREFIX}{}", row.name)));
        header.extend(cpu_usages.iter().flat_map(|_| CPU_COLUMNS.map(str::to_owned)));
        header.extend(incompleteness.iter().map(|_| INCOMPLETE_COLUMN.to_owned()));

        let ranked_rows = standings.iter().map(|standing| {
            let mut row = build_standing_row(standing);
            if let Some(usages) = &cpu_usages {
                let usage = usages.iter().find(|usage| usage.team == standing.name);
                row.push(json!(usage.map(|usage| usage.total.as_secs_f64())));
                row.push(json!(usage.map(|usage| usage.max_per_game.as_secs_f64())));
            }
            row.extend(incompleteness.iter().map(|description| json!(description)));
            row
        });
        let column_count = header.len();
        let left_out_rows = self.results.list_left_out().map(|(name, diagnostics)| {
            let mut row = vec![Value::Null; column_count];
            row[1] = json!(name);
            row[STANDINGS_COLUMNS.len() - 1] =
                json!(diagnostics.0.first().map(Diagnostic::format_summary));
            row
        });
        format_csv(header, ranked_rows.chain(left_out_rows))
    }
}

fn build_standing_row(standing: &Standing) -> Vec<Value> {
    let Standing { rank, name, rating, score, fault_count, forfeit_count, against, .. } = standing;
    let cells = [
        json!(rank),
        json!(name),
        json!(rating.elo),
        json!(rating.elo_low),
        json!(rating.elo_high),
        json!(score.game_count()),
        json!(score.points()),
        json!(score.wins),
        json!(score.losses),
        json!(score.draws),
        json!(fault_count),
        json!(forfeit_count),
        Value::Null,
    ];
    let points =
        against.iter().map(|score| json!((score.game_count() > 0).then(|| score.points())));
    cells.into_iter().chain(points).collect()
}

/// Whether `bytes` start with the header of a standings file, to which no column has been added.
pub fn is_standings_csv(bytes: &[u8]) -> bool {
    let header = parse_header(bytes);
    header.split_at_checked(STANDINGS_COLUMNS.len()).is_some_and(|(fixed, rest)| {
        fixed == STANDINGS_COLUMNS
            && rest.iter().all(|column| {
                column.starts_with(OPPONENT_COLUMN_PREFIX)
                    || CPU_COLUMNS.contains(&column.as_str())
                    || column == INCOMPLETE_COLUMN
            })
    })
}

/// Whether `bytes` start with the header of a games file, to which no column has been added.
pub fn is_games_csv(bytes: &[u8]) -> bool {
    let header = parse_header(bytes);
    let [number, _first_side, _second_side, columns @ ..] = &header[..] else { return false };
    columns.split_at_checked(GAME_COLUMNS.len()).is_some_and(|(fixed, rest)| {
        number == "game"
            && fixed == GAME_COLUMNS
            && rest.iter().all(|column| column.ends_with(CPU_COLUMN_SUFFIX))
    })
}

fn parse_header(bytes: &[u8]) -> Vec<String> {
    let text = text::decode(bytes);
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    reader.headers().into_iter().flatten().map(str::to_owned).collect()
}

fn format_csv(header: Vec<String>, rows: impl Iterator<Item = Vec<Value>>) -> String {
    // Quotes keep a cell whole in a spreadsheet that also splits at semicolons.
    let mut writer = csv::WriterBuilder::new()
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer(Vec::from(BYTE_ORDER_MARK));
    for row in std::iter::once(header.into_iter().map(Value::from).collect()).chain(rows) {
        writer.write_record(row.iter().map(format_cell)).expect("rows have equal lengths");
    }
    String::from_utf8(writer.into_inner().expect("memory is writable")).expect("cells are UTF-8")
}

/// Text that a spreadsheet would evaluate as a formula gets a leading apostrophe.
fn format_cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => {
            let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
            format!("{}{}", if is_formula { "'" } else { "" }, text::escape_controls(text))
        }
        number => number.to_string(),
    }
}
