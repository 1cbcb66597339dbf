//! How a game is shown, independently of the window. The screen and the GIF writer both draw it.
//!
//! Positions are in squares, with `y` growing downward from the board's top left corner.

#[cfg(not(target_family = "wasm"))]
mod animation;
mod atlas;
mod raster;
mod scene;
mod traits;

#[cfg(not(target_family = "wasm"))]
pub use animation::Animation;
pub use atlas::{Sprite, atlas};
pub use raster::{Canvas, rasterise};
pub use scene::{Colour, Label, Point, Quad, Scene};
pub use traits::{Presentation, ScenePresentation, TextPresentation};

use crate::common::text;
use crate::engine::{Reason, Side};
use crate::replay::Recording;

/// The time, the viewer and the visible area of a frame.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// The last tick applied to the board.
    pub tick: u32,
    /// How much of that tick has been shown, from 0 to 1.
    pub fraction: f32,
    /// Dims what this side cannot see.
    pub viewer: Option<Side>,
    /// The corners of the visible area. Anything outside it may be culled.
    pub bounds: [Point; 2],
}

impl View {
    pub fn new_unclipped(tick: u32, fraction: f32) -> Self {
        Self { tick, fraction, viewer: None, bounds: [[f32::MIN; 2], [f32::MAX; 2]] }
    }

    /// The time since `tick` began, in ticks.
    pub fn ticks_since(&self, tick: u32) -> f32 {
        self.tick.saturating_sub(tick) as f32 + self.fraction
    }

    /// Whether an object of up to two squares at `point` can be visible.
    pub fn is_visible(&self, point: Point) -> bool {
        let [min, max] = self.bounds;
        (0..2).all(|axis| (min[axis] - 2.0..=max[axis] + 2.0).contains(&point[axis]))
    }
}

/// One of a side's counts in the top bar.
pub struct StatIndicator {
    pub icon: Sprite,
    pub text: String,
    pub label: &'static str,
}

/// The inspector's description of an object, from the board alone.
pub struct ObjectDetails {
    pub icon: Sprite,
    pub title: String,
    /// The role of its brain, if it has one.
    pub role: Option<usize>,
    pub properties: Vec<(&'static str, String)>,
}

/// A command that a person can click for an agent.
pub struct ActionOption<C> {
    pub command: C,
    pub label: String,
    pub position: Option<Point>,
    /// The colour of its ring on the board, which indicates the kind of action.
    pub colour: Colour,
}

/// The outcome of a match as text.
pub struct OutcomeText {
    pub headline: String,
    pub reason: String,
}

impl<G: Presentation> Recording<G> {
    pub fn describe_outcome(&self) -> Option<OutcomeText> {
        let (outcome, report) = (self.summary.outcome?, self.report()?);
        let headline = outcome.winner.map_or("A draw".into(), |side| {
            format!(
                "{} win ({})",
                G::SIDE_TITLES[side],
                text::escape_controls(&self.setup.teams[side].name)
            )
        });
        let forfeits = Side::BOTH.into_iter().filter_map(|side| {
            let limit = report.sides[side].forfeit?.description();
            Some(format!("{} forfeit: their brains {limit}.", G::SIDE_TITLES[side]))
        });
        let reason = match outcome.reason {
            Reason::Forfeit => forfeits.collect::<Vec<_>>().join(" "),
            _ => G::explain_outcome(outcome, self.last_board()),
        };
        Some(OutcomeText { headline, reason })
    }
}
