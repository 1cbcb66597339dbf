//! Replay files.

use std::io::{Read, Write};

use bevy_tasks::block_on;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde_json::Value;
use wozcraft::common::Diagnostics;
use wozcraft::games::war::{HUMANS, War};
use wozcraft::render::TextPresentation;
use wozcraft::replay::{self, Recordable, Recording, Replay};
use wozcraft::team::TeamDirectory;

use crate::support::{TestMatch, assert_contains, board, melee, wrap_brain_body};

/// The signature and the version.
const PREFIX_BYTES: usize = 18;

pub fn open<G: Recordable>(bytes: &[u8]) -> Result<Recording<G>, Diagnostics> {
    Replay::decode("a.wozreplay", bytes)?.into_recording()
}

pub fn round_trip(recording: &Recording<War>, sources: bool) -> Recording<War> {
    open(&replay::encode_replay(recording, sources)).unwrap()
}

fn get_open_error(bytes: &[u8]) -> String {
    open::<War>(bytes).err().unwrap().to_string()
}

pub fn gunzip(compressed: &[u8]) -> Vec<u8> {
    let mut body = Vec::new();
    GzDecoder::new(compressed).read_to_end(&mut body).unwrap();
    body
}

pub fn gzip(body: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(body).unwrap();
    encoder.finish().unwrap()
}

/// The file with its header or its events changed, and a valid checksum.
pub fn modify(bytes: &[u8], change: impl FnOnce(&mut Value, &mut Vec<u8>)) -> Vec<u8> {
    let mut line = gunzip(&bytes[PREFIX_BYTES..]);
    let mut events = line.split_off(line.iter().position(|&byte| byte == b'\n').unwrap() + 1);
    let mut header = serde_json::from_slice(&line).unwrap();
    change(&mut header, &mut events);
    [&bytes[..PREFIX_BYTES], &gzip(&[format!("{header}\n").into_bytes(), events].concat())].concat()
}

fn create_sample() -> Vec<u8> {
    replay::encode_replay(&melee().rule("timeout_secs", 12).finish().recording, true)
}

#[test]
fn a_replay_round_trips_and_verifies() {
    let played = melee().finish();
    let opened = round_trip(&played.recording, true);
    assert_eq!(opened.summary, played.recording.summary);
    assert_eq!(opened.last_board(), played.recording.last_board());
    assert_eq!(opened.setup.teams, played.recording.setup.teams);
    assert_eq!(
        replay::encode_replay(&opened, true),
        replay::encode_replay(&played.recording, true)
    );
    assert_eq!(block_on(replay::verify(&opened)), Ok(()));
}

#[test]
fn a_replay_holds_no_home_path_and_sources_only_if_asked() {
    let files = [
        ("player.lua", wrap_brain_body("require('plan')")),
        ("plan.lua", "-- secret plan".into()),
        ("peon.lua", wrap_brain_body("error('oh') -- secret comment")),
        ("soldier.lua", wrap_brain_body("print('secret word')")),
        ("notes.lua", "-- unused".into()),
    ];
    let directory = TeamDirectory::from_memory(
        "/home/ada/mine",
        files.map(|(name, text)| (name.into(), text.into())),
    );
    let mut setup = board("PSh").rule("timeout_secs", 2).setup();
    setup.teams[HUMANS].brains = directory.load_team::<War>().unwrap().brains;
    let mut edited = setup.teams.clone();
    edited[HUMANS].brains[2].main.text = wrap_brain_body("-- secret edit").into();
    let recording = TestMatch::play_to_end(setup.branch(5, &edited)).recording;
    for sources in [true, false] {
        let body = String::from_utf8_lossy(&gunzip(
            &replay::encode_replay(&recording, sources)[PREFIX_BYTES..],
        ))
        .into_owned();
        assert!(
            body.contains("mine/peon.lua") && !body.contains("ada") && !body.contains("unused")
        );
        for secret in ["secret plan", "secret comment", "secret word", "secret edit", "function"] {
            assert_eq!(body.contains(secret), sources, "{secret}");
        }
    }
}

#[test]
fn without_sources_it_can_only_be_watched() {
    let recording = melee().finish().recording;
    let (opened, reason) = (round_trip(&recording, false), "saved without the brains' sources");
    assert_eq!(opened.last_board(), recording.last_board());
    assert_contains(&opened.describe_watch_only_reason().unwrap(), reason);
    assert_contains(&block_on(replay::verify(&opened)).unwrap_err().to_string(), reason);
}

#[test]
fn verification_names_the_modified_part() {
    for (pointer, value, expected) in [
        ("/seed", Value::from(2), "the events of tick 0"),
        ("/summary/hashes/1", 0.into(), "ticks 100 to 119"),
        ("/summary/outcome/reason", "forfeit".into(), "the result"),
        ("/ticks", 110.into(), "the result"),
        ("/teams/0/brains/0/main/text", "(".into(), "does not load"),
    ] {
        let bytes =
            modify(&create_sample(), |header, _| *header.pointer_mut(pointer).unwrap() = value);
        assert_contains(
            &block_on(replay::verify(&open::<War>(&bytes).unwrap())).unwrap_err().to_string(),
            expected,
        );
    }
}

#[test]
fn a_file_truncated_at_any_length_is_rejected() {
    let bytes = create_sample();
    for length in (0..40).chain((40..bytes.len()).step_by(97)).chain([bytes.len() - 1]) {
        assert_contains(&get_open_error(&bytes[..length]), "a.wozreplay: is truncated");
    }
}

#[test]
fn a_corrupt_foreign_or_newer_file_is_rejected_with_the_reason() {
    let get_error_after_flip = |index: usize| {
        let mut bytes = create_sample();
        bytes[index] ^= 2;
        get_open_error(&bytes)
    };
    assert_contains(&get_error_after_flip(0), "is not a WozCraft replay");
    assert_contains(
        &get_error_after_flip(PREFIX_BYTES - 2),
        "has replay format 3, and this program reads up to 2",
    );
    assert_contains(&get_error_after_flip(create_sample().len() - 6), "is corrupt");
    assert_contains(
        &get_open_error(&modify(&create_sample(), |_, events| events.truncate(9))),
        "events of tick 0 cannot be read",
    );
    assert_contains(
        &get_open_error(&modify(&create_sample(), |header, _| header["game"] = "go".into())),
        "\"go\"",
    );
}

#[test]
fn a_file_that_decompresses_past_the_limit_is_rejected() {
    let bytes =
        [&create_sample()[..PREFIX_BYTES], &gzip(&vec![0; replay::MAX_FILE_BYTES + 1])].concat();
    assert_contains(&get_open_error(&bytes), "larger than the limit of 256 MiB");
}

#[test]
fn a_file_of_format_1_can_still_be_watched() {
    let recording = open::<War>(include_bytes!("format-1.wozreplay")).unwrap();
    assert_eq!(recording.tick_count(), 300);
    assert_eq!(
        War::format_board(&recording.resolved, recording.last_board()).replace('\n', " "),
        "HPPP.#.sspp SP......psp PPS.s#pspss S..SSPs.s.p"
    );
    assert_eq!(recording.last_board().pieces.stocks, [30, 85]);
}
