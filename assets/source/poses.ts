/** The frames of each animation. */

import { GOLD, WHITE } from "./palette.ts";
import { type Pose, STANDING } from "./rig.ts";
import { buildStar, drawOutlined, drawShape, fillPath, strokePath } from "./svg.ts";

function buildPose(changes: Partial<Pose>): Pose {
  return { ...STANDING, ...changes };
}

const SWOOSH = fillPath("M33 3Q64 5 62 38Q56 12 33 3Z", WHITE, 0.85);
const STARS = drawOutlined(
  drawShape(buildStar(12, 19, 5, 5, 2.5), GOLD),
  drawShape(buildStar(25, 14, 5, 4, 2), GOLD),
);
const SPRAWLED = buildPose({
  tilt: -90,
  advance: 4,
  nearFoot: [-0.1, 0],
  farFoot: [0.25, 0.1],
  nearArm: 172,
  farArm: 150,
  isConscious: false,
});

export const UNIT_POSES: Record<string, Pose> = {
  stand: STANDING,
  walk_0: buildPose({
    nearFoot: [0.55, 0.04],
    farFoot: [-0.6, 0.1],
    nearArm: 208,
    farArm: 138,
    weapon: 7,
    lean: 2,
    crouch: 1,
  }),
  walk_1: buildPose({ nearFoot: [0, 0], farFoot: [0, 0.3], weapon: 4, lean: 2, crouch: -1 }),
  walk_2: buildPose({
    nearFoot: [-0.35, 0.1],
    farFoot: [0.35, 0.04],
    nearArm: 165,
    farArm: 150,
    weapon: 12,
    lean: 2,
    crouch: 1,
  }),
  walk_3: buildPose({ nearFoot: [0.1, 0.3], farFoot: [-0.2, 0], weapon: 4, lean: 2, crouch: -1 }),
  swing_0: buildPose({
    nearFoot: [-0.2, 0],
    farFoot: [0.25, 0.15],
    nearArm: 160,
    farArm: 71,
    weapon: -2,
    lean: -12,
    crouch: 3,
  }),
  swing_1: buildPose({
    nearFoot: [-0.3, 0],
    farFoot: [0.4, 0],
    nearArm: 210,
    farArm: 142,
    weapon: 30,
    lean: 7,
    crouch: 1.5,
    advance: -6,
    overlay: SWOOSH,
  }),
  swing_2: buildPose({
    nearFoot: [-0.35, 0.05],
    farFoot: [0.35, 0],
    nearArm: 215,
    farArm: 185,
    weapon: 70,
    lean: 14,
    crouch: 3,
    advance: -6,
  }),
  fall_0: buildPose({
    tilt: -32,
    advance: 3,
    farFoot: [0.1, 0.1],
    nearArm: 215,
    farArm: 85,
    crouch: 2,
    isConscious: false,
  }),
  fall_1: SPRAWLED,
};

export const ATHLETE_POSES: Record<string, Pose> = {
  stand: buildPose({ nearArm: 198, farArm: 160, advance: 2 }),
  run_0: buildPose({
    nearFoot: [0.65, 0.1],
    farFoot: [-0.75, 0.25],
    nearArm: 238,
    farArm: 105,
    lean: 10,
  }),
  run_1: buildPose({
    nearFoot: [0.15, 0],
    farFoot: [-0.1, 0.35],
    nearArm: 190,
    farArm: 160,
    lean: 12,
    crouch: 1.5,
  }),
  run_2: buildPose({
    nearFoot: [-0.55, 0.25],
    farFoot: [0.5, 0.1],
    nearArm: 115,
    farArm: 205,
    lean: 10,
  }),
  run_3: buildPose({
    nearFoot: [0.3, 0.35],
    farFoot: [-0.25, 0],
    nearArm: 170,
    farArm: 175,
    lean: 12,
    crouch: 1.5,
  }),
  throw: buildPose({
    nearFoot: [-0.45, 0.15],
    farFoot: [0.35, 0],
    nearArm: 225,
    farArm: 52,
    lean: 8,
    crouch: 1.5,
    advance: -1,
    overlay: strokePath("M44 5q11 2 16 12M50 4q6 2 10 7", WHITE, 1.6, 0.85),
  }),
  tackle: buildPose({
    tilt: 42,
    nearFoot: [-0.25, 0.15],
    farFoot: [0, 0.2],
    nearArm: 85,
    farArm: 80,
    crouch: 2,
    overlay: strokePath("M4 18h12M2 26h9M9 10h13", WHITE, 2, 0.85),
  }),
  down: { ...SPRAWLED, overlay: STARS },
};
