//! Editing a JSON adventure.

use wozcraft::adventure::Source;
use wozcraft::adventure::draft::{Draft, Exit, InitialLocation};

use crate::formats::{DIALECT_SCRIPT, DIALECTS};
use crate::support::{get_bundled_sources, load_world, run_script, start_game};

/// A key, a locked room and a treasure, made as an editor would.
pub fn build_small_draft() -> Draft {
    let mut draft = Draft::default();
    let (vault, key) = (draft.add_room(), draft.add_item(draft.start));
    draft.items[0].name = "Key \"é\"".into();
    draft.items[0].points = 5;
    draft.rooms[0].exits.push(Exit { direction: "in".into(), room: vault, to_unlock: vec![key] });
    draft.rooms[1].to_drop.push(key);
    draft
}

#[test]
fn a_draft_passes_check_plays_and_loads_back_equal() {
    let draft = build_small_draft();
    assert_eq!(draft.check("a.json"), []);
    assert_eq!(Draft::open(&draft.to_source("a.json")).unwrap(), draft);
    let script = "take key \"é\" then in then drop key \"é\" => You have won!";
    run_script(&mut start_game(&[draft.to_source("a.json")]), script);
}

#[test]
fn every_dialect_is_saved_as_the_same_game() {
    for text in DIALECTS {
        let draft = Draft::open(&Source::new("a.json", text)).unwrap();
        run_script(&mut start_game(&[draft.to_source("b.json")]), DIALECT_SCRIPT);
    }
    let original = get_bundled_sources("lost-peon");
    let saved = Draft::open(&original[0]).unwrap().to_source("b.json");
    assert_eq!(
        load_world(&[saved]).compute_fingerprint(),
        load_world(&original).compute_fingerprint()
    );
}

#[test]
fn removing_a_room_or_item_removes_its_references() {
    let mut draft = build_small_draft();
    draft.set_initial_location(0, InitialLocation::Carried);
    assert_eq!(
        (draft.get_initial_location(0), draft.item_locs.len()),
        (InitialLocation::Carried, 0)
    );
    draft.remove_item(0);
    draft.remove_room(1);
    assert_eq!(draft, Draft::default());
}

#[test]
fn opening_keeps_a_dangling_id_and_rejects_a_value_that_would_be_lost() {
    let open = |from, to| Draft::open(&Source::new("a.json", &DIALECTS[1].replace(from, to)));
    let dangling = open(r#""room_id": "y""#, r#""room_id": "nowhere""#).unwrap();
    assert!(dangling.check("a.json").iter().any(|it| it.message == "there is no room `2`"));
    assert!(open(r#""points": 5"#, r#""points": "five""#).is_err());
}
