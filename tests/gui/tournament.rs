use egui::Key;

use crate::window::{Home, STANDOFF, Window};

fn click_all(window: &mut Window, patterns: &[&str]) {
    patterns.iter().for_each(|pattern| window.click(pattern));
}

fn set_game_count(window: &mut Window, count: &str) {
    window.click_beside("Games", "*");
    window.type_text(count);
    window.press(Key::Enter);
}

fn export_text(window: &mut Window, label: &str) -> String {
    window.click(label);
    String::from_utf8(window.take_export().bytes).unwrap()
}

#[test]
fn duel_is_played_and_a_click_watches_a_game() {
    let mut window = Window::open();
    click_all(
        &mut window,
        &["Tournament", "None", "starter", "rush", "Stop when the answer*", "default", "duel"],
    );
    set_game_count(&mut window, "4");
    window.click("Start duel");
    window.find("Finished: 4 games.");
    let game = window.find("* beat *");
    window.click(&game);
    window.play_to_end();
    let (team, side) = game.split_once(") beat").unwrap().0.split_once(" (").unwrap();
    window.find(&format!("{side} win ({team})"));
}

#[test]
fn class_with_extra_files_replaces_the_bundled_teams_and_gives_the_command_lines_table() {
    let home = Home::new();
    let long_name = "Zoë de la Cruz-Wolfeschlegelsteinhausen the Third";
    for team in [&format!("class/{long_name}/src"), "class/bob", "class/bob/backup", "cy"] {
        home.write_team(team, &[]);
    }
    home.write(
        "class/bob/player.lua",
        "local t = {} return function() while true do t[#t + 1] = {} end end",
    );
    for file in ["class/notes.json", "class/bob/board.ron", "class/bob/a.wozreplay"] {
        home.write(file, "?");
    }
    let mut archive =
        zip::ZipWriter::new(std::fs::File::create(home.path("class/cy.zip")).unwrap());
    for name in home.list("cy") {
        archive.start_file(&name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::copy(&mut home.read(&format!("cy/{name}")).as_bytes(), &mut archive).unwrap();
    }
    archive.finish().unwrap();

    let mut window = home.open_window();
    click_all(&mut window, &["Tournament", "default"]);
    window.drop_files(&[home.write("standoff.ron", STANDOFF)]);
    window.drop_files(&[home.path("class")]);
    window.drop_files(&[home.path("class")]);
    set_game_count(&mut window, "2");
    let seed = window.read_seed();
    window.click("Start tournament");
    window.find("Finished: 6 games.");
    window.find("Forfeits");
    let class = shlex::try_quote(home.path("class").to_str().unwrap()).unwrap().into_owned();
    home.run(&format!(
        "tournament {class} --games 2 --seed {seed} --scenario standoff.ron --csv marks.csv"
    ));
    assert_eq!(export_text(&mut window, "Save table as CSV"), home.read("marks.csv"));
    assert!(home.read("marks.csv").contains(long_name));
}

#[test]
fn exported_commands_play_the_same_games() {
    let mut window = Window::open();
    window.click("Tournament");
    window.click("Kanonball");
    let scenarios = window.home.run_json("list --game kanonball");
    let other_scenario = scenarios["scenarios"][1]["name"].as_str().unwrap();
    click_all(&mut window, &["default", other_scenario]);
    set_game_count(&mut window, "2");
    window.click("Start tournament");
    window.find("Finished: 6 games.");
    let results: serde_json::Value =
        serde_json::from_str(&export_text(&mut window, "Save JSON")).unwrap();
    let game = &results["matches"][0];
    let command = game["command"].as_str().unwrap().strip_prefix("wozcraft ").unwrap();
    assert!(command.contains(other_scenario), "{command}");
    assert_eq!(window.home.run_json(command)["hash"], game["hash"]);
}

#[test]
fn duel_against_a_team_that_does_not_load_has_no_verdict() {
    let mut window = Window::open();
    click_all(&mut window, &["Tournament", "None", "rush"]);
    window.drop_files(&[window.home.write_team("broken", &[("peon", "if then")])]);
    window.click("Start duel");
    window.find("No game was played between rush and broken");
    window.find("broken/peon.lua:1: *");
    window.assert_absent("*Elo*");
}

#[test]
fn results_persist_after_a_new_run_and_a_restart() {
    let home = Home::new();
    let mut window = home.open_window();
    click_all(
        &mut window,
        &["Tournament", "None", "starter", "rush", "Stop when the answer*", "default", "duel"],
    );
    for count in ["2", "4"] {
        set_game_count(&mut window, count);
        window.click("Start duel");
        window.find(&format!("Finished: {count} games."));
    }
    let csv = export_text(&mut window, "Save games as CSV");
    let path = "wozcraft/results/war/002-starter-v-rush.jsonl";
    window.wait_until("the results file", |_| (home.read(path).lines().count() == 5).then_some(()));
    drop(window);

    let mut window = home.open_window();
    window.click("Tournament");
    assert_eq!(export_text(&mut window, "Save games as CSV"), csv);
    click_all(&mut window, &["002-*", "001-*"]);
    window.find("Finished: 2 games.");
    window.click("* beat *");
    window.find("*plays that game again: wozcraft match *");
    home.run(&format!("merge '{path}'"));
}

#[test]
fn second_download_of_a_class_replaces_the_first_and_loose_files_are_not_teams() {
    let mut window = Window::open();
    window.click("Tournament");
    for class in ["class", "class (1)"] {
        for student in ["ann", "bob"] {
            window.home.write_team(&format!("{class}/{student}"), &[]);
        }
        window.drop_files(&[window.home.path(class), window.home.write("notes.json", "")]);
    }
    window.find("*notes.json: was not entered*");
    window.find("Start duel");
}
