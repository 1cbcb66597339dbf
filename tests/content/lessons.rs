//! The lessons: their evaluation, their command and their documentation page.

use std::assert_matches;

use wozcraft::engine::Game;
use wozcraft::games::war::War;
use wozcraft::games::war::lesson::{self, Lesson, LessonStatus};
use wozcraft::replay::Recording;
use wozcraft::team::TeamDirectory;

use crate::support::{self, assert_generated, run_wozcraft};

fn play_lesson(lesson: &Lesson, team: &TeamDirectory, seed: u64) -> Recording<War> {
    let setup = lesson.create_setup(team.load_team::<War>().unwrap());
    support::play_match(&setup.scenario, setup.seed + seed, setup.teams)
}

/// Varying the seed simulates a learner's code that consumes the RNG differently.
#[test]
fn each_solution_passes_and_each_start_fails_on_several_seeds() {
    for (lesson, seed) in
        lesson::list_lessons().iter().flat_map(|lesson| (0..4).map(move |n| (lesson, n)))
    {
        let evaluate = |team| lesson.evaluate_recording(&play_lesson(lesson, team, seed)).1;
        assert_eq!(evaluate(&lesson.solution), LessonStatus::Passed, "{} +{seed}", lesson.name);
        assert_matches!(
            evaluate(&lesson.start),
            LessonStatus::Failed(_),
            "{} +{seed}",
            lesson.name
        );
    }
}

#[test]
fn lessons_are_numbered_consecutively_and_solutions_change_only_the_named_files() {
    assert_eq!(lesson::list_lessons().len(), 8);
    for (number, lesson) in (1..).zip(lesson::list_lessons()) {
        assert_eq!(lesson.number, number);
        for (role, name) in War::ROLES.iter().enumerate() {
            let [start, solution] =
                [&lesson.start, &lesson.solution].map(|team| team.read_source(name).unwrap().text);
            assert!(start == solution || lesson.roles.contains(&role), "{}", lesson.name);
        }
    }
}

#[test]
fn the_status_reports_progress() {
    let lesson = lesson::find_lesson("collect").unwrap();
    let recording = play_lesson(lesson, &lesson.start, 0);
    let mut cursor = recording.initial_cursor();
    recording.seek(&mut cursor, 30);
    let pending = LessonStatus::Pending("30 of 240 collected, 22 s left".into());
    assert_eq!(lesson.evaluate_board(&cursor.board, 30, None), pending);
    let failed = LessonStatus::Failed("Time is up: 90 of 240 collected.".into());
    assert_eq!(lesson.evaluate_recording(&recording), (250, failed));
}

#[test]
fn a_lesson_can_be_taken_on_the_command_line() {
    let root = tempfile::tempdir().unwrap();
    run_wozcraft(root.path(), &["lesson", "start", "5", "mine"]).success();
    let failed = run_wozcraft(root.path(), &["lesson", "check", "5", "mine"]).code(1);
    assert!(String::from_utf8_lossy(&failed.get_output().stdout).contains("Hint: Move"));
    let solved = lesson::find_lesson("5").unwrap().solution.read_source("soldier").unwrap().text;
    std::fs::write(root.path().join("mine/soldier.lua"), &*solved).unwrap();
    run_wozcraft(root.path(), &["lesson", "check", "Memory", "mine"]).success();
    run_wozcraft(root.path(), &["lesson", "check", "9", "mine"]).code(2);
}

#[test]
fn the_page_is_generated_from_the_lessons() {
    let sections = lesson::list_lessons().iter().map(|lesson| {
        let Lesson { number, title, text, hint, .. } = lesson;
        let (file, goal) = (&lesson.list_editable_files()[0], lesson.goal_text());
        let code = lesson.start.read_source(War::ROLES[lesson.roles[0]]).unwrap().text;
        format!(
            "## {number}. {title}\n\n{text}\n\n**Goal:** {goal} Edit `{file}`:\n\n```lua\n{code}```\n\n\
             <details><summary>Hint</summary>\n\n{hint}\n\n</details>\n\n"
        )
    });
    assert_generated("docs/lessons.md", "lessons", &String::from_iter(sections));
}
