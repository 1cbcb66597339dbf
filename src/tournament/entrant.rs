//! A team that is entered for a run, whether or not it loads.

use std::collections::BTreeSet;

use xxhash_rust::xxh3::xxh3_64;

use super::{InputDescriptor, SkippedEntry};
use crate::common::{Diagnostic, Diagnostics};
use crate::session::{Playable, Team};
use crate::team::{Class, Submission, TeamDirectory, validation};

#[derive(Clone, Debug)]
pub struct Entrant {
    pub name: String,
    /// Its command-line argument: a path or a bundled name.
    pub path: String,
    pub team: Result<Team, Diagnostics>,
}

impl From<Team> for Entrant {
    fn from(team: Team) -> Self {
        Self { name: team.name.clone(), path: team.name.clone(), team: Ok(team) }
    }
}

impl Entrant {
    /// The entrants of `class`, and everything else in it. `path` is what the user called the
    /// class, and `load_team` is [`TeamDirectory::load_team`] or a wrapper of it.
    ///
    /// Which entries get a team index decides whether a results file can be resumed: see
    /// [`Submission::is_always_scheduled`]. A class in which no team loads is one entrant.
    pub fn list_class<G: Playable>(
        class: Class,
        path: &str,
        load_team: impl Fn(&TeamDirectory) -> Result<Team, Diagnostics>,
    ) -> (Vec<Self>, Vec<SkippedEntry>) {
        let load_submission = |directory: TeamDirectory| {
            let team = load_team(&directory)?;
            // An archive that does not compile is listed with the hash of one that cannot be read.
            if directory.disk_path().is_none() {
                let mut diagnostics = Diagnostics::default();
                for brain in &team.brains {
                    diagnostics.collect_errors(validation::check_syntax::<G>(&brain.main));
                }
                diagnostics.into_result(())?;
            }
            Ok(team)
        };
        let entrants = class.submissions.into_iter().map(|submission| {
            let Submission { name, path, directory, is_always_scheduled } = submission;
            (Self { name, path, team: directory.and_then(load_submission) }, is_always_scheduled)
        });
        let entrants: Vec<_> = entrants.collect();
        let is_playable =
            class.is_single_submission || entrants.iter().any(|(it, _)| it.team.is_ok());
        let (mut scheduled, mut skipped_entries) = (Vec::new(), Vec::new());
        for (entrant, is_always_scheduled) in entrants {
            match entrant.team {
                Err(diagnostics) if !(is_playable && is_always_scheduled) => {
                    skipped_entries.push(SkippedEntry { name: entrant.name, diagnostics });
                }
                _ => scheduled.push(entrant),
            }
        }
        if !is_playable {
            let team =
                Err(Diagnostic::new(path, "none of its entries is a team that loads").into());
            scheduled.push(Self { name: path.to_owned(), path: path.to_owned(), team });
        }
        skipped_entries.extend(class.skipped_entries);
        (scheduled, skipped_entries)
    }

    pub(super) fn to_descriptor(&self) -> InputDescriptor {
        let code: Vec<_> = (self.team.iter().flat_map(|team| &team.brains))
            .map(|brain| {
                let texts: Vec<_> = brain.sources().map(|source| &source.text).collect();
                (brain.modules.keys().collect::<Vec<_>>(), texts)
            })
            .collect();
        let code = postcard::to_stdvec(&code).expect("memory is writable");
        let prefix = if self.path.starts_with('-') { "./" } else { "" };
        InputDescriptor {
            name: self.name.clone(),
            arguments: vec![format!("{prefix}{}", self.path)],
            hash: format!("{:016x}", xxh3_64(&code)),
        }
    }
}

/// Renames entrants with the same name to their paths, with a number if those are also equal.
pub fn disambiguate_names(entrants: &mut [Entrant]) {
    let names: Vec<_> = entrants.iter().map(|entrant| entrant.name.clone()).collect();
    let mut used_names = BTreeSet::new();
    for entrant in entrants {
        let is_duplicate = names.iter().filter(|name| **name == entrant.name).count() > 1;
        let stem = if is_duplicate { entrant.path.clone() } else { entrant.name.clone() };
        entrant.name = std::iter::once(stem.clone())
            .chain((2..).map(|number| format!("{stem} ({number})")))
            .find(|name| used_names.insert(name.clone()))
            .expect("the sequence is infinite");
        if let Ok(team) = &mut entrant.team {
            team.name.clone_from(&entrant.name);
        }
    }
}
