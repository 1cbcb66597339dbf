//! The software renderer, and animations.

use std::f32::consts::FRAC_PI_2;

use wozcraft::games::war::War;
use wozcraft::render::{Animation, Quad, ScenePresentation, Sprite, rasterise};

use crate::support::{board, melee};

const RED: [u8; 4] = [255, 0, 0, 255];
const UNIT: [[f32; 2]; 2] = [[0.0; 2], [1.0; 2]];

#[test]
fn a_partly_covered_pixel_gets_partial_alpha() {
    let image = rasterise(&[Quad::new_rectangle([0.0; 2], [0.375, 1.0], RED)], UNIT, [4, 1]);
    assert_eq!(image.into_raw(), [RED, [255, 0, 0, 128], [0; 4], [0; 4]].concat());
}

#[test]
fn tiles_leave_no_seam_at_any_scale() {
    let ground = War::draw_ground(&melee().play(0).recording.resolved);
    for pixels in [[3, 1], [37, 13], [401, 146]] {
        let image = rasterise(&ground, [[0.0; 2], [11.0, 4.0]], pixels);
        assert!(image.pixels().all(|pixel| pixel[3] == 255));
    }
}

#[test]
fn a_quad_can_be_mirrored_and_rotated() {
    let quad = Quad::new(Sprite::from_name("human_peon_stand"), [0.5; 2]);
    let alpha = |image: image::RgbaImage| image.pixels().map(|pixel| pixel[3]).collect::<Vec<_>>();
    let draw = |quad| rasterise(&[quad], UNIT, [32, 32]);
    for (changed, expected) in [
        (quad.mirrored(true), image::imageops::flip_horizontal(&draw(quad))),
        (Quad { angle: FRAC_PI_2, ..quad }, image::imageops::rotate90(&draw(quad))),
    ] {
        assert_ne!(alpha(draw(changed)), alpha(draw(quad)));
        assert!(alpha(draw(changed)).iter().zip(alpha(expected)).all(|(a, b)| a.abs_diff(b) <= 1));
    }
}

#[test]
fn an_animation_has_a_frame_every_80_ms_and_later_frames_hold_only_changes() {
    let played = board("P..h ....")
        .rule("timeout_secs", 4)
        .human("peon", "if turn == 1 then return 'e' end")
        .finish();
    let mut file = Vec::new();
    Animation { ticks: 0..40, speed: 2.0, size: 120 }
        .write(&played.recording, &mut file, |_, _| {})
        .unwrap();
    let frames: Vec<_> =
        gif::Decoder::new(&file[..]).unwrap().into_iter().map(Result::unwrap).collect();
    assert_eq!((frames.len(), frames[0].width, frames[0].delay), (26, 120, 8));
    let count_opaque_pixels = |index: usize| {
        frames[index].buffer.iter().filter(|&&it| Some(it) != frames[index].transparent).count()
    };
    assert_eq!(count_opaque_pixels(0), frames[0].buffer.len());
    let [whole, walking, standing] = [0, 1, 20].map(count_opaque_pixels);
    assert!(standing < 40 && (100..whole / 5).contains(&walking), "{whole} {walking} {standing}");
}
