//! Version 1 of the save format, and of the adventure content that its fingerprint hashes.
//!
//! A save is JSON, which stores the names of fields and variants. The fingerprint hashes postcard
//! data, which stores their order and types. Changing either invalidates every existing save.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::{MoveLog, RestoreError};
use crate::adventure::rules::Move;
use crate::adventure::state::{Location, PlayerId};
use crate::adventure::world::{
    Action, ActionId, Description, Entities, Exit, Format, Label, Room, RoomId, Thing, ThingId,
    ThingKind, World,
};

pub const VERSION: u32 = 1;

/// The field that every version of the format has.
#[derive(Deserialize)]
struct Header {
    wozcraft_adventure_save: u32,
}

#[derive(Serialize, Deserialize)]
struct SaveV1 {
    wozcraft_adventure_save: u32,
    /// The fingerprint, as 16 hexadecimal digits.
    adventure: String,
    players: Vec<String>,
    /// Each move, after the index of its player.
    moves: Vec<(usize, MoveV1)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    undo_groups: Vec<[usize; 2]>,
}

/// Each variant holds an index into a list of [`WorldV1`].
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum MoveV1 {
    Go(usize),
    Take(usize),
    Drop(usize),
    Perform(usize),
}

#[derive(Serialize)]
struct WorldV1<'w> {
    format: FormatV1,
    start: usize,
    win_text: &'w str,
    winning_score: i64,
    rooms: Vec<RoomV1<'w>>,
    things: Vec<ThingV1<'w>>,
    actions: Vec<ActionV1<'w>>,
}

#[derive(Serialize)]
enum FormatV1 {
    Json,
    Stag,
}

#[derive(Serialize)]
struct RoomV1<'w> {
    id: LabelV1<'w>,
    name: &'w str,
    descriptions: Vec<DescriptionV1<'w>>,
    points: i64,
    exits: Vec<ExitV1<'w>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum LabelV1<'w> {
    Number(i64),
    Text(&'w str),
}

#[derive(Serialize)]
struct DescriptionV1<'w> {
    text: &'w str,
    available: Vec<usize>,
    in_room: Vec<usize>,
    carried: Vec<usize>,
}

#[derive(Serialize)]
struct ExitV1<'w> {
    name: &'w str,
    to: usize,
    keys: Vec<usize>,
}

#[derive(Serialize)]
struct ThingV1<'w> {
    name: &'w str,
    description: &'w str,
    kind: ThingKindV1,
    points: i64,
    treasure_rooms: Vec<usize>,
    initial_location: LocationV1,
}

#[derive(Serialize)]
enum ThingKindV1 {
    Artefact,
    Furniture,
    Character,
}

#[derive(Serialize)]
enum LocationV1 {
    Room(usize),
    Carried(usize),
    Nowhere,
}

#[derive(Serialize)]
struct ActionV1<'w> {
    triggers: &'w [String],
    subjects: EntitiesV1,
    consumed: EntitiesV1,
    produced: EntitiesV1,
    narration: &'w str,
}

#[derive(Serialize)]
struct EntitiesV1 {
    things: Vec<usize>,
    rooms: Vec<usize>,
    health: i64,
}

/// Whether `text` is a save, of any version or adventure.
pub fn is_save(text: &str) -> bool {
    // An adventure file may have any unknown key, so the version key alone does not identify a
    // save.
    let is_adventure_key =
        |key: &String| key.eq_ignore_ascii_case("rooms") || key.eq_ignore_ascii_case("actions");
    serde_json::from_str::<BTreeMap<String, IgnoredAny>>(text).is_ok_and(|fields| {
        fields.contains_key("wozcraft_adventure_save") && !fields.keys().any(is_adventure_key)
    })
}

pub fn serialize_save(log: MoveLog, world: &World) -> String {
    let save = SaveV1 {
        wozcraft_adventure_save: VERSION,
        adventure: format_fingerprint(world),
        players: log.player_names,
        moves: log
            .moves
            .into_iter()
            .map(|(player, player_move)| (player.0, player_move.into()))
            .collect(),
        undo_groups: log.undo_groups,
    };
    serde_json::to_string(&save).expect("a save is plain data") + "\n"
}

pub fn deserialize_save(text: &str, world: &World) -> Result<MoveLog, RestoreError> {
    let Header { wozcraft_adventure_save: version } =
        serde_json::from_str(text).map_err(RestoreError::NotASave)?;
    if version != VERSION {
        return Err(RestoreError::UnsupportedVersion { version });
    }
    let save: SaveV1 = serde_json::from_str(text).map_err(RestoreError::Corrupt)?;
    if save.adventure != format_fingerprint(world) {
        return Err(RestoreError::FingerprintMismatch);
    }
    let moves = save.moves.into_iter().map(|(index, stored)| (PlayerId(index), stored.into()));
    Ok(MoveLog {
        player_names: save.players,
        moves: moves.collect(),
        undo_groups: save.undo_groups,
    })
}

fn format_fingerprint(world: &World) -> String {
    format!("{:016x}", world.compute_fingerprint())
}

impl World {
    /// Hashes the adventure's content, independently of the files' layout and encoding.
    pub fn compute_fingerprint(&self) -> u64 {
        let bytes = postcard::to_stdvec(&WorldV1::from(self)).expect("a world is plain data");
        xxhash_rust::xxh3::xxh3_64(&bytes)
    }
}

impl From<Move> for MoveV1 {
    fn from(player_move: Move) -> Self {
        match player_move {
            Move::Go(room) => Self::Go(room.0),
            Move::Take(thing) => Self::Take(thing.0),
            Move::Drop(thing) => Self::Drop(thing.0),
            Move::Perform(action) => Self::Perform(action.0),
        }
    }
}

impl From<MoveV1> for Move {
    fn from(stored: MoveV1) -> Self {
        match stored {
            MoveV1::Go(index) => Self::Go(RoomId(index)),
            MoveV1::Take(index) => Self::Take(ThingId(index)),
            MoveV1::Drop(index) => Self::Drop(ThingId(index)),
            MoveV1::Perform(index) => Self::Perform(ActionId(index)),
        }
    }
}

fn to_thing_indices(things: &[ThingId]) -> Vec<usize> {
    things.iter().map(|thing| thing.0).collect()
}

fn to_room_indices(rooms: &[RoomId]) -> Vec<usize> {
    rooms.iter().map(|room| room.0).collect()
}

impl<'w> From<&'w World> for WorldV1<'w> {
    fn from(world: &'w World) -> Self {
        Self {
            format: match world.format {
                Format::Json => FormatV1::Json,
                Format::Stag => FormatV1::Stag,
            },
            start: world.start.0,
            win_text: &world.win_text,
            winning_score: world.winning_score,
            rooms: world.rooms.iter().map(RoomV1::from).collect(),
            things: world.things.iter().map(ThingV1::from).collect(),
            actions: world.actions.iter().map(ActionV1::from).collect(),
        }
    }
}

impl<'w> From<&'w Room> for RoomV1<'w> {
    fn from(room: &'w Room) -> Self {
        Self {
            id: match &room.id {
                Label::Number(number) => LabelV1::Number(*number),
                Label::Text(text) => LabelV1::Text(text),
            },
            name: &room.name,
            descriptions: room.descriptions.iter().map(DescriptionV1::from).collect(),
            points: room.points,
            exits: room.exits.iter().map(ExitV1::from).collect(),
        }
    }
}

impl<'w> From<&'w Description> for DescriptionV1<'w> {
    fn from(description: &'w Description) -> Self {
        Self {
            text: &description.text,
            available: to_thing_indices(&description.available),
            in_room: to_thing_indices(&description.in_room),
            carried: to_thing_indices(&description.carried),
        }
    }
}

impl<'w> From<&'w Exit> for ExitV1<'w> {
    fn from(exit: &'w Exit) -> Self {
        Self { name: &exit.name, to: exit.to.0, keys: to_thing_indices(&exit.keys) }
    }
}

impl<'w> From<&'w Thing> for ThingV1<'w> {
    fn from(thing: &'w Thing) -> Self {
        Self {
            name: &thing.name,
            description: &thing.description,
            kind: match thing.kind {
                ThingKind::Artefact => ThingKindV1::Artefact,
                ThingKind::Furniture => ThingKindV1::Furniture,
                ThingKind::Character => ThingKindV1::Character,
            },
            points: thing.points,
            treasure_rooms: to_room_indices(&thing.treasure_rooms),
            initial_location: match thing.initial_location {
                Location::Room(room) => LocationV1::Room(room.0),
                Location::Carried(player) => LocationV1::Carried(player.0),
                Location::Nowhere => LocationV1::Nowhere,
            },
        }
    }
}

impl<'w> From<&'w Action> for ActionV1<'w> {
    fn from(action: &'w Action) -> Self {
        Self {
            triggers: &action.triggers,
            subjects: (&action.subjects).into(),
            consumed: (&action.consumed).into(),
            produced: (&action.produced).into(),
            narration: &action.narration,
        }
    }
}

impl From<&Entities> for EntitiesV1 {
    fn from(entities: &Entities) -> Self {
        Self {
            things: to_thing_indices(&entities.things),
            rooms: to_room_indices(&entities.rooms),
            health: entities.health,
        }
    }
}
