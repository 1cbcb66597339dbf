//! The library's public interface, on the default board and on one of ten times its area.

use std::hint::black_box;
use std::time::Instant;

use wozcraft::{Game, Scenario, Team};

use crate::{median, row};

/// The median wall time of `job`, in milliseconds.
fn measure_median_ms<T>(job: impl Fn() -> T) -> f64 {
    let measure_once = |_| {
        let start = Instant::now();
        black_box(job());
        start.elapsed()
    };
    median((0..5).map(measure_once)).as_secs_f64() * 1000.0
}

pub fn run() {
    let team = |name| Team::open(Game::War, name).unwrap();
    let (raider, champion) = (team("raider"), team("champion"));
    let [default, large] = [(32, 100), (101, 1000)].map(|(side, resources)| {
        let rules = [("width", side), ("height", side), ("resource_squares", resources)];
        let open = || Scenario::open(Game::War, "default").unwrap().with_rules(&rules).unwrap();
        let scenario = open();
        let play = || scenario.play(1, [&raider, &champion]).unwrap();
        let played = play();
        let decisions: u64 = played.report.sides.iter().map(|side| side.decisions).sum();
        [
            ("open a scenario and a team, ms", measure_median_ms(|| (open(), team("champion")))),
            ("`play`, ms", measure_median_ms(play)),
            (
                "`play`, microseconds a decision",
                measure_median_ms(play) * 1000.0 / decisions as f64,
            ),
            ("`board`, ms", measure_median_ms(|| played.board(played.report.ticks - 1))),
            ("`replay`, ms", measure_median_ms(|| played.replay(true))),
            ("`link`, ms", measure_median_ms(|| played.link(""))),
        ]
    });
    row!("Feature", "Usual", "Ten times");
    for ((feature, default), (_, large)) in default.into_iter().zip(large) {
        row!("{feature}", "{default:.2}", "{large:.2}");
    }
}
