//! The lessons: small matches with a goal, which the learner plays as the humans.
//!
//! Each is a directory `lessons/NUMBER-name` with `lesson.ron`, `scenario.ron`, and the files of
//! its `start/` and `solution/` teams. A missing `player.lua` defaults to `lessons/idle.lua`, and
//! any other missing file to that of the team `starter`.

mod goal;

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use serde::Deserialize;

pub use goal::Goal;

use super::{Board, HUMANS, ORCS, Scenario, TICK_MS, War};
use crate::engine::{Game, Outcome, Reason};
use crate::replay::Recording;
use crate::session::{Setup, Team};
use crate::team::{TeamDirectory, bundled};

static LESSONS: Dir = include_dir!("$CARGO_MANIFEST_DIR/lessons");

/// Fixed, so that every learner plays the same match.
const SEED: u64 = 1;

pub struct Lesson {
    /// 1-based.
    pub number: usize,
    /// The key under which progress is stored. Unlike `number`, it is stable when lessons are
    /// added.
    pub name: String,
    pub title: String,
    /// One paragraph with code between backticks, like `hint`.
    pub text: String,
    pub hint: String,
    pub goal: Goal,
    /// The roles that the learner is meant to edit, as indices into [`War::ROLES`].
    pub roles: Vec<usize>,
    pub scenario: Scenario,
    pub start: TeamDirectory,
    pub solution: TeamDirectory,
    pub opponent: Team,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LessonStatus {
    /// With a description of the progress.
    Pending(String),
    Passed,
    /// With the reason, as complete sentences.
    Failed(String),
}

/// All lessons, sorted by number.
pub fn list_lessons() -> &'static [Lesson] {
    static ALL: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
        let mut lessons: Vec<_> = LESSONS
            .dirs()
            .map(|directory| read_lesson(directory).expect("bundled lessons are valid"))
            .collect();
        lessons.sort_by_key(|lesson| lesson.number);
        lessons
    });
    &ALL
}

/// Finds a lesson by its name (case-insensitive) or number.
pub fn find_lesson(name: &str) -> Option<&'static Lesson> {
    let is_named = |lesson: &&Lesson| {
        lesson.name.eq_ignore_ascii_case(name) || name.parse() == Ok(lesson.number)
    };
    list_lessons().iter().find(is_named)
}

impl Lesson {
    pub fn create_setup(&self, learner: Team) -> Setup<War> {
        Setup::new(self.scenario.clone(), SEED, [learner, self.opponent.clone()])
    }

    /// The files that the learner is meant to edit.
    pub fn list_editable_files(&self) -> Vec<String> {
        self.roles.iter().map(|&role| format!("{}.lua", War::ROLES[role])).collect()
    }

    /// The goal as a sentence.
    pub fn goal_text(&self) -> String {
        format!("{} within {} seconds.", self.goal, self.scenario.timeout_secs)
    }

    /// The status for `board` after `ticks` ticks. `outcome` is `Some` if the match ended at that
    /// tick. The first status that is not pending is final, even if a unit then leaves the goal
    /// square.
    pub fn evaluate_board(
        &self,
        board: &Board,
        ticks: u32,
        outcome: Option<Outcome>,
    ) -> LessonStatus {
        if self.goal.is_met(board, outcome) {
            return LessonStatus::Passed;
        }
        let progress = self.goal.describe_progress(board);
        let Some(outcome) = outcome else {
            let remaining_secs =
                self.scenario.timeout_secs.saturating_sub(ticks / (1000 / TICK_MS));
            return LessonStatus::Pending(format!("{progress}, {remaining_secs} s left"));
        };
        LessonStatus::Failed(match outcome.reason {
            Reason::Forfeit => "A race exceeded its memory or time limit.".to_owned(),
            Reason::Elimination if outcome.winner == Some(HUMANS) => {
                format!(
                    "The {}s were eliminated, which ended the match: {progress}.",
                    War::SIDES[ORCS]
                )
            }
            Reason::Elimination => "The humans were eliminated.".to_owned(),
            Reason::Timeout => format!("Time is up: {progress}."),
        })
    }

    /// Returns the tick and value of the first status in `recording` that is not pending, or else
    /// of the last status.
    pub fn evaluate_recording(&self, recording: &Recording<War>) -> (u32, LessonStatus) {
        let mut cursor = recording.initial_cursor();
        loop {
            let (ticks, is_last) = (cursor.tick_count, cursor.tick_count == recording.tick_count());
            let outcome = recording.summary.outcome.filter(|_| is_last);
            match self.evaluate_board(&cursor.board, ticks, outcome) {
                LessonStatus::Pending(_) if !is_last => recording.seek(&mut cursor, ticks + 1),
                status => return (ticks, status),
            }
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RawLesson {
    title: String,
    text: String,
    hint: String,
    goal: Goal,
    edit: Vec<String>,
    /// The name of a bundled team. By default the orcs stand still and attack adjacent enemies.
    opponent: Option<String>,
}

fn read_lesson(directory: &'static Dir) -> Option<Lesson> {
    let read_text = |file| directory.get_file(directory.path().join(file))?.contents_utf8();
    let raw: RawLesson = ron::from_str(read_text("lesson.ron")?).ok()?;
    let (number, name) = directory.path().to_str()?.split_once('-')?;
    let starter = bundled::find_team::<War>("starter")?;
    let idle_player = LESSONS.get_file("idle.lua")?.contents_utf8()?;
    let load_team_directory = |title: &str, subdirectory: &str| {
        let find_role_file = |role| {
            directory.get_file(directory.path().join(subdirectory).join(format!("{role}.lua")))
        };
        let files = War::ROLES.iter().map(|&role| {
            let text = match find_role_file(role) {
                Some(file) => file.contents_utf8()?.into(),
                None if role == "player" => idle_player.into(),
                None => starter.read_source(role).ok()?.text,
            };
            Some((format!("{role}.lua"), text))
        });
        Some(TeamDirectory::from_memory(title, files.collect::<Option<Vec<_>>>()?))
    };
    let opponent = match &raw.opponent {
        Some(name) => bundled::find_team::<War>(name)?,
        None => load_team_directory("sentries", "opponent")?,
    };
    let find_role_index = |name: &String| War::ROLES.iter().position(|role| role == name);
    let collapse_whitespace = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
    Some(Lesson {
        number: number.parse().ok()?,
        name: name.to_owned(),
        title: raw.title,
        text: collapse_whitespace(&raw.text),
        hint: collapse_whitespace(&raw.hint),
        goal: raw.goal,
        roles: raw.edit.iter().map(find_role_index).collect::<Option<_>>()?,
        scenario: Scenario::read(name, read_text("scenario.ron")?).ok()?,
        start: load_team_directory(name, "start")?,
        solution: load_team_directory("solution", "solution")?,
        opponent: opponent.load_team::<War>().ok()?,
    })
}
