//! Scenario files.

use proptest::prelude::*;
use wozcraft::games::war::{HUMANS, ResolvedScenario, Scenario, Square, War};
use wozcraft::scenario::ScenarioFormat;
use wozcraft::team::bundled;

use crate::support::{assert_contains, board, create_proptest_config};

const FORD: &str = r#"// A comment.
(
    name: "Ford \"é\"",
    timeout_secs: 120,
    board: Drawn([
        "HP$..#..$ss",
        "PS.......pp",
        "S.$..#..$.h",
    ]),
    place: [(x: 3, y: 1, letter: '$', amount: 7), (x: 1, y: 1, letter: 'S', health: 5)],
    rules: (starting_resources: 100, collect_ms: 1000),
)"#;
const RANDOM: &str = "(board: Random(width: 14, height: 13, resource_squares: 20, patches: 2))";

fn read_scenario(text: &str) -> Scenario {
    Scenario::read("a.ron", text).unwrap_or_else(|diagnostics| panic!("{diagnostics}"))
}

/// Formats each diagnostic for `text` as its headline and the text that its carets underline.
fn list_diagnostics(text: &str) -> Vec<String> {
    let diagnostics = Scenario::read("a.ron", text).unwrap_err().into_iter().map(|diagnostic| {
        let rendered = diagnostic.to_string();
        let lines: Vec<_> = rendered.lines().collect();
        let caret_line = lines.iter().position(|line| line.contains('^')).unwrap();
        let marked = lines[caret_line - 1]
            .chars()
            .zip(lines[caret_line].chars())
            .filter(|(_, mark)| *mark == '^');
        format!(
            "{} @ {}",
            diagnostic.format_headline(),
            marked.map(|(character, _)| character).collect::<String>()
        )
    });
    diagnostics.collect()
}

#[test]
fn a_drawn_board_contains_its_letters_and_placements() {
    let resolved = ResolvedScenario::new(&read_scenario(FORD), 1);
    assert_eq!(War::max_ticks(&resolved), 1200);
    assert_eq!((resolved.pieces.stocks, resolved.rules.collect_ms), ([100; 2], 1000));
    assert_eq!(resolved.pieces.resources[&Square::new(3, 1)], 7);
    assert_eq!(resolved.pieces.resources[&Square::new(9, 3)], 180);
    assert_eq!(resolved.pieces.count_pieces(HUMANS).unit_count(), 5);
    assert!(
        resolved
            .pieces
            .units
            .values()
            .any(|unit| (unit.square, unit.health) == (Square::new(1, 1), 5))
    );
    assert_eq!(board("HFBPS$# hfbps..").play(0).format_board(), "HFBPS$# hfbps..");
}

#[test]
fn each_diagnostic_has_the_span_of_its_cause() {
    for (from, to, diagnostic) in [
        (
            "PS.......pp",
            "PS......pp",
            "7: row 2 has 10 squares, expected 11 as in row 1 @ PS......pp",
        ),
        ("PS.......pp", "PS..é....pp", "7: unknown letter 'é' at (5, 2) @ é"),
        ("PS.......pp", "PS..H....pp", "7: the humans have a second hall, at (5, 2) @ H"),
        ("120", "0", "4: timeout_secs must be from 1 to 14400, and is 0 @ 0"),
        (
            "collect_ms",
            "colect_ms",
            "11: there is no rule `colect_ms`: did you mean `collect_ms`? @ colect_ms",
        ),
        (
            "collect_ms",
            "starting_resources",
            "11: starting_resources is set twice @ starting_resources",
        ),
        ("collect_ms", "width", "11: width is for generated boards, and this one is drawn @ width"),
        (
            "collect_ms",
            "peon_vs_peon_min",
            "11: peon_vs_peon_min (1000) exceeds peon_vs_peon_max (50) @ peon_vs_peon_min",
        ),
        ("x: 3", "x: 6", "10: there is no square at (6, 1) @ (x: 6, y: 1, letter: '$', amount: 7)"),
        ("'$'", "'F'", "10: (3, 1) already holds '$' @ (x: 3, y: 1, letter: 'F', amount: 7)"),
    ] {
        assert_eq!(list_diagnostics(&FORD.replace(from, to)), [format!("a.ron:{diagnostic}")]);
    }
}

#[test]
fn a_malformed_file_is_rejected_with_its_cause() {
    for (text, expected_error) in [
        ("", "a.ron"),
        ("(name: \"x\")", "`board`"),
        ("(bord: Random())", "did you mean `board`?"),
        ("(board: Randon())", "did you mean `Random`?"),
        ("(board: Drawn([]))", "got 0 by 0"),
        ("(board: Drawn([\"H\"]))", "the orcs have no unit or building"),
        ("(board: Random(width: 11))", "width must be from 12 to 512"),
        ("(board: Random(resource_squares: 999))", "must be at most 341"),
        ("(board: Random(), rules: (sight: 1.5))", "sight: 1.5"),
        (&format!("(board: Drawn([\"Hh{}\"]))", ".".repeat(511)), "got 513 by 1"),
        (&format!("(board: {})", "[".repeat(100_000)), "recursion"),
        (&format!("(board: {})", "(".repeat(100_000)), "recursion"),
        (&" ".repeat(17 << 20), "larger than the limit of 16 MiB"),
    ] {
        assert_contains(&Scenario::read("a.ron", text).unwrap_err().to_string(), expected_error);
    }
}

#[test]
fn all_diagnostics_are_reported_in_one_pass() {
    let text = FORD.replace("120", "-1").replace("S.$", "S?$").replace("collect_ms", "speed");
    assert_eq!(list_diagnostics(&text).len(), 3);
}

#[test]
fn scenarios_round_trip_through_ron() {
    let bundled = bundled::list_scenarios::<War>().into_iter().map(|(_, text)| text);
    for scenario in bundled.chain([FORD, RANDOM]).map(read_scenario) {
        assert_eq!(read_scenario(&scenario.write()), scenario);
        let resolved = ResolvedScenario::new(&scenario, 7);
        assert_eq!(
            ResolvedScenario::new(&read_scenario(&War::write_resolved_scenario(&resolved)), 8)
                .pieces,
            resolved.pieces
        );
    }
}

proptest! {
    #![proptest_config(create_proptest_config(5000))]

    #[test]
    fn a_mutated_file_is_rejected_or_playable(
        text in prop::sample::select(vec![FORD, RANDOM]),
        mutations in prop::collection::vec(
            (any::<prop::sample::Index>(), 0..4_usize, r##"[-0-9]{0,3}|[HhPs$#.é]|[\[\]()"',:\\\n\r ]|/\*|//|r#"|Some\(|#!\[|\PC|9{20}"##),
            1..4,
        ),
    ) {
        let mut text = text.to_owned();
        for (index, length, replacement) in mutations {
            let start = text.floor_char_boundary(index.index(text.len()));
            text.replace_range(start..text.floor_char_boundary(start + length), &replacement);
        }
        match Scenario::read("a.ron", &text) {
            Ok(scenario) => {
                assert_eq!(read_scenario(&scenario.write()), scenario);
                let mut builder = board("Hh");
                builder.scenario = scenario;
                builder.play(2).assert_no_faults();
            }
            Err(diagnostics) => assert_contains(&diagnostics.to_string(), "a.ron:"),
        }
    }
}
