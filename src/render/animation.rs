//! A recording as an animated GIF.

use std::io::{self, Write};
use std::ops::Range;

use color_quant::NeuQuant;
use image::RgbaImage;

use super::{Canvas, Colour, Point, Presentation, Quad, Scene, Sprite, View};
use crate::engine::Side;
use crate::replay::{Cursor, Recording};

/// The duration of a frame, and of the last frame, in hundredths of a second.
const FRAME_DELAY: u16 = 8;
const LAST_FRAME_DELAY: u16 = 200;
/// The transparent palette index, for a pixel that is the same as in the previous frame.
const UNCHANGED: u8 = 255;
const BACKGROUND_COLOUR: Colour = [24, 26, 36, 255];

/// The options of an animation.
pub struct Animation {
    pub ticks: Range<u32>,
    /// A multiple of the normal playback speed.
    pub speed: f32,
    /// The board's longer side, in pixels.
    pub size: u16,
}

impl Animation {
    /// Writes the file. It calls `progress` with the index of each frame and of the last.
    pub fn write<G: Presentation>(
        &self,
        recording: &Recording<G>,
        file: &mut dyn Write,
        mut progress: impl FnMut(u32, u32),
    ) -> io::Result<()> {
        let mut frame_renderer = FrameRenderer::new(recording, self.size);
        let ticks_per_frame =
            f64::from(self.speed * G::TICKS_PER_SECOND) * f64::from(FRAME_DELAY) / 100.0;
        let last = (self.ticks.len() as f64 / ticks_per_frame).ceil() as u32;
        let mut render_frame = |frame: u32| {
            let time = f64::from(self.ticks.start) + f64::from(frame) * ticks_per_frame;
            frame_renderer.render_frame(time.min(self.ticks.end.into()), &self.ticks)
        };
        let samples: Vec<_> = (0..=8).map(|eighth| render_frame(last * eighth / 8)).collect();
        let mut palette = Palette::new(&samples);
        let (width, height) = (samples[0].width() as u16, samples[0].height() as u16);
        let mut gif =
            gif::Encoder::new(file, width, height, &palette.colours()).map_err(to_io_error)?;
        gif.set_repeat(gif::Repeat::Infinite).map_err(to_io_error)?;
        let mut displayed = vec![UNCHANGED; usize::from(width) * usize::from(height)];
        for frame_index in 0..=last {
            let mut frame =
                encode_changes(&mut displayed, &render_frame(frame_index), &mut palette);
            frame.delay = if frame_index == last { LAST_FRAME_DELAY } else { FRAME_DELAY };
            gif.write_frame(&frame).map_err(to_io_error)?;
            progress(frame_index, last);
        }
        gif.into_inner().map(drop).map_err(to_io_error)
    }
}

fn to_io_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}

/// The rectangle of `image` that differs from `displayed`, which it then updates.
fn encode_changes(
    displayed: &mut [u8],
    image: &RgbaImage,
    palette: &mut Palette,
) -> gif::Frame<'static> {
    let width = image.width() as usize;
    let mut changes = vec![UNCHANGED; displayed.len()];
    let (mut left, mut top, mut right, mut bottom) = (width, displayed.len(), 0, 0);
    for (offset, &pixel) in image.as_chunks().0.iter().enumerate() {
        let index = palette.find_index(pixel);
        if index != displayed[offset] {
            (displayed[offset], changes[offset]) = (index, index);
            let (x, y) = (offset % width, offset / width);
            (left, top, right, bottom) = (left.min(x), top.min(y), right.max(x), y);
        }
    }
    let (left, top) = (left.min(right), top.min(bottom));
    let rows = changes.chunks(width).take(bottom + 1).skip(top);
    gif::Frame {
        left: left as u16,
        top: top as u16,
        width: (right + 1 - left) as u16,
        height: (bottom + 1 - top) as u16,
        transparent: Some(UNCHANGED),
        buffer: rows.flat_map(|row| &row[left..=right]).copied().collect(),
        ..Default::default()
    }
}

/// One set of colours for all frames, so that unchanged pixels compress to nothing.
struct Palette {
    quantizer: NeuQuant,
    /// The index for each colour of 6 bits a channel that has been looked up.
    index_cache: Vec<u8>,
}

impl Palette {
    fn new(samples: &[RgbaImage]) -> Self {
        // Each colour counts once in a frame, or the grass would take most of the palette.
        let mut colours = Vec::new();
        for sample in samples {
            let mut is_new = vec![true; 1 << 18];
            let pixels = sample.as_chunks().0.iter().enumerate();
            let sampled = pixels.filter(|&(offset, &pixel)| {
                std::mem::take(&mut is_new[Self::get_cache_key(pixel)]) || offset % 61 == 0
            });
            colours.extend(sampled.flat_map(|(_, pixel)| pixel));
        }
        Self {
            quantizer: NeuQuant::new(1, UNCHANGED.into(), &colours),
            index_cache: vec![UNCHANGED; 1 << 18],
        }
    }

    fn get_cache_key([r, g, b, _]: Colour) -> usize {
        usize::from(r >> 2) << 12 | usize::from(g >> 2) << 6 | usize::from(b >> 2)
    }

    fn colours(&self) -> Vec<u8> {
        self.quantizer.color_map_rgb()
    }

    fn find_index(&mut self, pixel: Colour) -> u8 {
        let cached = &mut self.index_cache[Self::get_cache_key(pixel)];
        if *cached == UNCHANGED {
            *cached = self.quantizer.index_of(&pixel) as u8;
        }
        *cached
    }
}

/// Renders the board, under a status bar that shows the score.
struct FrameRenderer<'r, G: Presentation> {
    recording: &'r Recording<G>,
    cursor: Cursor<G>,
    bounds: [Point; 2],
    /// The height of the status bar, in squares.
    status_bar_height: f32,
    ground: Canvas,
    ground_image: RgbaImage,
}

impl<'r, G: Presentation> FrameRenderer<'r, G> {
    fn new(recording: &'r Recording<G>, size: u16) -> Self {
        const MARGIN: f32 = 1.0;
        let board = G::board_size(&recording.resolved).map(|length| length + 2.0 * MARGIN);
        let mut scale = f32::from(size) / board[0].max(board[1]);
        // With whole pixels to a square, equal tiles are equal bytes and compress well.
        if scale > 8.0 {
            scale = scale.floor();
        }
        let status_bar_height = (board[0] * scale / 16.0).ceil();
        let pixels = [board[0] * scale, board[1] * scale + status_bar_height]
            .map(|length| length.round().max(1.0));
        let (corner, extent) =
            ([-MARGIN, -MARGIN - status_bar_height / scale], pixels.map(|length| length / scale));
        let bounds = [corner, [corner[0] + extent[0], corner[1] + extent[1]]];
        let mut ground = Canvas::new(pixels.map(|length| length as u32));
        ground.paint(&G::draw_ground(&recording.resolved), bounds);
        ground.fill_background(BACKGROUND_COLOUR);
        let (cursor, ground_image) = (recording.initial_cursor(), ground.to_image());
        Self {
            recording,
            cursor,
            bounds,
            status_bar_height: status_bar_height / scale,
            ground,
            ground_image,
        }
    }

    /// `time` is in ticks.
    fn render_frame(&mut self, time: f64, ticks: &Range<u32>) -> RgbaImage {
        let tick_count = time.ceil() as u32;
        self.recording.seek(&mut self.cursor, tick_count);
        let tick = tick_count.saturating_sub(1);
        let view = View::new_unclipped(tick, (time - f64::from(tick)) as f32);
        let mut scene = Scene::default();
        G::draw_board(&self.recording.resolved, &self.cursor.board, &view, &mut scene);
        let elapsed = (time - f64::from(ticks.start)) / ticks.len() as f64;
        scene.quads.extend(self.draw_status_bar(elapsed as f32));
        let mut image = self.ground_image.clone();
        self.ground.overlay(&scene.quads, self.bounds, &mut image);
        image
    }

    fn draw_status_bar(&self, elapsed: f32) -> Vec<Quad> {
        let ([[left, top], [right, _]], unit) = (self.bounds, self.status_bar_height);
        let (start, length) = (left + 1.2 * unit, right - left - 2.4 * unit);
        let share = G::score_share(&self.cursor.board);
        let bar = |from: f32, to: f32, y: f32, height: f32, colour| {
            let corner = [start + from * length, top + y * unit];
            Quad::new_rectangle(corner, [(to - from) * length, height * unit], colour)
        };
        let badge = |sprite, side: Side, inset: f32| {
            let x = [left + inset * unit, right - inset * unit][side];
            Quad::new(sprite, [x, top + unit / 2.0]).scaled(0.9 * unit)
        };
        let mut quads = vec![
            Quad::new_rectangle([left, top], [right - left, unit], BACKGROUND_COLOUR),
            bar(0.0, share, 0.24, 0.36, G::SIDE_COLOURS[0]),
            bar(share, 1.0, 0.24, 0.36, G::SIDE_COLOURS[1]),
            bar(0.498, 0.502, 0.14, 0.56, [255; 4]),
            bar(0.0, elapsed, 0.78, 0.06, [150, 155, 170, 255]),
        ];
        quads.extend(Side::BOTH.map(|side| badge(G::banner_sprite(side), side, 0.6)));
        let outcome = self.recording.summary.outcome;
        if let Some(winner) = outcome.and_then(|outcome| outcome.winner)
            && self.cursor.tick_count == self.recording.tick_count()
        {
            quads.push(badge(Sprite::from_name("icon_trophy"), winner, 1.6));
        }
        quads
    }
}
