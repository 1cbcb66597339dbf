//! Tunes a brain: how many soldiers should `rush` gather before it attacks `boom`?

use wozcraft::{Error, Game, Scenario, Team};

const PLAYER: &str = include_str!("../brains/rush/player.lua");
const SEED_COUNT: u64 = 10;

fn main() -> Result<(), Error> {
    let scenario = Scenario::open(Game::War, "default")?;
    let (rush, boom) = (Team::open(Game::War, "rush")?, Team::open(Game::War, "boom")?);
    for wave in [2, 6, 20] {
        let player = PLAYER.replace("FIRST_WAVE = 6", &format!("FIRST_WAVE = {wave}"));
        let variant = rush.with_file("player.lua", &player)?;
        let mut win_count = 0;
        for seed in 0..SEED_COUNT {
            let finished = scenario.play(seed, [&variant, &boom])?;
            win_count += u32::from(finished.report.winner == Some("human"));
        }
        println!("a first wave of {wave} wins {win_count} of {SEED_COUNT}");
    }
    Ok(())
}
