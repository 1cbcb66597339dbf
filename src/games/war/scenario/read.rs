//! Parses and validates a scenario file, collecting its diagnostics.

use std::error::Error;
use std::sync::Arc;

use serde::Deserialize;

use super::{GeneratorConfig, Layout, MAX_SIDE, Map, Scenario, TIMEOUT, Token};
use crate::common::Diagnostics;
use crate::games::war::{Rule, Square};
use crate::scenario::RuleError;
use crate::scenario::ron_file::{Fields, Raw, RonFile, get_source_text};

const AMOUNT: Rule =
    Rule { key: "amount", range: 1..=1_000_000, description: "resources or health" };
const LETTER_HINT: &str = "use . for ground, $ for a resource, # for a missing square, H F B P S for the humans and h f b p s for the orcs";

#[derive(Deserialize)]
#[serde(rename = "Scenario", deny_unknown_fields)]
struct RawScenario<'t> {
    #[serde(default)]
    name: String,
    #[serde(default)]
    about: String,
    #[serde(borrow)]
    timeout_secs: Option<Raw<'t>>,
    board: Raw<'t>,
    #[serde(default)]
    rules: Fields<'t>,
    #[serde(default)]
    place: Vec<Raw<'t>>,
}

#[derive(Deserialize)]
#[serde(rename = "board", deny_unknown_fields)]
enum RawBoard<'t> {
    Drawn(#[serde(borrow)] Vec<&'t str>),
    Random {
        width: Option<Raw<'t>>,
        height: Option<Raw<'t>>,
        resource_squares: Option<Raw<'t>>,
        patches: Option<Raw<'t>>,
    },
}

#[derive(Deserialize)]
#[serde(rename = "place", deny_unknown_fields)]
struct RawPlacement {
    x: i64,
    y: i64,
    letter: char,
    #[serde(alias = "health")]
    amount: Option<i64>,
}

#[derive(Debug, thiserror::Error)]
enum PlacementError {
    #[error("there is no square at ({x}, {y})")]
    MissingSquare { x: i64, y: i64 },
    #[error("expected the letter of a resource, building or unit, got {0:?}")]
    InvalidLetter(char),
    #[error(transparent)]
    InvalidAmount(#[from] RuleError),
    #[error("{square} already holds {:?}", existing.letter())]
    Occupied { square: Square, existing: Token },
}

impl Scenario {
    pub fn read(file: &str, text: &str) -> Result<Self, Diagnostics> {
        let mut file = RonFile::new(file, text);
        let scenario = file.parse_file().map(|raw| build_scenario(&mut file, raw));
        file.finish(scenario)
    }

    /// Like [`Self::read`], but ignores validation errors, so that an editor can open an invalid
    /// file.
    pub fn read_lenient(text: &str) -> Option<Self> {
        let mut file = RonFile::new("", text);
        file.parse_file().map(|raw| build_scenario(&mut file, raw))
    }
}

fn build_scenario<'t>(file: &mut RonFile<'t>, raw: RawScenario<'t>) -> Scenario {
    let mut scenario = Scenario { name: raw.name, description: raw.about, ..Scenario::default() };
    // Each setting is a key, its source span and its value.
    let mut settings =
        Vec::from_iter(raw.timeout_secs.map(|value| (TIMEOUT.key, get_source_text(value), value)));
    match file.parse_value(raw.board) {
        Some(RawBoard::Drawn(rows)) => {
            if let Some(map) = read_drawn_board(file, get_source_text(raw.board), &rows, &raw.place)
            {
                scenario.layout = Layout::Drawn(Arc::new(map));
            }
        }
        Some(RawBoard::Random { width, height, resource_squares, patches }) => {
            let parameters =
                GeneratorConfig::RULES.iter().zip([width, height, resource_squares, patches]);
            settings.extend(
                parameters
                    .filter_map(|(rule, value)| Some((rule.key, get_source_text(value?), value?))),
            );
            if let Some(&first) = raw.place.first() {
                file.report(get_source_text(first), "`place` requires a Drawn board, got Random");
            }
        }
        None => {}
    }
    settings.extend(raw.rules.0.iter().map(|&(key, value)| (key, key, value)));
    file.apply_settings(&settings, |key, value| scenario.set_rule(key, value));
    // Reports `error` at the first setting whose key starts with `key_prefix`.
    let mut report_conflict = |key_prefix: &str, error: &dyn Error| {
        let setting = settings.iter().find(|(key, ..)| key.starts_with(key_prefix));
        file.report(setting.map_or(get_source_text(raw.board), |(_, span, _)| span), error);
    };
    for error in scenario.rules.find_errors() {
        report_conflict(error.key_prefix, &error);
    }
    if let Layout::Random(generator_config) = scenario.layout
        && let Err(error) = generator_config.validate()
    {
        report_conflict("resource_squares", &error);
    }
    scenario
}

fn read_drawn_board<'t>(
    file: &mut RonFile<'t>,
    board_span: &str,
    rows: &[&str],
    placements: &[Raw<'t>],
) -> Option<Map> {
    let (width, height) = (rows.first().map_or(0, |row| row.chars().count()), rows.len());
    if ![width, height].iter().all(|side| (1..=MAX_SIDE.into()).contains(side)) {
        file.report(
            board_span,
            format!("width and height must be from 1 to {MAX_SIDE}, got {width} by {height}"),
        );
        return None;
    }
    let mut map = Map::new(width as u16, height as u16);
    for (y, row) in (1..).zip(rows) {
        let length = row.chars().count();
        if length != width {
            file.report(row, format!("row {y} has {length} squares, expected {width} as in row 1"));
        }
        for (x, (offset, letter)) in (1..).zip(row.char_indices().take(width)) {
            let square = Square::new(x, y);
            match letter {
                '.' => {}
                '#' => map.terrain.set_exists(square, false),
                _ if let Some(token) = Token::from_letter(letter) => {
                    _ = map.insert(square, token, None)
                }
                _ => {
                    let message = format!("unknown letter {letter:?} at {square}");
                    file.report_with_hint(
                        &row[offset..offset + letter.len_utf8()],
                        message,
                        Some(LETTER_HINT.into()),
                    );
                }
            }
        }
    }
    for &raw in placements {
        if let Some(Err(error)) =
            file.parse_value(raw).map(|entry| apply_placement(&mut map, &entry))
        {
            file.report(get_source_text(raw), error);
        }
    }
    for error in map.find_errors() {
        let letter = error
            .square()
            .and_then(|Square { x, y }| rows[usize::from(y) - 1].get(usize::from(x) - 1..x.into()));
        file.report(letter.unwrap_or(board_span), error);
    }
    Some(map)
}

/// Adds the object of `entry` to `map`, or sets the amount of the same object if it is already
/// there.
fn apply_placement(map: &mut Map, entry: &RawPlacement) -> Result<(), PlacementError> {
    let RawPlacement { x, y, letter, amount } = *entry;
    let square = map.terrain.find_square(x, y).ok_or(PlacementError::MissingSquare { x, y })?;
    let token = Token::from_letter(letter).ok_or(PlacementError::InvalidLetter(letter))?;
    let amount = amount.map(|amount| AMOUNT.validate_value(amount)).transpose()?;
    match map.insert(square, token, amount) {
        Some(existing) if existing.token != token => {
            Err(PlacementError::Occupied { square, existing: existing.token })
        }
        _ => Ok(()),
    }
}
