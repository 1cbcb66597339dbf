//! Starting and ending a battle.

use std::path::Path;

use bevy::prelude::*;

use super::inspected_call::CallInspector;
use super::playback::ShownBoard;
use super::{
    ActiveMatch, BrainSource, BrainSources, PlaybackCommand, SourceLocation, init_battle_resource,
};
use crate::common::{Diagnostic, Diagnostics};
use crate::engine::Side;
use crate::games::{GameKind, with_game};
use crate::gui::context::{AppContext, Callback};
use crate::gui::navigation::{Navigate, Screen};
use crate::gui::notification::Notification;
use crate::gui::platform;
use crate::gui::storage::{BrainRef, Origin, SettingsChange};
use crate::render::{Presentation, Quad};
use crate::replay::link::Link;
use crate::replay::{self, Replay};
use crate::session::Setup;

/// Starts the match that the setup screen shows.
#[derive(Event)]
pub struct StartBattle {
    pub game: GameKind,
    /// If given, the battle starts paused, with this file in the editor.
    pub edited_file: Option<SourceLocation>,
}

#[derive(Resource, Default)]
pub struct BattleOptions {
    /// A lesson has no result dialog, and its opponent cannot be edited.
    pub is_lesson: bool,
    /// Drawn over the board.
    pub markers: Vec<Quad>,
}

pub struct BattleConfig<G: Presentation> {
    pub active_match: ActiveMatch<G>,
    pub brain_sources: BrainSources,
    pub options: BattleOptions,
    pub edited_file: Option<SourceLocation>,
    /// Runs once the previous battle has ended and this one's resources exist.
    pub on_start: Option<Callback>,
}

#[derive(Resource)]
struct PendingBattle(Option<Callback>);

pub fn plugin(app: &mut App) {
    init_battle_resource::<BattleOptions>(app);
    app.insert_resource(PendingBattle(None)).add_observer(start_battle).add_systems(
        OnEnter(Screen::Battle),
        |mut pending: ResMut<PendingBattle>, mut context: AppContext| {
            if let Some(insert_resources) = pending.0.take() {
                insert_resources(&mut context);
            }
        },
    );
}

pub fn game_plugin<G: Presentation>(app: &mut App) {
    app.add_systems(OnExit(Screen::Battle), |mut commands: Commands| {
        commands.remove_resource::<ActiveMatch<G>>();
        commands.remove_resource::<ShownBoard<G>>();
        commands.remove_resource::<CallInspector<G>>();
    });
}

fn start_battle(event: On<StartBattle>, mut context: AppContext) {
    context.trigger(Notification::Dismiss);
    with_game!(event.game, G => {
        let settings = context.settings.get_match::<G>();
        let brain_sources = BrainSources::from_settings(&settings.brains);
        if let Some(setup) = context.ok_or_report(settings.load_setup::<G>(&context.storage)) {
            let config = BattleConfig::new(ActiveMatch::start(setup), brain_sources);
            BattleConfig { edited_file: event.edited_file.clone(), ..config }.open(&mut context);
        }
    });
}

impl<G: Presentation> BattleConfig<G> {
    pub fn new(active_match: ActiveMatch<G>, brain_sources: BrainSources) -> Self {
        Self { active_match, brain_sources, options: default(), edited_file: None, on_start: None }
    }

    pub fn open(self, context: &mut AppContext) {
        let insert_resources = move |context: &mut AppContext| {
            let commands = &mut context.commands;
            commands.insert_resource(ShownBoard::new(&self.active_match.lock_output().recording));
            commands.insert_resource(CallInspector::<G>::default());
            commands.insert_resource(self.active_match);
            commands.insert_resource(self.brain_sources);
            commands.insert_resource(self.options);
            if let Some(file) = self.edited_file {
                context.trigger(file);
                context.trigger(PlaybackCommand::Pause);
            }
            if let Some(on_start) = self.on_start {
                on_start(context);
            }
        };
        context.commands.insert_resource(PendingBattle(Some(Box::new(insert_resources))));
        context.trigger(Navigate::To(Screen::Battle));
    }
}

/// A battle of any game that is ready to open.
pub struct Launch(Callback);

impl Launch {
    /// A match whose teams were read from `origins`. If it has both, they become the setup screen's
    /// teams. A team without an origin is as `setup` has it.
    pub fn from_setup<G: Presentation>(setup: Setup<G>, origins: [Option<Origin>; 2]) -> Self {
        Self(Box::new(move |context| {
            let directories = origins.iter().flatten().filter_map(Origin::path);
            let drafts = directories.flat_map(|directory| context.storage.list_drafts(directory));
            if let Some(path) = drafts.map(|draft| draft.path.clone()).min() {
                context.notify(format!(
                    "The editor has unsaved edits to {}. Restart plays them.",
                    path.display()
                ));
            }
            let brain_sources = match origins.map(|it| it.as_ref().map(BrainRef::list_team::<G>)) {
                [Some(first), Some(second)] => {
                    let (game, teams) = (GameKind::from_type::<G>(), [first, second]);
                    context.trigger(SettingsChange::Game(game));
                    for side in Side::BOTH {
                        context.trigger(SettingsChange::Team(game, side, teams[side].clone()));
                    }
                    BrainSources::from_settings(&teams)
                }
                teams => BrainSources::new(Side::BOTH.map(|side| match &teams[side] {
                    Some(brains) => brains.iter().cloned().map(BrainSource::File).collect(),
                    None => BrainSource::list_embedded(&setup.teams_at(u32::MAX)[side]),
                })),
            };
            BattleConfig::new(ActiveMatch::start(setup), brain_sources).open(context);
        }))
    }

    pub fn from_replay(path: &Path) -> Result<Self, Diagnostics> {
        let name = platform::format_path(path);
        let replay = Replay::decode(&name, &platform::read_file(path, replay::MAX_FILE_BYTES)?)?;
        let game = GameKind::from_name(replay.game_name())
            .map_err(|error| Diagnostic::new(name, error))?;
        with_game!(game, G => {
            let recording = replay.into_recording::<G>()?;
            let teams = recording.setup.teams_at(u32::MAX);
            let brain_sources = BrainSources::new(teams.each_ref().map(BrainSource::list_embedded));
            Ok(Self(Box::new(move |context| {
                BattleConfig::new(ActiveMatch::from_recording(recording), brain_sources).open(context);
            })))
        })
    }

    pub fn from_link(text: &str) -> Result<Self, Diagnostics> {
        let link = Link::decode(text)?;
        let game = GameKind::from_name(link.game_name())
            .map_err(|error| Diagnostic::new("the link", error))?;
        with_game!(game, G => {
            let warning = link.describe_rules_change::<G>();
            let launch = Self::from_setup(link.into_setup::<G>()?, [None, None]);
            Ok(Self(Box::new(move |context| {
                launch.0(context);
                warning.into_iter().for_each(|warning| context.notify(warning));
            })))
        })
    }

    pub(in crate::gui) fn open(self, context: &mut AppContext) {
        context.trigger(Notification::Dismiss);
        self.0(context);
    }

    pub(in crate::gui) fn open_replay(context: &mut AppContext, path: &Path) {
        if let Some(launch) = context.ok_or_report(Self::from_replay(path)) {
            launch.open(context);
        }
    }

    pub(in crate::gui) fn open_link(context: &mut AppContext, text: &str) {
        if let Some(launch) = context.ok_or_report(Self::from_link(text)) {
            launch.open(context);
        }
    }
}
