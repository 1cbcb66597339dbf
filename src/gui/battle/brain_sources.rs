//! The brains of a battle, and where each can be edited.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::{MatchReplaced, MatchRequest, init_battle_resource};
use crate::common::{Diagnostic, Diagnostics};
use crate::engine::Side;
use crate::games::GameKind;
use crate::gui::context::AppContext;
use crate::gui::platform::WatchDirectory;
use crate::gui::storage::items::ItemContents;
use crate::gui::storage::{
    BrainRef, ItemKind, Origin, SettingsChange, Storage, find_unused_path, join_team_names,
};
use crate::render::Presentation;
use crate::scripting::Brain;
use crate::session::Team;
use crate::team::TeamDirectory;

#[derive(Clone, Debug, PartialEq)]
pub enum BrainSource {
    File(BrainRef),
    /// It came in a replay, a link or a lesson, and has no file.
    Embedded {
        team_name: String,
        brain: Brain,
    },
}

/// Equal for two roles that load the same file.
#[derive(Clone, Debug, PartialEq)]
pub enum FileKey {
    File(BrainRef),
    /// A module's name and text.
    Embedded(String, Option<std::sync::Arc<str>>),
}

/// This window has written a brain's file, which is no reason to play the match again.
#[derive(Event)]
pub struct BrainSaved;

#[derive(Resource, Default)]
pub struct BrainSources {
    /// By side and role.
    sources: [Vec<BrainSource>; 2],
    /// Whether these are the setup screen's teams, which then follow a swap or a copy.
    is_from_settings: bool,
    /// The storage's revision, and the brains as their files had them then.
    saved_brains: Option<(u64, Vec<Brain>)>,
}

pub fn plugin(app: &mut App) {
    init_battle_resource::<BrainSources>(app);
    app.add_observer(|_: On<BrainSaved>, mut sources: ResMut<BrainSources>| {
        sources.saved_brains = None
    })
    .add_observer(
        |event: On<MatchReplaced>, mut sources: ResMut<BrainSources>, mut context: AppContext| {
            if event.request == Some(MatchRequest::SwapSides) {
                sources.sources.reverse();
                let game = context.settings.game;
                sources.publish_change(&mut context, game);
            }
        },
    );
}

/// When another program has changed a brain, plays the same seed again to the same tick.
pub fn detect_file_changes<G: Presentation>(
    mut sources: ResMut<BrainSources>,
    mut context: AppContext,
) {
    let Some(path) = sources.find_changed_file::<G>(&mut context) else { return };
    let draft_note = context
        .storage
        .get_draft(&path)
        .map_or("", |_| ", but your unsaved edits to it still apply");
    let (path, tick_noun) = (path.display(), G::TICK_NOUN);
    context.notify(format!(
        "{path} has changed{draft_note}. The match was played again to the same {tick_noun}."
    ));
    context.trigger(MatchRequest::Reload);
}

impl BrainSources {
    pub fn new(sources: [Vec<BrainSource>; 2]) -> Self {
        Self { sources, ..default() }
    }

    pub fn from_settings(brains: &[Vec<BrainRef>; 2]) -> Self {
        let sources =
            brains.clone().map(|brains| brains.into_iter().map(BrainSource::File).collect());
        Self { sources, is_from_settings: true, saved_brains: None }
    }

    pub fn get_source(&self, side: Side, role: usize) -> &BrainSource {
        &self.sources[side][role]
    }

    /// With its unsaved edits.
    pub fn load_brain<G: Presentation>(
        &self,
        storage: &Storage,
        side: Side,
        role: usize,
    ) -> Result<Brain, Diagnostic> {
        match self.get_source(side, role) {
            BrainSource::File(brain) => storage.load_brain::<G>(brain),
            BrainSource::Embedded { brain, .. } => Ok(brain.clone()),
        }
    }

    /// With their unsaved edits.
    pub fn load_teams<G: Presentation>(&self, storage: &Storage) -> Result<[Team; 2], Diagnostics> {
        let mut diagnostics = Diagnostics::default();
        let teams = Side::BOTH.map(|side| {
            let brains = (0..G::ROLES.len()).map(|role| self.load_brain::<G>(storage, side, role));
            let brains = brains.filter_map(|brain| diagnostics.collect_errors(brain)).collect();
            Team { name: self.get_team_name(side), brains }
        });
        diagnostics.into_result(teams)
    }

    pub fn get_team_name(&self, side: Side) -> String {
        join_team_names(self.sources[side].iter().map(BrainSource::team_name))
    }

    /// The key of `module` or, if that is `None`, of the role's main file.
    pub fn get_file_key<G: Presentation>(
        &self,
        side: Side,
        role: usize,
        module: Option<&str>,
    ) -> FileKey {
        match self.get_source(side, role) {
            BrainSource::File(brain) => FileKey::File(BrainRef {
                module: module.unwrap_or(&brain.module).into(),
                ..brain.clone()
            }),
            BrainSource::Embedded { brain, .. } => {
                let source = module.map_or(Some(&brain.main), |module| brain.modules.get(module));
                FileKey::Embedded(
                    module.unwrap_or(G::ROLES[role]).into(),
                    source.map(|it| it.text.clone()),
                )
            }
        }
    }

    fn publish_change(&mut self, context: &mut AppContext, game: GameKind) {
        self.saved_brains = None;
        for side in Side::BOTH.into_iter().filter(|_| self.is_from_settings) {
            let brains = self.sources[side].iter().filter_map(BrainSource::as_file).cloned();
            context.trigger(SettingsChange::Team(game, side, brains.collect()));
        }
    }

    /// A file that has changed since the last call.
    fn find_changed_file<G: Presentation>(&mut self, context: &mut AppContext) -> Option<PathBuf> {
        let revision = context.storage.revision();
        if self.saved_brains.as_ref().is_some_and(|(checked, _)| *checked == revision) {
            return None;
        }
        let own_brains = self.sources.iter().flatten().filter(|source| source.is_own());
        let brains = own_brains.filter_map(BrainSource::as_file).map(|brain_ref| {
            let mut watch = |path: &Path| context.commands.trigger(WatchDirectory(path.to_owned()));
            brain_ref.team.path().map(&mut watch);
            let brain = brain_ref.team.open_team::<G>()?.load_brain(&brain_ref.module)?;
            brain.sources().filter_map(|source| Path::new(&source.file).parent()).for_each(watch);
            Ok::<_, Diagnostic>(brain)
        });
        let (checked_revision, saved_brains) = self.saved_brains.get_or_insert_default();
        *checked_revision = revision;
        // An editor may remove a file before it writes the new one, and then another change follows.
        let brains = brains.collect::<Result<Vec<_>, _>>().ok()?;
        let old_brains = std::mem::replace(saved_brains, brains);
        let mut changed_sources = old_brains.iter().zip(&*saved_brains).flat_map(|(old, new)| {
            new.sources().filter(|source| old.sources().all(|old_source| old_source != *source))
        });
        changed_sources.next().map(|source| source.file.clone().into())
    }

    /// The saved files of the team of a role's brain, and the name of that brain's main module.
    pub fn open_directory<G: Presentation>(
        &self,
        side: Side,
        role: usize,
    ) -> Result<(TeamDirectory, String), Diagnostic> {
        let (team_name, brain) = match self.get_source(side, role) {
            BrainSource::File(brain) => {
                return Ok((brain.team.open_team::<G>()?, brain.module.clone()));
            }
            BrainSource::Embedded { team_name, brain } => (team_name, brain),
        };
        let mut directory = TeamDirectory::from_memory(team_name, []);
        let embedded_brains =
            self.sources[side].iter().zip(G::ROLES).filter_map(|(source, name)| match source {
                BrainSource::Embedded { brain, .. } => Some((name, brain)),
                BrainSource::File(_) => None,
            });
        // Two brains of a mixed team may have different modules of one name, so this one's go in last.
        for (role_name, brain) in embedded_brains.chain([(&G::ROLES[role], brain)]) {
            let modules = brain.modules.iter().map(|(name, source)| (name.as_str(), source));
            for (name, source) in modules.chain([(*role_name, &brain.main)]) {
                directory.set_file(&format!("{name}.lua"), source.text.clone());
            }
        }
        Ok((directory, G::ROLES[role].into()))
    }

    /// Makes a role's brain a file that the user owns, by copying its team if necessary.
    pub fn ensure_own_copy<G: Presentation>(
        &mut self,
        context: &mut AppContext,
        side: Side,
        role: usize,
    ) -> Result<(), Diagnostic> {
        let (game, original) = (GameKind::from_type::<G>(), self.get_source(side, role).clone());
        if original.is_own() {
            return Ok(());
        }
        let (directory, _) = self.open_directory::<G>(side, role)?;
        let name = format!("my-{}", original.team_name());
        let path = find_unused_path(&context.storage.get_item_path(ItemKind::Team(game), &name));
        context.storage.write_item(&path, &ItemContents::from_team(&directory)?)?;
        for (source, role_name) in self.sources[side].iter_mut().zip(G::ROLES) {
            let is_copied = match &*source {
                BrainSource::File(brain) => {
                    original.as_file().is_some_and(|it| it.team == brain.team)
                }
                BrainSource::Embedded { brain, .. } => {
                    *source == original
                        || directory.load_brain(role_name).is_ok_and(|it| it.has_same_code(brain))
                }
            };
            if is_copied {
                let team = Origin::Path(path.clone());
                *source = BrainSource::File(BrainRef { team, module: (*role_name).into() });
            }
        }
        self.publish_change(context, game);
        context.notify(format!("You are editing your own copy, {}", path.display()));
        Ok(())
    }
}

impl BrainSource {
    pub fn list_embedded(team: &Team) -> Vec<Self> {
        let embed =
            |brain: &Brain| Self::Embedded { team_name: team.name.clone(), brain: brain.clone() };
        team.brains.iter().map(embed).collect()
    }

    pub fn as_file(&self) -> Option<&BrainRef> {
        if let Self::File(brain) = self { Some(brain) } else { None }
    }

    /// Whether the brain is a file that the user owns.
    pub fn is_own(&self) -> bool {
        self.as_file().is_some_and(|brain| brain.team.path().is_some())
    }

    fn team_name(&self) -> String {
        match self {
            Self::File(brain) => brain.team.name(),
            Self::Embedded { team_name, .. } => team_name.clone(),
        }
    }
}
