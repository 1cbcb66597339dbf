//! The Bevy app: its window, its camera, and when it draws.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::diagnostic::FrameCount;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::window::{WindowFocused, WindowResizeConstraints, WindowResized};
use bevy::winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent};
use bevy_egui::{
    EguiContext, EguiContextSettings, EguiFullOutput, EguiGlobalSettings, EguiInput, EguiPlugin,
    PrimaryEguiContext,
};

use super::context::{AppContext, UiContext};
use super::navigation::WindowTitle;
use super::schedule::{FrameSystems, run_ui_pass};
use super::storage::ReloadStorage;
use super::{Launch, ScreensPlugin, canvas, platform, screen_text};
use crate::engine::pool;

/// Shaders and textures reach the GPU over this many frames.
const WARM_UP_FRAMES: u32 = 10;

static HAS_OPENED: AtomicBool = AtomicBool::new(false);

/// Whether the window has drawn its first frames.
pub fn has_opened() -> bool {
    HAS_OPENED.load(Ordering::Relaxed)
}

/// Opens the window, on the battle `launch` if there is one, and returns when it is closed.
pub fn run(mut launch: Option<Launch>) -> AppExit {
    // Otherwise Bevy creates the pool, with a single thread.
    pool::get_or_init_pool(None);
    let window = Window {
        title: "WozCraft".into(),
        name: Some("wozcraft".into()),
        resolution: (1280, 800).into(),
        resize_constraints: WindowResizeConstraints {
            min_width: 960.0,
            min_height: 500.0,
            ..default()
        },
        canvas: Some("#game".into()),
        fit_canvas_to_parent: true,
        // The page chooses the keys that the browser handles: copy and paste need theirs.
        prevent_default_event_handling: false,
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(LogPlugin { level: Level::ERROR, ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() });
    // That plugin presents each frame during the next one, and an idle window has no next one.
    #[cfg(not(target_family = "wasm"))]
    let plugins = plugins.disable::<bevy::render::pipelined_rendering::PipelinedRenderingPlugin>();
    let on_input = UpdateMode::reactive_low_power(Duration::MAX);
    let mut egui_context = EguiContext::default();
    let screens = ScreensPlugin {
        egui: egui_context.get_mut().clone(),
        data_directory: platform::get_data_directory(),
    };
    let open_launch = move |mut context: AppContext| {
        if let Some(launch) = launch.take() {
            launch.open(&mut context);
        }
    };

    let mut app = App::new();
    app.add_plugins((plugins, EguiPlugin::default(), screens))
        .add_plugins((canvas::plugin, platform::window_plugin, screen_text::plugin))
        .insert_resource(WinitSettings { focused_mode: on_input, unfocused_mode: on_input })
        .insert_resource(EguiGlobalSettings { auto_create_primary_context: false, ..default() })
        .add_systems(Startup, connect_repaint_callback)
        .add_systems(PostStartup, open_launch)
        .add_systems(
            Update,
            (
                (request_initial_frames, handle_window_events).in_set(FrameSystems::Events),
                run_egui.in_set(FrameSystems::Ui),
                set_window_title.run_if(resource_changed::<WindowTitle>).in_set(FrameSystems::Draw),
            ),
        );
    // bevy_egui would run the pass in `PostUpdate`, too late for the sprites of the same frame.
    let egui_settings = EguiContextSettings { run_manually: true, ..default() };
    let camera = (Camera2d, Msaa::Off, Tonemapping::None);
    app.world_mut().spawn((camera, PrimaryEguiContext, egui_context, egui_settings));
    app.run()
}

/// Lets a finished task or a changed file wake an idle window.
fn connect_repaint_callback(egui: Res<UiContext>, proxy: Res<EventLoopProxyWrapper>) {
    let proxy = (**proxy).clone();
    egui.set_request_repaint_callback(move |_| _ = proxy.send_event(WinitUserEvent::WakeUp));
}

fn request_initial_frames(frame_count: Res<FrameCount>, egui: Res<UiContext>) {
    HAS_OPENED.fetch_or(frame_count.0 > 1, Ordering::Relaxed);
    if frame_count.0 < WARM_UP_FRAMES {
        egui.request_repaint();
    }
}

fn handle_window_events(
    mut resizes: MessageReader<WindowResized>,
    mut focus_changes: MessageReader<WindowFocused>,
    mut context: AppContext,
) {
    // egui gets the new size from the camera, one frame after the event.
    if resizes.read().count() > 0 {
        context.egui.request_repaint();
    }
    // A network file system reports no changes.
    if focus_changes.read().last().is_some_and(|change| change.focused) {
        context.trigger(ReloadStorage);
    }
}

fn run_egui(
    world: &mut World,
    buffers: &mut QueryState<(&mut EguiInput, &mut EguiFullOutput)>,
) -> Result {
    let input = buffers.single_mut(world)?.0.take();
    let egui = egui::Context::clone(world.resource::<UiContext>());
    let output = egui.run_ui(input, |_| run_ui_pass(world));
    buffers.single_mut(world)?.1.0 = Some(output);
    Ok(())
}

fn set_window_title(title: Res<WindowTitle>, mut window: Single<&mut Window>) {
    window.title = title.to_string();
}
