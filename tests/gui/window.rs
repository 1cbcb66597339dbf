//! A user who finds things on the screen by their text. In a pattern, `*` matches any text.

use std::fs;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy::prelude::{App, On, ResMut, Resource};
use bevy::state::app::StatesPlugin;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect};
use egui_kittest::Harness;
use serde_json::Value;
use tempfile::TempDir;
use wozcraft::gui::{self, CopyText, ExportFile, FilesReceived, ScreensPlugin};

const DEFAULT_TIMEOUT_MS: u64 = 60_000;
/// Every test runs at the smallest supported size.
pub const MIN_SIZE: [f32; 2] = [960.0, 500.0];

pub const IDLE: &str = "return function(info) return wait(1000) end";
/// Two soldiers who face each other, and a peon.
pub const STANDOFF: &str = r#"(name: "Standoff", timeout_secs: 20, board: Drawn(["P..Ss..."]))"#;

#[derive(Resource, Default)]
struct Outputs {
    files: Vec<ExportFile>,
    clipboard: String,
}

pub struct State {
    app: Option<App>,
    texts: Vec<(String, Rect)>,
}

/// A user's files. The program's data is in `wozcraft/`.
#[derive(Clone)]
pub struct Home(Arc<TempDir>);

impl Home {
    pub fn new() -> Self {
        Self(TempDir::with_prefix("wozcraft é ").unwrap().into())
    }

    pub fn path(&self, relative_path: &str) -> PathBuf {
        self.0.path().join(relative_path)
    }

    pub fn write(&self, relative_path: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(relative_path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    /// Writes a team of idle brains, and then `files` into it.
    pub fn write_team(&self, directory: &str, files: &[(&str, &str)]) -> PathBuf {
        for (name, text) in
            [("player", IDLE), ("peon", IDLE), ("soldier", IDLE)].iter().chain(files)
        {
            self.write(&format!("{directory}/{name}.lua"), text);
        }
        self.path(directory)
    }

    pub fn read(&self, relative_path: &str) -> String {
        fs::read_to_string(self.path(relative_path)).unwrap()
    }

    pub fn list(&self, directory: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(directory)).into_iter().flatten();
        let mut names: Vec<_> =
            entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Runs the command line in this directory, and returns its output.
    pub fn run(&self, arguments: &str) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wozcraft"));
        let output = command
            .args(shlex::split(arguments).unwrap())
            .current_dir(self.0.path())
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn run_json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json"))).unwrap()
    }

    pub fn open_window(&self) -> Window {
        let data_directory = self.path("wozcraft");
        let show = move |ui: &mut egui::Ui, state: &mut State| {
            let app = state.app.get_or_insert_with(|| create_app(ui.ctx(), &data_directory));
            if ui.ctx().current_pass_index() == 0 {
                app.update();
            }
            gui::run_ui_pass(app.world_mut());
            state.texts = gui::list_visible_texts(ui.ctx());
        };
        let builder = Harness::builder().with_size(MIN_SIZE).with_step_dt(0.05);
        let harness = builder.build_ui_state(show, State { app: None, texts: Vec::new() });
        Window { harness, home: self.clone() }
    }
}

fn create_app(egui: &egui::Context, data_directory: &Path) -> App {
    let mut app = App::new();
    app.add_plugins((
        StatesPlugin,
        ScreensPlugin { egui: egui.clone(), data_directory: data_directory.into() },
    ))
    .init_resource::<Outputs>()
    .add_observer(|file: On<ExportFile>, mut outputs: ResMut<Outputs>| {
        outputs.files.push(file.clone())
    })
    .add_observer(|text: On<CopyText>, mut outputs: ResMut<Outputs>| {
        outputs.clipboard.clone_from(&text.0)
    });
    app
}

pub struct Window {
    pub harness: Harness<'static, State>,
    pub home: Home,
}

impl Window {
    pub fn open() -> Self {
        Home::new().open_window()
    }

    /// A window whose setup screen has the teams `ours` and `theirs` on [`STANDOFF`].
    pub fn open_standoff(our_files: &[(&str, &str)], their_files: &[(&str, &str)]) -> Self {
        let mut window = Self::open();
        window.drop_files(&[window.home.write("board.ron", STANDOFF)]);
        for (name, files, side) in [("ours", our_files, "Humans"), ("theirs", their_files, "Orcs")]
        {
            window.drop_files(&[window.home.write_team(name, files)]);
            window.click(&format!("For {side}"));
        }
        window
    }

    /// A panel or a menu takes a few frames to find its size.
    pub fn settle(&mut self) {
        self.harness.run_steps(4);
    }

    fn world(&mut self) -> &mut bevy::prelude::World {
        self.harness.state_mut().app.as_mut().unwrap().world_mut()
    }

    /// The visible texts that match `pattern`, from left to right and then from top to bottom.
    pub fn list_texts(&self, pattern: &str) -> Vec<(String, Rect)> {
        let pattern =
            glob::Pattern::new(&glob::Pattern::escape(pattern).replace("[*]", "*")).unwrap();
        let mut texts = self.harness.state().texts.clone();
        texts.retain(|(text, _)| pattern.matches(text));
        texts.sort_by_key(|(_, rect)| (rect.left() as i32 / 8, rect.top() as i32));
        texts
    }

    #[track_caller]
    pub fn wait_until<T>(&mut self, description: &str, get: impl Fn(&Self) -> Option<T>) -> T {
        let timeout_ms =
            std::env::var("TIMEOUT_MS").map_or(DEFAULT_TIMEOUT_MS, |it| it.parse().unwrap());
        let deadline = Instant::now() + Duration::from_millis(timeout_ms);
        loop {
            self.harness.step();
            if let Some(value) = get(self) {
                return value;
            }
            let texts: Vec<_> = self.list_texts("*").into_iter().map(|(text, _)| text).collect();
            assert!(
                Instant::now() < deadline,
                "timed out waiting for {description:?} among {texts:?}"
            );
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    /// Waits for the first text that matches `pattern`, and returns it.
    #[track_caller]
    pub fn find(&mut self, pattern: &str) -> String {
        self.wait_until(pattern, |window| window.list_texts(pattern).into_iter().next()).0
    }

    #[track_caller]
    pub fn wait_until_gone(&mut self, pattern: &str) {
        self.wait_until(&format!("no {pattern}"), |it| {
            it.list_texts(pattern).is_empty().then_some(())
        });
    }

    #[track_caller]
    pub fn assert_absent(&mut self, pattern: &str) {
        self.settle();
        assert_eq!(self.list_texts(pattern), []);
    }

    #[track_caller]
    pub fn locate(&mut self, pattern: &str, index: usize) -> Rect {
        self.find(pattern);
        self.settle();
        self.wait_until(pattern, |window| window.list_texts(pattern).into_iter().nth(index)).1
    }

    #[track_caller]
    pub fn click(&mut self, pattern: &str) {
        self.click_nth(pattern, 0);
    }

    #[track_caller]
    pub fn click_nth(&mut self, pattern: &str, index: usize) {
        let position = self.locate(pattern, index).center();
        self.click_at(position);
    }

    /// Clicks what matches `pattern` in the same row as `label`.
    #[track_caller]
    pub fn click_beside(&mut self, label: &str, pattern: &str) {
        let row = self.locate(label, 0);
        let mut texts = self.list_texts(pattern).into_iter().map(|(_, rect)| rect);
        let rect =
            texts.find(|rect| rect.left() > row.right() && row.y_range().contains(rect.center().y));
        self.click_at(rect.expect("the row has such a text").center());
    }

    pub fn click_at(&mut self, pos: Pos2) {
        self.harness.hover_at(pos);
        for pressed in [true, false] {
            let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
            self.harness.event(Event::PointerButton { pos, button, pressed, modifiers });
        }
        self.settle();
    }

    /// Scrolls what is under the text `pattern` to its end.
    pub fn scroll_to_end(&mut self, pattern: &str) {
        let position = self.locate(pattern, 0).center();
        self.harness.hover_at(position);
        let (unit, delta) = (egui::MouseWheelUnit::Point, egui::vec2(0.0, -5000.0));
        self.harness.event(Event::MouseWheel {
            unit,
            delta,
            modifiers: Modifiers::NONE,
            phase: egui::TouchPhase::Move,
        });
        self.harness.run_steps(12);
    }

    pub fn press(&mut self, key: Key) {
        self.press_with(Modifiers::NONE, key);
    }

    pub fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn type_text(&mut self, text: &str) {
        text.chars().for_each(|character| self.harness.event(Event::Text(character.into())));
        self.settle();
    }

    /// Replaces the text of the focused field.
    pub fn paste_over(&mut self, text: &str) {
        self.press_with(Modifiers::COMMAND, Key::A);
        self.harness.event(Event::Paste(text.into()));
        self.settle();
    }

    /// Replaces the text of the code editor.
    #[track_caller]
    pub fn replace_code(&mut self, code: &str) {
        let button = self.locate("Revert", 0);
        self.click_at(button.center() + egui::vec2(-60.0, 90.0));
        self.paste_over(code);
    }

    pub fn drop_files(&mut self, paths: &[PathBuf]) {
        self.receive_files(paths, true);
    }

    /// Answers the file dialog that a click has opened.
    pub fn choose_files(&mut self, paths: &[PathBuf]) {
        self.receive_files(paths, false);
    }

    fn receive_files(&mut self, paths: &[PathBuf], is_drop: bool) {
        self.world().trigger(FilesReceived { paths: paths.into(), is_drop });
        self.world().flush();
        self.settle();
    }

    #[track_caller]
    pub fn take_export(&mut self) -> ExportFile {
        self.world().resource_mut::<Outputs>().files.pop().expect("a file was exported")
    }

    pub fn read_clipboard(&mut self) -> String {
        self.world().resource::<Outputs>().clipboard.clone()
    }

    /// The text of the Seed field.
    pub fn read_seed(&mut self) -> String {
        let label = self.locate("Seed", 0);
        let is_in_row = |(_, rect): &(String, Rect)| {
            rect.left() > label.right() && label.y_range().contains(rect.center().y)
        };
        self.list_texts("*").into_iter().find(is_in_row).unwrap().0
    }

    /// Seeks to the end of the battle, and returns the winner dialog's hash.
    #[track_caller]
    pub fn play_to_end(&mut self) -> String {
        self.click("⏭");
        self.find("hash *")["hash ".len()..].into()
    }

    /// Pauses the battle at `tick`.
    pub fn seek(&mut self, tick: u32) {
        self.click("⏮");
        for next_tick in 1..=tick {
            self.click("⏵");
            self.find(&format!("t* {next_tick}"));
        }
    }

    /// Selects an object from the inspector's menu.
    pub fn inspect(&mut self, side: &str, name: &str) {
        for pattern in ["Inspector", &format!("{side}…"), name] {
            self.click(pattern);
        }
    }
}

pub fn read_zip_entry(file: &ExportFile, name: &str) -> String {
    let mut text = String::new();
    let mut archive = zip::ZipArchive::new(Cursor::new(&file.bytes)).unwrap();
    archive.by_name(name).unwrap().read_to_string(&mut text).unwrap();
    text
}
