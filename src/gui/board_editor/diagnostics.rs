//! What is wrong with the board in the editor.

use crate::games::war::{ResolvedScenario, Square};

pub struct BoardDiagnostic {
    /// Whether it keeps the board from being played.
    pub is_error: bool,
    pub square: Option<Square>,
    pub message: String,
}

pub fn validate_board(resolved: &ResolvedScenario) -> Vec<BoardDiagnostic> {
    let create_error = |(square, message)| BoardDiagnostic { is_error: true, square, message };
    let map_errors =
        resolved.map.find_errors().into_iter().map(|error| (error.square(), error.to_string()));
    let rule_errors =
        resolved.rules.find_errors().into_iter().map(|error| (None, error.to_string()));
    let mut diagnostics: Vec<_> = map_errors.chain(rule_errors).map(create_error).collect();
    if !diagnostics.is_empty() {
        return diagnostics;
    }
    let mut add_warning =
        |square, message| diagnostics.push(BoardDiagnostic { is_error: false, square, message });
    let reachable = resolved.terrain().find_connected_component(resolved.homes[0]);
    let mut occupied_squares = resolved.map.fixed.keys().chain(resolved.map.units.keys());
    if !reachable.exists(resolved.homes[1]) {
        add_warning(Some(resolved.homes[1]), "the races cannot reach each other".into());
    } else if let Some(&square) = occupied_squares.find(|&&square| !reachable.exists(square)) {
        add_warning(Some(square), format!("{square} cannot be reached from either home"));
    }
    if resolved.pieces.resources.is_empty() {
        add_warning(None, "there is nothing to collect".into());
    }
    diagnostics
}
