//! The choices that persist from one run to the next.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use serde_json::Value;

use super::schema::{SETTINGS_VERSION, SettingsV1};
use super::{BrainRef, Origin, Storage};
use crate::common::{Diagnostic, Diagnostics};
use crate::engine::Side;
use crate::games::{GameKind, with_game};
use crate::gui::context::AppContext;
use crate::gui::notification::Notification;
use crate::gui::platform;
use crate::gui::schedule::FrameSystems;
use crate::render::Presentation;
use crate::session::{Setup, generate_seed};
use crate::team::bundled;

pub(super) const FILE_NAME: &str = "settings.json";
const MAX_FILE_BYTES: usize = 1 << 20;

#[derive(Resource, Clone, Debug, PartialEq)]
pub struct Settings {
    pub game: GameKind,
    /// It has every game.
    pub(super) matches: BTreeMap<GameKind, MatchSettings>,
    /// The address of a hosted copy of the game, with which links begin.
    pub link_base: String,
    pub passed_lessons: BTreeSet<String>,
}

/// The values of one game's setup screen.
#[derive(Clone, Debug, PartialEq)]
pub struct MatchSettings {
    /// By side and role.
    pub brains: [Vec<BrainRef>; 2],
    pub scenario: Origin,
    /// `None` for the scenario's own length.
    pub length: Option<u32>,
    pub seed: u64,
}

#[derive(Event)]
pub enum SettingsChange {
    Game(GameKind),
    /// A brain for each role.
    Team(GameKind, Side, Vec<BrainRef>),
    Brain {
        game: GameKind,
        side: Side,
        role: usize,
        brain: BrainRef,
    },
    Scenario(GameKind, Origin),
    Length(GameKind, Option<u32>),
    Seed(GameKind, u64),
    LinkBase(String),
    LessonPassed(String),
    /// A team or scenario has been renamed or, if `to` is `None`, deleted.
    Moved {
        from: PathBuf,
        to: Option<PathBuf>,
    },
}

#[derive(Resource)]
struct SaveState {
    /// The settings as this window last read or wrote them.
    saved: Settings,
    /// The settings at the last attempt to write them.
    attempted: Settings,
}

pub(super) fn plugin(app: &mut App) {
    let result = read_settings(app.world().resource::<Storage>().root());
    if let Some(error) = result.as_ref().err().cloned() {
        app.add_systems(Startup, move |mut context: AppContext| {
            context.trigger(Notification::Error(error.clone().into()));
        });
    }
    let settings = Settings::from(result.unwrap_or_default());
    app.insert_resource(SaveState { saved: settings.clone(), attempted: settings.clone() })
        .insert_resource(settings)
        .add_observer(apply_change)
        .add_systems(Update, save_settings.after(FrameSystems::Ui));
}

fn read_settings(root: &Path) -> Result<SettingsV1, Diagnostic> {
    let path = root.join(FILE_NAME);
    if !platform::exists(&path) {
        return Ok(default());
    }
    let note = "no setting is saved until that file is fixed or deleted";
    (platform::read_text(&path, MAX_FILE_BYTES).and_then(|text| parse_settings(&path, &text)))
        .map_err(|error| error.with_note(note.into()))
}

pub(super) fn parse_settings(path: &Path, text: &str) -> Result<SettingsV1, Diagnostic> {
    let settings: SettingsV1 = serde_json::from_str(text)
        .map_err(|error| Diagnostic::new(path.display(), format!("invalid settings: {error}")))?;
    if settings.version > SETTINGS_VERSION {
        return Err(Diagnostic::new(path.display(), "was written by a newer WozCraft"));
    }
    Ok(settings)
}

fn apply_change(change: On<SettingsChange>, mut settings: ResMut<Settings>) {
    match &*change {
        SettingsChange::Game(game) => settings.game = *game,
        SettingsChange::Team(game, side, brains) => {
            settings.get_match_mut(*game).brains[*side].clone_from(brains);
        }
        SettingsChange::Brain { game, side, role, brain } => {
            settings.get_match_mut(*game).brains[*side][*role].clone_from(brain);
        }
        SettingsChange::Scenario(game, origin) => {
            settings.get_match_mut(*game).scenario.clone_from(origin);
        }
        SettingsChange::Length(game, length) => settings.get_match_mut(*game).length = *length,
        SettingsChange::Seed(game, seed) => settings.get_match_mut(*game).seed = *seed,
        SettingsChange::LinkBase(address) => settings.link_base.clone_from(address),
        SettingsChange::LessonPassed(name) => _ = settings.passed_lessons.insert(name.clone()),
        SettingsChange::Moved { from, to } => {
            for (&game, settings) in &mut settings.matches {
                let defaults = with_game!(game, G => MatchSettings::create_default::<G>());
                settings.replace_path(from, to.as_deref(), defaults);
            }
        }
    }
}

/// Adds the lessons that another window has recorded. Each window keeps its own other choices.
pub(super) fn merge_passed_lessons(storage: Res<Storage>, mut settings: ResMut<Settings>) {
    settings
        .passed_lessons
        .extend(read_settings(storage.root()).unwrap_or_default().passed_lessons);
}

fn save_settings(mut state: ResMut<SaveState>, mut context: AppContext) {
    // A drag would otherwise write the file in every frame.
    if state.attempted == *context.settings || context.egui.input(|input| input.pointer.any_down())
    {
        return;
    }
    state.attempted = context.settings.clone();
    let result = write_changes(&mut context.storage, state.saved.clone(), state.attempted.clone());
    if context.ok_or_report(result).is_some() {
        state.saved = state.attempted.clone();
    }
}

/// Writes only what differs between `previous` and `current`, since another window may have
/// changed the rest.
fn write_changes(
    storage: &mut Storage,
    previous: Settings,
    mut current: Settings,
) -> Result<(), Diagnostic> {
    let path = storage.root().join(FILE_NAME);
    let stored = match platform::exists(&path) {
        true => Settings::from(read_settings(storage.root())?),
        false => current.clone(),
    };
    current.passed_lessons.extend(stored.passed_lessons.iter().cloned());
    let to_json = |settings: Settings| {
        serde_json::to_value(SettingsV1::from(settings))
            .map_err(|error| Diagnostic::new(path.display(), error))
    };
    let mut merged = to_json(stored)?;
    apply_difference(&mut merged, &to_json(previous)?, to_json(current)?);
    storage.write(&path, format!("{merged:#}"))
}

/// Sets each value of `target` that differs between `previous` and `current`.
fn apply_difference(target: &mut Value, previous: &Value, current: Value) {
    match current {
        _ if current == *previous => {}
        // An object with one key is an enum, whose variant may change.
        Value::Object(fields) if fields.len() > 1 => {
            for (key, value) in fields {
                apply_difference(&mut target[&key], &previous[&key], value);
            }
        }
        _ => *target = current,
    }
}

impl Settings {
    pub fn get_match<G: Presentation>(&self) -> &MatchSettings {
        &self.matches[&GameKind::from_type::<G>()]
    }

    fn get_match_mut(&mut self, game: GameKind) -> &mut MatchSettings {
        self.matches.get_mut(&game).expect("the settings have every game")
    }
}

impl MatchSettings {
    pub(super) fn create_default<G: Presentation>() -> Self {
        let teams = bundled::list_teams::<G>();
        let brains = [0, 1].map(|index| {
            let name = teams[index.min(teams.len() - 1)].directory.name();
            BrainRef::list_team::<G>(&Origin::Bundled(name.into()))
        });
        let scenario = Origin::Bundled(bundled::DEFAULT_SCENARIO.into());
        Self { brains, scenario, length: None, seed: generate_seed() }
    }

    /// Points what was at `from` to `to` or, if that is `None`, to its value in `defaults`.
    fn replace_path(&mut self, from: &Path, to: Option<&Path>, defaults: Self) {
        let moved = to.map(|path| Origin::Path(path.to_owned()));
        let brains = self.brains.iter_mut().flatten().zip(defaults.brains.into_iter().flatten());
        for (brain, default) in brains.filter(|(brain, _)| brain.team.path() == Some(from)) {
            *brain = moved.clone().map_or(default, |team| BrainRef { team, ..brain.clone() });
        }
        if self.scenario.path() == Some(from) {
            self.scenario = moved.unwrap_or(defaults.scenario);
        }
    }

    /// Reads the selected scenario and teams.
    pub fn load_setup<G: Presentation>(&self, storage: &Storage) -> Result<Setup<G>, Diagnostics> {
        let mut scenario = self.scenario.read_scenario::<G>()?;
        if let Some(length) = self.length {
            G::set_rule(&mut scenario, G::LENGTH_RULE, length.into())
                .map_err(|error| Diagnostic::new("the settings", error))?;
        }
        self.load_setup_with(scenario, storage)
    }

    /// The selected teams and seed, with another `scenario`.
    pub fn load_setup_with<G: Presentation>(
        &self,
        scenario: G::Scenario,
        storage: &Storage,
    ) -> Result<Setup<G>, Diagnostics> {
        let [first, second] = self.brains.each_ref().map(|brains| storage.load_team::<G>(brains));
        Ok(Setup::new(scenario, self.seed, [first?, second?]))
    }
}
