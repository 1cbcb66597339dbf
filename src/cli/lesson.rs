//! `wozcraft lesson`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use super::outputs::{OutputKind, list_source_paths, validate_outputs};
use super::stdio::Stdout;
use super::{create_usage_error, format_table, inputs, new};
use crate::common::{files, text};
use crate::engine::pool;
use crate::games::war::lesson::{self, Lesson, LessonStatus};
use crate::games::war::{HUMANS, War};
use crate::locate;
use crate::render::TextPresentation;
use crate::replay::{self, Recording};

const LINE_WIDTH: usize = 80;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the lessons
    List,
    /// Create a lesson's starting team, and print its instructions
    #[command(after_help = "Example:\n  wozcraft lesson start 1 step")]
    Start {
        /// The lesson's number or name
        lesson: String,
        /// Where to write the team. No file is ever overwritten
        directory: PathBuf,
        /// Create the solution team instead
        #[arg(long)]
        solution: bool,
    },
    /// Play a lesson with your team. The exit status is 1 unless it passes
    #[command(after_help = "Example:\n  wozcraft lesson check 1 step")]
    Check {
        /// The lesson's number or name
        lesson: String,
        /// Your team: a directory, an archive, or the name of a bundled one
        team: PathBuf,
        /// Save a replay. It contains the brains' sources
        #[arg(long, value_name = "FILE")]
        replay: Option<PathBuf>,
    },
}

pub fn run(command: &Command) -> anyhow::Result<ExitCode> {
    let mut stdout = Stdout;
    match command {
        Command::List => {
            let rows = lesson::list_lessons().iter().map(|lesson| {
                [&lesson.number.to_string(), &lesson.name, &lesson.title].map(String::clone)
            });
            writeln!(stdout, "{}", format_table(rows))?;
        }
        Command::Start { lesson, directory, solution } => {
            let lesson = find_lesson(lesson)?;
            new::write_team::<War>(
                directory,
                if *solution { &lesson.solution } else { &lesson.start },
            )?;
            let text = textwrap::fill(&lesson.text, LINE_WIDTH);
            writeln!(stdout, "\nLesson {}: {}\n\n{text}\n", lesson.number, lesson.title)?;
            writeln!(
                stdout,
                "Goal: {}\nEdit: {}",
                lesson.goal_text(),
                lesson.list_editable_files().join(", ")
            )?;
        }
        Command::Check { lesson, team, replay } => {
            let lesson = find_lesson(lesson)?;
            let team = locate::load_named_team::<War>(team)?;
            validate_outputs([(OutputKind::Replay, replay.as_deref())], list_source_paths(&team))?;
            inputs::print_warnings::<War>([&team]);
            let (recording, log) =
                pool::spawn_and_wait(Recording::play(lesson.create_setup(team)))?;
            super::play::print_log::<War>(&log)?;
            super::play::print_faults::<War>(&recording.summary.faults[HUMANS]);
            let status = print_status(lesson, &recording)?;
            if let Some(path) = replay {
                files::write(path, replay::encode_replay(&recording, true))?;
            }
            return Ok(status);
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn find_lesson(name: &str) -> anyhow::Result<&'static Lesson> {
    lesson::find_lesson(name).ok_or_else(|| {
        let lessons = lesson::list_lessons();
        let hint = text::suggest_correction(name, lessons.iter().map(|lesson| &*lesson.name));
        let hint = hint.unwrap_or_else(|| format!("the numbers are 1 to {}", lessons.len()));
        create_usage_error(format!("unknown lesson {name:?}: {hint}"))
    })
}

fn print_status(lesson: &Lesson, recording: &Recording<War>) -> io::Result<ExitCode> {
    let (ticks, status) = lesson.evaluate_recording(recording);
    let (mut stdout, clock) = (Stdout, War::format_time(ticks));
    let (LessonStatus::Failed(reason) | LessonStatus::Pending(reason)) = status else {
        writeln!(stdout, "Passed at {clock}.")?;
        return Ok(ExitCode::SUCCESS);
    };
    let hint = textwrap::fill(&format!("Hint: {}", lesson.hint), LINE_WIDTH);
    writeln!(stdout, "Failed at {clock}. {reason}\n\n{hint}")?;
    Ok(ExitCode::FAILURE)
}
