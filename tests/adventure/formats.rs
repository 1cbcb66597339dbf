//! Each dialect loads, and each error is reported with its file, line and cause.

use wozcraft::adventure::{Adventure, MAX_FILE_BYTES, Source};

use crate::support::{build_yard, get_bundled_sources, load_world, run_script, start_game};

pub const DIALECTS: [&str; 4] = [
    r#"{"start": 7, "starting_inventory": [2], "item_locs": [{"item_id": 1, "room_id": 7}],
        "items": [{"id": 1, "name": "cup", "desc": "Tin", "points": 5.0}, {"id": 2, "name": "hat"}],
        "rooms": [{"id": 7, "descs": [{"itemids": [], "desc": "Hall"}], "mood": [[{}]],
                   "exits": [{"direction": "out", "room": 3, "to_unlock": [2]}]},
                  {"id": 3, "descs": [{"desc": "Yard"}], "points": 1, "to_drop": [1]}]}"#,
    r#"{"start_room": "h", "start_inv": ["hat"], "start_locations": [{"item": "cup", "room": "h"}],
        "items": [{"id": "cup", "description": "Tin", "points": 5}, {"id": "hat"}],
        "rooms": [{"id": "h", "descriptions": [{"requires": [], "text": "Hall
	with a raw newline and a tab"}], "exits": [{"direction": "out", "room_id": "y", "keys": ["hat"]}]},
                  {"id": "y", "descriptions": [{"text": "Yard"}], "points": 1, "treasure": ["cup"]}]}"#,
    r#"{"start_room": "h", "start_inv": ["hat"], "start_locations": [{"item": "Cup", "room": "H"}],
        "items": [{"id": "cup", "description": "Tin", "points": 5}, {"id": "hat"}],
        "rooms": [{"id": "h", "description": "Hall", "exits": [{"direction": "out", "room_id": "y"}]},
                  {"id": "y", "description": "Yard", "points": 1, "treasure": ["cup"]}]}"#,
    r#"{"start_room": "h", "start_items": ["hat"],
        "items": [{"id": "cup", "description": "Tin", "points": 5}, {"id": "hat"}],
        "rooms": [{"id": "h", "description": "Hall", "items": ["cup"],
                   "exits": [{"direction": "out", "room": "y"}]},
                  {"id": "y", "description": "Yard", "points": 1, "treasure": ["cup"]}]}"#,
];

pub const DIALECT_SCRIPT: &str = "look => Hall
    inv => hat
    take cup then examine cup => Tin
    out => Yard
    drop cup then score => 6 of 6";

#[test]
fn each_json_dialect_plays_the_same_game() {
    for text in DIALECTS {
        let sources = [Source::new("a.json", text)];
        assert_eq!(Adventure::load(&sources).unwrap().diagnostics, []);
        run_script(&mut start_game(&sources), DIALECT_SCRIPT);
    }
}

#[test]
fn the_latest_cornell_dialect_plays_without_its_items() {
    let text = r#"{"start room": "h", "items": {"any": "shape"}, "rooms": [
        {"id": "h", "description": "Hall", "items": [{}], "exits": [{"name": "to the yard", "room id": "y"}]},
        {"id": "y", "description": "Yard", "exits": []}]}"#;
    let sources = [Source::new("a.json", text)];
    assert_eq!(
        list_diagnostics(&sources),
        ["a.json:1: items are ignored: files with `start room` have no item schema"]
    );
    run_script(&mut start_game(&sources), "go to the yard => Yard");
}

#[test]
fn older_stag_files_have_json_actions_and_an_unplaced_location() {
    let entities = r#"strict digraph "old" { # a comment
        rankdir = LR; node [shape = box]
        subgraph locations {
            subgraph c1 { Hut [shape=none, description="A \"small\" " + "hut"]
                          subgraph furniture { "old bell":n [description=<<b>Big</b>>] } }
            subgraph c2 { unplaced subgraph characters { monk [description=Bald] } }
            subgraph c3 { café [description=Warm] }
        }
        subgraph paths { hut -> {café} [color=red] } }"#;
    let actions = r#"{"actions": [{"triggers": ["ring"], "subjects": ["Old Bell"],
        "consumed": [], "produced": ["monk"], "narration": "Dong."}]}"#;
    run_script(
        &mut start_game(&[Source::new("a.json", actions), Source::new("e.dot", entities)]),
        "look => Hut: A \"small\" hut\nring the old bell then look => monk: Bald\ngoto CAFÉ => Warm",
    );
}

fn list_diagnostics(sources: &[Source]) -> Vec<String> {
    let diagnostics = Adventure::load(sources).map_or_else(|all| all.0, |it| it.diagnostics);
    diagnostics.iter().map(|diagnostic| diagnostic.format_headline()).collect()
}

#[test]
fn recoverable_errors_are_reported_and_loading_continues() {
    let text = r#"{"start_room": "hall", "rooms": [
        {"id": "hall", "description": "Hall", "points": "ten", "items": ["ghost"], "exits": [
            {"direction": "up", "room_id": "atic"},
            {"direction": "down"},
            {"direction": "east", "room_id": "attic"}]},
        {"id": "attic", "description": "Attic", "points": 1, "exits": {}},
        {"id": "attic"}]}"#;
    let sources = [Source::new("a.json", text)];
    assert_eq!(
        list_diagnostics(&sources),
        [
            "a.json:2: expected an integer between -2147483648 and 2147483647",
            "a.json:2: there is no item `ghost`",
            "a.json:3: there is no room `atic`",
            "a.json:4: `room` or `room_id` or `room id` is missing",
            "a.json:6: expected a list, in [ ]",
            "a.json:7: an earlier room has the id `attic`",
        ]
    );
    let hint = Adventure::load(&sources).unwrap().diagnostics[2].hint.clone();
    assert_eq!(hint.as_deref(), Some("did you mean `attic`?"));
    run_script(&mut start_game(&sources), "take ghost => Taken\nup => !Attic\neast => Attic");
}

#[test]
fn fatal_errors_report_the_file_and_line() {
    let deep = format!("digraph {}", "{".repeat(100_000));
    let deep_json = format!("{{\"rooms\": {}", "[".repeat(100_000));
    let nodes: String = (0..5000).map(|index| format!("a{index} ")).collect();
    let many = format!("digraph {{ {{{nodes}}} -> {{{nodes}}} }}");
    for (name, text, diagnostic) in [
        ("a.json", "", "a.json:1: this is not valid JSON: EOF while parsing a value"),
        ("a.json", "{\n\"rooms\": [1,\n]}", "a.json:3: this is not valid JSON: a comma must not"),
        ("a.json", "[]", "a.json:1: expected an object"),
        ("a.json", "{\"rooms\": [],\n\"start\": 4}", "a.json:2: there is no room `4`"),
        ("a.json", &deep_json, "a.json:1: this is not valid JSON: EOF while parsing a list"),
        ("a.json", &" ".repeat(MAX_FILE_BYTES + 1), "a.json: is larger than the limit of 8 MiB"),
        ("a.dot", "digraph {\n a [b]\n}", "a.dot:2: this is not valid DOT: expected `=`"),
        (
            "a.dot",
            "digraph {\n a [b=\"c]\n}",
            "a.dot:2: this is not valid DOT: unterminated string",
        ),
        ("a.dot", "digraph {}", "a.dot:1: there are no locations"),
        ("a.dot", &deep, "a.dot:1: this is not valid DOT: subgraphs nest deeper than the limit"),
        ("a.dot", &many, "a.dot:1: this is not valid DOT: the edges expand to too many paths"),
        ("a.xml", "<actions/>", "a.xml: an adventure is one JSON file, or"),
    ] {
        let error = Adventure::load(&[Source::new(name, text)]).unwrap_err().0[0].format_headline();
        assert!(error.starts_with(diagnostic), "{error}");
    }
}

#[test]
fn errors_in_both_stag_files_are_reported_together() {
    let sources = [Source::new("a.dot", "graph"), Source::new("a.xml", "<actions>\n<a></b>")];
    assert_eq!(
        list_diagnostics(&sources),
        [
            "a.dot:1: this is not valid DOT: expected `{`, but the file ends",
            "a.xml:2: this is not valid XML: expected 'a' tag, not 'b'",
        ]
    );
}

#[test]
fn undefined_stag_entities_give_warnings() {
    let sources = build_yard(&[
        "rub / gold, lamp / / / Puff.",
        "pat / goat / / genie / Baa.",
        "hum / / / / Hm.",
    ]);
    assert_eq!(
        list_diagnostics(&sources),
        [
            "yard.xml:2: there is no entity `lamp`",
            "yard.xml:3: there is no entity `genie`",
            "yard.xml:4: this action has no subject, and is ignored",
        ]
    );
    run_script(&mut start_game(&sources), "rub gold => not at hand\npat goat => Baa.");
}

#[test]
fn quoted_points_count_and_a_nameless_item_is_reported() {
    let text = DIALECTS[0].replace("5.0", "\"5\"").replace(r#", "name": "hat""#, "");
    let sources = [Source::new("a.json", &text)];
    assert_eq!(
        list_diagnostics(&sources),
        ["a.json:2: points must be a number, without quotes", "a.json:2: `name` is missing"]
    );
    assert_eq!(load_world(&sources).winning_score, 6);
}

#[test]
fn diagnostics_beyond_the_limit_are_only_counted() {
    let text = format!(r#"{{"start": 0, "rooms": [{{"id": 0}}{}]}}"#, ",1".repeat(5000));
    let diagnostics = list_diagnostics(&[Source::new("a.json", &text)]);
    assert_eq!(
        (diagnostics.len(), diagnostics[200].as_str()),
        (201, "a.json: has 4800 more diagnostics not shown")
    );
}

#[test]
fn line_endings_do_not_change_an_adventure() {
    for sources in [get_bundled_sources("silent-tower"), vec![Source::new("a.json", DIALECTS[1])]] {
        let windows =
            sources.iter().map(|it| Source::new(&it.name, &it.text.replace('\n', "\r\n")));
        assert_eq!(
            load_world(&windows.collect::<Vec<_>>()).compute_fingerprint(),
            load_world(&sources).compute_fingerprint()
        );
    }
}
