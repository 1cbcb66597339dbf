//! Random commands and corrupted files. `PROPTEST_CASES` scales these.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use wozcraft::adventure::draft::Draft;
use wozcraft::adventure::{Adventure, Game, MemorySaveStore, Parsing, Source, bundled, check, map};

use crate::formats::DIALECTS;
use crate::support::{build_proptest_config, build_yard, load_world, start_game};

const WORDS: &str = "go goto take get drop look inv examine map undo save restore and then the \
    north east south west down axe ham lantern pie barn farm rope well tie square tkae n x , : \
    gate key open all but it again g pick up İ ß \u{1b} \u{4} \u{3000}";

fn generate_line() -> impl Strategy<Value = String> {
    let known = select(WORDS.split(' ').collect::<Vec<_>>()).prop_map(String::from);
    let word = prop_oneof![9 => known, 1 => ".{0,6}"];
    vec(word, 0..7).prop_map(|words| words.join(" "))
}

/// A valid adventure, with byte ranges deleted, repeated or overwritten.
fn generate_corrupted_sources() -> impl Strategy<Value = Vec<Source>> {
    let mut samples = DIALECTS.map(|text| vec![Source::new("a.json", text)]).to_vec();
    samples.push(build_yard(&["open / gate, key / key, health / vault, plank / It swings."]));
    samples.extend(bundled::ADVENTURES.iter().map(bundled::BundledAdventure::sources));
    let patch = prop_oneof![r#"[0-9a-c]"#, r#"[\]\[{}<>",:;=\\/*é-]{0,2}"#, ".{0,3}"];
    let edit = (any::<Index>(), any::<Index>(), 0..3_usize, proptest::option::weighted(0.8, patch));
    (select(samples), vec(edit, 1..4)).prop_map(|(mut sources, edits)| {
        for (file, offset, length, patch) in edits {
            let text = &mut file.get_mut(&mut sources).text;
            let start = text.floor_char_boundary(offset.index(text.len()));
            let segment = start..text.ceil_char_boundary(start + length);
            let patch = patch.unwrap_or_else(|| text[segment.clone()].repeat(3));
            text.replace_range(segment, &patch);
        }
        sources
    })
}

fn has_no_control_characters(text: &str) -> bool {
    !text.contains(|c: char| c.is_control() && c != '\n' && c != '\t')
}

proptest! {
    #![proptest_config(build_proptest_config())]

    #[test]
    fn random_commands_leave_a_game_that_a_save_restores(
        adventure in select(vec!["lost-peon", "silent-tower"]),
        lines in vec((select(vec!["Ann", "Bob"]), generate_line()), 0..60),
    ) {
        let mut game = start_game(&crate::support::get_bundled_sources(adventure));
        for (name, line) in &lines {
            let reply = game.execute_line(name, line);
            prop_assert!(!reply.text.is_empty() && has_no_control_characters(&reply.text));
            prop_assert!(line.is_char_boundary(game.complete_line(name, line).0));
        }
        game.execute_line("Ann", "save last");
        let saved = game.state().clone();
        game.execute_line("Ann", "undo then restore last");
        prop_assert_eq!(game.state(), &saved);
    }

    #[test]
    fn a_corrupted_file_loads_or_reports_an_error(sources in generate_corrupted_sources(), lines in vec(generate_line(), 0..10)) {
        let diagnostics = check(&sources);
        for diagnostic in &diagnostics {
            prop_assert!(sources.iter().any(|source| source.name == diagnostic.file));
            prop_assert!(has_no_control_characters(&diagnostic.to_string()));
        }
        let Ok(adventure) = Adventure::load(&sources) else {
            prop_assert!(diagnostics.iter().any(|it| it.is_error() && it.line.is_some()));
            return Ok(());
        };
        prop_assert!(has_no_control_characters(&map::render_dot(&adventure.world)));
        let mut game = Game::new(adventure.world, Parsing::Lenient, MemorySaveStore::default());
        for line in lines {
            prop_assert!(has_no_control_characters(&game.execute_line("Ann", &line).text));
        }
        if let Ok(draft) = Draft::open(&sources[0]) {
            let saved = draft.to_source("b.json");
            prop_assert_eq!(Draft::open(&saved).unwrap(), draft);
            prop_assert!(load_world(&[saved]).rooms().count() == game.world().rooms().count());
        }
    }
}
