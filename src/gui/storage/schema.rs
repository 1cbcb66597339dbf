//! Version 1 of the settings file and of a draft's file. These names are stored, and never change.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::drafts::Draft;
use super::{BrainRef, MatchSettings, Origin, Settings};
use crate::engine::Game;
use crate::games::{GameKind, with_game};

pub const SETTINGS_VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SettingsV1 {
    pub version: u32,
    game: GameKind,
    /// By the game's name.
    choices: BTreeMap<String, MatchSettingsV1>,
    link_base: String,
    pub passed_lessons: BTreeSet<String>,
}

#[derive(Serialize, Deserialize)]
struct MatchSettingsV1 {
    picks: [Vec<BrainRefV1>; 2],
    scenario: OriginV1,
    length: Option<u32>,
    seed: u64,
}

#[derive(Serialize, Deserialize)]
struct BrainRefV1 {
    team: OriginV1,
    file: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum OriginV1 {
    Bundled(String),
    Path(PathBuf),
}

#[derive(Serialize, Deserialize)]
pub struct DraftV1 {
    path: PathBuf,
    base: Arc<str>,
    text: Arc<str>,
}

impl From<Settings> for SettingsV1 {
    fn from(settings: Settings) -> Self {
        let choices = settings.matches.into_iter().map(|(game, settings)| {
            let MatchSettings { brains, scenario, length, seed } = settings;
            let convert =
                |BrainRef { team, module }| BrainRefV1 { team: team.into(), file: module };
            let picks = brains.map(|brains| brains.into_iter().map(convert).collect());
            let name = with_game!(game, G => G::NAME).to_owned();
            (name, MatchSettingsV1 { picks, scenario: scenario.into(), length, seed })
        });
        Self {
            version: SETTINGS_VERSION,
            game: settings.game,
            choices: choices.collect(),
            link_base: settings.link_base,
            passed_lessons: settings.passed_lessons,
        }
    }
}

impl From<SettingsV1> for Settings {
    fn from(mut stored: SettingsV1) -> Self {
        let matches = GameKind::ALL.iter().map(|&game| {
            let (name, role_count) = with_game!(game, G => (G::NAME, G::ROLES.len()));
            let settings = match stored.choices.remove(name) {
                Some(MatchSettingsV1 { picks, scenario, length, seed })
                    if picks.iter().all(|picks| picks.len() == role_count) =>
                {
                    let convert =
                        |BrainRefV1 { team, file }| BrainRef { team: team.into(), module: file };
                    let brains = picks.map(|picks| picks.into_iter().map(convert).collect());
                    MatchSettings { brains, scenario: scenario.into(), length, seed }
                }
                _ => with_game!(game, G => MatchSettings::create_default::<G>()),
            };
            (game, settings)
        });
        Self {
            matches: matches.collect(),
            game: stored.game,
            link_base: stored.link_base,
            passed_lessons: stored.passed_lessons,
        }
    }
}

impl From<Origin> for OriginV1 {
    fn from(origin: Origin) -> Self {
        match origin {
            Origin::Bundled(name) => Self::Bundled(name),
            Origin::Path(path) => Self::Path(path),
        }
    }
}

impl From<OriginV1> for Origin {
    fn from(origin: OriginV1) -> Self {
        match origin {
            OriginV1::Bundled(name) => Self::Bundled(name),
            OriginV1::Path(path) => Self::Path(path),
        }
    }
}

impl From<Draft> for DraftV1 {
    fn from(Draft { path, base, text }: Draft) -> Self {
        Self { path, base, text }
    }
}

impl From<DraftV1> for Draft {
    fn from(DraftV1 { path, base, text }: DraftV1) -> Self {
        Self { path, base, text }
    }
}
