/** The peon and the grunt: dark, broad and hunched. */

import {
  BLADE,
  BLOOD,
  BONE,
  CREAM,
  HIDE,
  IRON,
  LEATHER,
  lightenColor,
  ORC_SKIN,
  OUTLINE_COLOR,
  RED,
  STEEL,
} from "./palette.ts";
import { UNIT_POSES } from "./poses.ts";
import { type Body, drawEye, drawPoses } from "./rig.ts";
import {
  buildEllipse,
  buildRect,
  drawMirrored,
  drawShaded,
  drawShape,
  fillPath,
  type Sprites,
  type Svg,
  strokePath,
} from "./svg.ts";

export const AXE: Svg = [
  drawShape(buildRect(-1.6, -25, 3.2, 32, 1.5), HIDE),
  drawShaded(
    "M-6 -19.5L-2 -22Q2 -22 4 -27Q14 -19 6 -8Q3 -15 -2 -16Z",
    BLADE,
    1,
    strokePath("M4 -27Q14 -19 6 -8", STEEL, 4),
  ),
].join("");

const MALLET: Svg =
  drawShape(buildRect(-1.5, -16, 3, 22, 1.5), HIDE) +
  drawShaded(
    buildRect(-6, -20, 12, 7.5, 2),
    BLADE,
    1.5,
    strokePath("M-2 -21l4 10M2 -21l-4 10", LEATHER),
  );

function drawFace(isConscious: boolean): Svg {
  const glare = drawMirrored(
    2.5,
    fillPath("M-3.2 -2.4L1 -0.6Q-2.6 2.6 -3.2 -2.4Z", CREAM),
    fillPath(buildEllipse(-0.6, -0.5, 0.8), OUTLINE_COLOR),
    strokePath("M-3.8 -3L1.4 -0.8", OUTLINE_COLOR, 1.5),
  );
  return [
    drawShaded("M-6 -1L-15 -6Q-14 3 -6 4Z", ORC_SKIN, 1),
    drawShaded(
      "M-8 -1Q-8 -9.5 1 -9.5T9.5 -1Q13 10 2 10Q-9 10 -8 -1Z",
      lightenColor(ORC_SKIN, 0.08),
      1.5,
    ),
    isConscious ? glare : drawEye(-1, -1, false) + drawEye(6, -1, false),
    strokePath("M-3 6.5Q2.5 4.5 8.5 6.5"),
    drawMirrored(
      2.7,
      strokePath("M-3.2 6.6L-3.2 1.8L-0.6 5.8Z", OUTLINE_COLOR, 1.3),
      fillPath("M-3.3 6.6L-3.3 1.4L-0.4 6Z", BONE),
    ),
  ].join("");
}

function drawPeonHead(isConscious: boolean): Svg {
  return (
    drawFace(isConscious) + strokePath("M-4 -6q2 -1.8 5 -1.6", lightenColor(ORC_SKIN, 0.5), 1.5)
  );
}

export function drawGruntHead(isConscious: boolean): Svg {
  return [
    drawFace(isConscious),
    drawMirrored(1, drawShaded("M-6 -4Q-16 -7 -11 -18Q-10 -11 -3 -9Z", BONE, 1)),
    drawShaded(
      "M-9 -2Q-9 -12.5 1 -12.5T10.5 -2.5L5 -4L2.5 -1L0 -4Z",
      IRON,
      1.5,
      strokePath("M2 -13V-6", RED, 3),
    ),
  ].join("");
}

const PEON: Body = {
  scale: 1.06,
  legs: { length: 9, radius: 3.3, spacing: 4.8, color: LEATHER, boot: ORC_SKIN },
  arms: { length: 10, radius: 3.3, color: ORC_SKIN, hand: ORC_SKIN },
  shoulders: [10, -12],
  neck: [3, -21],
  torso: drawShaded(
    "M-10 3Q-16 -18 -3 -20Q13 -20 10.5 3L6 1L3 4L-1 1L-5 4Z",
    RED,
    2.5,
    fillPath(buildRect(-14, -3.5, 28, 2.8), LEATHER),
  ),
  head: drawPeonHead,
  weapon: MALLET,
};

const GRUNT: Body = {
  legs: { length: 11, radius: 4, spacing: 5.8, color: BLOOD, boot: LEATHER },
  arms: { length: 9.5, radius: 4, color: ORC_SKIN, hand: ORC_SKIN },
  shoulders: [11, -14],
  neck: [3, -23],
  torso:
    drawShaded(
      "M-10 2Q-19 -22 -3 -24Q17 -24 10.5 2Z",
      BLOOD,
      2.5,
      strokePath("M-12 -18L10 -3", LEATHER, 3.5),
      fillPath(buildRect(-14, -3.5, 28, 6), LEATHER),
    ) +
    drawShape("M-4 -1H7L5.5 7L1.5 5L-2.5 7Z", RED) +
    drawShape(buildEllipse(1.5, -1.5, 2.6), BONE),
  head: drawGruntHead,
  pauldron:
    drawShape("M-6 -2L-10.5 -9L-2 -6ZM-3 -6L-3.5 -13L2 -6Z", BONE) +
    drawShaded("M-7.5 3Q-8 -7.5 -0.5 -7.5T6 2Q-1 0 -7.5 3Z", RED, 1.5),
  weapon: AXE,
};

export const orcs: Sprites = {
  ...drawPoses("orc_peon", PEON, UNIT_POSES),
  ...drawPoses("orc_soldier", GRUNT, UNIT_POSES),
};
