//! Links to a match.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde_json::Value;
use wozcraft::common::Diagnostics;
use wozcraft::games::war::War;
use wozcraft::replay::link::{self, Link};
use wozcraft::session::Setup;

use crate::replays::{gunzip, gzip};
use crate::support::{TestMatch, assert_contains, melee};

pub fn open(text: &str) -> Result<Setup<War>, Diagnostics> {
    Link::decode(text)?.into_setup()
}

fn get_open_error(text: &str) -> String {
    open(text).err().unwrap().to_string()
}

pub fn create_sample() -> String {
    let setup = melee().setup().branch(9, &melee().human("peon", "").teams());
    link::encode_link("", &setup).unwrap()
}

fn encode_link(json: &[u8]) -> String {
    format!("#match={}", URL_SAFE_NO_PAD.encode(gzip(json)))
}

pub fn modify(text: &str, change: impl FnOnce(&mut Value)) -> String {
    let fragment = URL_SAFE_NO_PAD.decode(text.strip_prefix("#match=").unwrap()).unwrap();
    let mut json = serde_json::from_slice(&gunzip(&fragment)).unwrap();
    change(&mut json);
    encode_link(json.to_string().as_bytes())
}

#[test]
fn a_link_with_line_breaks_plays_the_same_match() {
    let setup = melee().seed(u64::MAX).setup().branch(9, &melee().human("peon", "").teams());
    let text = link::encode_link("https://example.org/play/#old", &setup).unwrap();
    let fragment = text.strip_prefix("https://example.org/play/#match=").unwrap();
    assert!(fragment.chars().all(|it| it.is_ascii_alphanumeric() || "-_".contains(it)));
    let wrapped = format!(" {}\r\n {}\n", &text[..72], &text[72..]);
    let hash = |setup| TestMatch::play_to_end(setup).match_loop.hash();
    assert_eq!(hash(open(&wrapped).unwrap()), hash(setup));
}

#[test]
fn a_link_holds_no_home_path() {
    let mut setup = melee().setup();
    setup.teams[0].brains[0].main.file = r"C:\Users\ada\mine\player.lua".into();
    let opened = open(&link::encode_link("", &setup).unwrap()).unwrap();
    assert_eq!(opened.teams[0].brains[0].main.file, "mine/player.lua");
}

#[test]
fn an_invalid_link_is_rejected_with_the_reason() {
    let text = create_sample();
    for length in (7..text.len()).step_by(53).chain([text.len() - 1]) {
        assert_contains(&get_open_error(&text[..length]), "is truncated or corrupt");
    }
    assert_contains(&get_open_error("https://example.org/"), "has no #match=");
    assert_contains(&get_open_error(&encode_link(b"[]")), "holds no match");
    assert_contains(
        &get_open_error(&modify(&text, |json| json["history"]["edits"][0]["role"] = 3.into())),
        "holds no match",
    );
}

#[test]
fn a_link_past_a_limit_is_rejected() {
    assert_contains(
        &get_open_error(&format!("#match={}", "A".repeat(link::MAX_FRAGMENT_BYTES + 1))),
        "512 KiB",
    );
    assert_contains(&get_open_error(&encode_link(&vec![b' '; 33 << 20])), "32 MiB");
    let many_edits = modify(&create_sample(), |json| {
        json["history"]["edits"] = vec![json["history"]["edits"][0].clone(); 1001].into();
    });
    assert_contains(&get_open_error(&many_edits), "holds no match");

    let noise = (0..60_000_u64)
        .map(|index| format!("{:x}", xxhash_rust::xxh3::xxh3_64(&index.to_le_bytes())));
    let setup = melee().human("peon", &format!("--{}", noise.collect::<String>())).setup();
    assert_contains(
        &link::encode_link("", &setup).unwrap_err().to_string(),
        "share a replay file instead",
    );
}
