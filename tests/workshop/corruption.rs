//! Fuzz tests: any replay or link is either rejected or displayed without a panic.

use std::io::{Read, Write};
use std::sync::LazyLock;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use bevy_tasks::block_on;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};
use wozcraft::engine::{ObjectId, Side};
use wozcraft::games::kanonball::Kanonball;
use wozcraft::games::war::{Action, Message, PLAYER, PlayerCommand, UnitKind, War};
use wozcraft::render::{Presentation, Scene, View, rasterise};
use wozcraft::replay::{self, Recording};
use wozcraft::scenario::ScenarioFormat;
use wozcraft::session::{Match, Setup};
use wozcraft::team::{bundled, validation};

use crate::links;
use crate::replays::{modify, open};
use crate::support::{TestMatch, assert_contains, create_proptest_config, melee};

static WAR: LazyLock<Vec<u8>> = LazyLock::new(|| {
    replay::encode_replay(&melee().rule("timeout_secs", 3).finish().recording, true)
});

static WAR_WITH_INPUTS: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut setup = melee().rule("timeout_secs", 1).setup();
    let order = Message::from_json(&json!({"kind": "go", "path": [[1.5], true]})).unwrap();
    let (orders, trainings) = ([(6, order)].into(), vec![UnitKind::Peon]);
    let command = PlayerCommand { orders, trainings, has_faulted: false };
    let get_agent = |id| ObjectId { side: Side::First, id };
    setup.history.inputs.insert(0, get_agent(PLAYER), command.into());
    (4..9)
        .for_each(|id| setup.history.inputs.insert(0, get_agent(id), Action::WAIT_ONE_TICK.into()));
    replay::encode_replay(&TestMatch::play_to_end(setup).recording, true)
});

static KANONBALL: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut scenario = validation::load_default_scenario::<Kanonball>();
    Kanonball::set_rule(&mut scenario, Kanonball::LENGTH_RULE, 12).unwrap();
    let team = bundled::list_teams::<Kanonball>()[0].directory.load_team::<Kanonball>().unwrap();
    let setup = Setup::<Kanonball>::new(scenario, 1, [team.clone(), team]);
    replay::encode_replay(&block_on(Recording::play(setup)).unwrap().0, true)
});

/// Does everything that the window and the command line do with a file.
fn open_and_display<G: Presentation>(bytes: &[u8]) {
    let recording = match open::<G>(bytes) {
        Ok(recording) => recording,
        Err(diagnostics) => return assert!(diagnostics.to_string().contains("a.wozreplay")),
    };
    let (resolved, mut cursor) = (&recording.resolved, recording.initial_cursor());
    for tick in 0..recording.tick_count() {
        recording.seek(&mut cursor, tick + 1);
        let (board, mut scene) = (&cursor.board, Scene::default());
        let view = View { viewer: Some(Side::First), ..View::new_unclipped(tick, 0.5) };
        G::draw_board(resolved, board, &view, &mut scene);
        rasterise(&scene.quads, [[0.0; 2], G::board_size(resolved)], [4, 4]);
        for (subject, _) in G::locate_objects(resolved, board, &view) {
            G::describe_object(resolved, board, subject, &view);
            G::list_action_options(resolved, board, subject);
        }
        _ = Side::BOTH.map(|side| G::list_indicators(resolved, board, side));
        G::format_board(resolved, board);
        recording.find_next_fault(tick);
        recording.find_next_event(0, tick);
    }
    recording.describe_outcome();
    for group in recording.summary.faults.iter().flatten() {
        let agent = G::format_agent_name(group.agent, group.role);
        let text = group.to_diagnostic(&agent).to_string();
        assert_contains(&text, &format!("{agent} at tick {}", group.tick));
        assert!(!text.contains('\u{1b}'), "{text:?}");
    }
    _ = block_on(replay::verify(&recording));
}

type Mutations = Vec<(Index, usize, Vec<u8>)>;

fn generate_mutations() -> impl Strategy<Value = Mutations> {
    let replacement = prop_oneof![
        6 => prop::collection::vec(0..20_u8, 1),
        1 => prop::collection::vec(any::<u8>(), 0..3),
        1 => Just(vec![255, 255, 3]),
        1 => Just(vec![255, 255, 255, 255, 15]),
    ];
    prop::collection::vec(
        (any::<Index>(), prop_oneof![8 => Just(1), 1 => 0..4_usize], replacement),
        1..3,
    )
}

fn mutate(bytes: &mut Vec<u8>, mutations: Mutations) {
    for (position, length, replacement) in mutations {
        let start = position.index(bytes.len());
        bytes.splice(start..bytes.len().min(start + length), replacement);
    }
}

fn values() -> impl Strategy<Value = Value> {
    let numbers = [0, 1, 2, 3, 9, 999, u32::MAX.into(), u64::MAX].map(Value::from);
    let others = [json!(null), json!([]), json!(""), json!("second"), json!("é\n\0\u{1b}")];
    prop::sample::select([&numbers[..], &others].concat())
}

/// Replaces the node at `path` with `value`, or the first leaf on that path.
fn replace(json: &mut Value, path: &[Index], value: Value) {
    let mut inner: Vec<_> = match json {
        Value::Array(items) if !items.is_empty() && !path.is_empty() => items.iter_mut().collect(),
        Value::Object(fields) if !fields.is_empty() && !path.is_empty() => {
            fields.values_mut().collect()
        }
        _ => return *json = value,
    };
    replace(inner.swap_remove(path[0].index(inner.len())), &path[1..], value);
}

fn paths() -> impl Strategy<Value = Vec<Index>> {
    prop::collection::vec(any::<Index>(), 2..14)
}

proptest! {
    #![proptest_config(create_proptest_config(1000))]

    #[test]
    fn a_mutated_file_causes_no_panic(mutations in generate_mutations()) {
        let mut bytes = WAR.clone();
        mutate(&mut bytes, mutations);
        open_and_display::<War>(&bytes);
    }

    /// Almost no mutated file passes gzip's checksum, so this mutates the decompressed payload.
    #[test]
    fn a_mutated_payload_causes_no_panic(mutations in generate_mutations()) {
        let (prefix, compressed) = WAR.split_at(replay::SIGNATURE.len() + 2);
        let mut payload = Vec::new();
        GzDecoder::new(compressed).read_to_end(&mut payload).unwrap();
        mutate(&mut payload, mutations);
        let mut encoder = GzEncoder::new(prefix.to_vec(), flate2::Compression::fast());
        encoder.write_all(&payload).unwrap();
        open_and_display::<War>(&encoder.finish().unwrap());
    }

    #[test]
    fn mutated_events_cause_no_panic(mutations in generate_mutations()) {
        open_and_display::<War>(&modify(&WAR, |_, events| mutate(events, mutations.clone())));
        open_and_display::<Kanonball>(&modify(&KANONBALL, |_, events| mutate(events, mutations)));
    }

    #[test]
    fn a_mutated_header_causes_no_panic(part in "|/summary|/summary/faults|/teams", path in paths(), value in values()) {
        open_and_display::<War>(&modify(&WAR, |header, _| replace(header.pointer_mut(&part).unwrap(), &path, value)));
    }

    #[test]
    fn mutated_inputs_cause_no_panic(mutations in generate_mutations()) {
        open_and_display::<War>(&modify(&WAR_WITH_INPUTS, |header, _| {
            let inputs = &mut header["history"]["inputs"];
            let mut bytes = STANDARD_NO_PAD.decode(inputs.as_str().unwrap()).unwrap();
            mutate(&mut bytes, mutations);
            *inputs = STANDARD_NO_PAD.encode(bytes).into();
        }));
    }

    #[test]
    fn a_mutated_link_causes_no_panic(mutations in generate_mutations(), path in paths(), value in values()) {
        static SAMPLE: LazyLock<String> = LazyLock::new(links::create_sample);
        let mut bytes = SAMPLE.clone().into_bytes();
        mutate(&mut bytes, mutations);
        let modified = links::modify(&SAMPLE, |json| replace(json, &path, value));
        for text in [String::from_utf8_lossy(&bytes).into_owned(), modified] {
            match links::open(&text).and_then(|setup| Match::new(&setup)) {
                Ok(mut playing) => (0..12).for_each(|_| block_on(playing.tick())),
                Err(diagnostics) => assert!(diagnostics.to_string().starts_with("error")),
            }
        }
    }
}
