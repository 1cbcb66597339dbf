//! Uploads, downloads, the clipboard and fonts in a browser. `web/page` is the other half.

use std::cell::OnceCell;
use std::time::Duration;

use bevy::prelude::*;
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use super::{
    CopyText, EventSender, ExportFile, FilesReceived, OpenFileDialog, PlatformEvent, web_files,
};
use crate::common::Diagnostic;

pub const IS_BROWSER: bool = true;
/// The verb on a button that triggers [`ExportFile`].
pub const EXPORT_VERB: &str = "Download";

mod page {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(js_namespace = wozcraftPage)]
    extern "C" {
        #[wasm_bindgen(js_name = openFileDialog)]
        pub fn open_file_dialog(accept: &str, is_directory: bool);
        #[wasm_bindgen(js_name = downloadFile)]
        pub fn download_file(name: &str, bytes: &[u8]);
        #[wasm_bindgen(js_name = copyText)]
        pub fn copy_text(text: &str);
        #[wasm_bindgen(js_name = loadCjkFont)]
        pub fn load_cjk_font();
        #[wasm_bindgen(js_name = getAddress)]
        pub fn get_address() -> String;
        #[wasm_bindgen(js_name = hideLoadingScreen)]
        pub fn hide_loading_screen();
        #[wasm_bindgen(js_name = isScreenTextRequested)]
        pub fn is_screen_text_requested() -> bool;
        #[wasm_bindgen(js_name = publishScreenText)]
        pub fn publish_screen_text(json: &str);
    }
}

pub use page::{is_screen_text_requested, publish_screen_text};

thread_local!(static SENDER: OnceCell<EventSender> = const { OnceCell::new() });

pub(super) fn connect_page(sender: EventSender) {
    SENDER.with(|cell| _ = cell.set(sender));
}

pub(super) fn send_event(event: PlatformEvent) {
    SENDER.with(|cell| cell.get().expect("the page calls the game after `main`").send(event));
}

/// The page calls this with files that were chosen or dropped. If a directory was given, their
/// paths begin with its name.
#[wasm_bindgen(js_name = receiveFiles)]
pub fn receive_files(paths: Vec<String>, contents: Vec<Uint8Array>, is_drop: bool) {
    let files = paths.into_iter().zip(contents).map(|(path, bytes)| (path.into(), bytes.to_vec()));
    let paths = web_files::add_upload(files.collect());
    send_event(PlatformEvent::Files(FilesReceived { paths, is_drop }));
}

#[wasm_bindgen(js_name = receiveLink)]
pub fn receive_link(link: String) {
    send_event(PlatformEvent::Link(link));
}

#[wasm_bindgen(js_name = receiveFont)]
pub fn receive_font(bytes: Vec<u8>) {
    send_event(PlatformEvent::Font(egui::FontData::from_owned(bytes)));
}

#[wasm_bindgen(js_name = receiveInfo)]
pub fn receive_info(message: String) {
    send_event(PlatformEvent::Info(message));
}

#[wasm_bindgen(js_name = receiveError)]
pub fn receive_error(subject: String, message: String, hint: Option<String>) {
    send_event(PlatformEvent::Error(Diagnostic::new(subject, message).with_hint(hint)));
}

/// The parts that need a window.
pub fn window_plugin(app: &mut App) {
    app.add_observer(open_file_dialog)
        .add_observer(|file: On<ExportFile>| page::download_file(&file.name, &file.bytes))
        .add_observer(|text: On<CopyText>| page::copy_text(&text.0))
        .add_systems(PostStartup, page::hide_loading_screen);
}

fn open_file_dialog(event: On<OpenFileDialog>) {
    match *event {
        OpenFileDialog::Directories => page::open_file_dialog("", true),
        OpenFileDialog::Files(extensions) => {
            page::open_file_dialog(&format!(".{}", extensions.join(",.")), false);
        }
    }
}

/// The page answers with [`receive_font`].
pub fn load_cjk_font(_: EventSender) {
    page::load_cjk_font();
}

/// The address of the running page.
pub fn get_page_address() -> Option<String> {
    Some(page::get_address())
}

pub fn set_timeout(delay: Duration, callback: impl FnOnce() + 'static) {
    // A browser's clock is coarse, and by that clock the callback must not be early.
    gloo_timers::callback::Timeout::new(delay.as_millis() as u32 + 2, callback).forget();
}
