/** The peasant and the footman: light, slim and upright. */

import {
  BLUE,
  darkenColor,
  GOLD,
  LINEN,
  OUTLINE_COLOR,
  SKIN,
  STEEL,
  WHITE,
  WOOD,
} from "./palette.ts";
import { UNIT_POSES } from "./poses.ts";
import { type Body, drawEye, drawPoses } from "./rig.ts";
import {
  buildEllipse,
  buildRect,
  drawShaded,
  drawShape,
  fillPath,
  type Sprites,
  type Svg,
  strokePath,
} from "./svg.ts";

export const SWORD: Svg = [
  drawShape(buildRect(-1.4, -4, 2.8, 10, 1.4), GOLD),
  drawShaded(
    "M-2.8 -5V-22L0 -27L2.8 -22V-5Z",
    WHITE,
    0,
    fillPath(buildRect(0, -28, 4, 24), darkenColor(STEEL, 0.15)),
  ),
  drawShape(buildRect(-5.5, -6.2, 11, 3, 1.5), GOLD),
].join("");

const PICKAXE: Svg =
  drawShape(buildRect(-1.4, -22, 2.8, 29, 1.4), WOOD) +
  drawShaded("M-9 -16Q0 -28 11 -14Q1 -19 -9 -16Z", STEEL, 1);

const SHIELD: Svg = drawShaded(
  "M-7 -8Q0.5 -11 8 -8V0Q8 7 0.5 11Q-7 7 -7 0Z",
  BLUE,
  2,
  fillPath("M-1.2 -12h3.4v24h-3.4ZM-8 -4v3.4h17v-3.4Z", WHITE),
);

function drawPeasantHead(isConscious: boolean): Svg {
  return [
    drawShaded(buildRect(-8, -8, 17, 17, 7.5), SKIN, 1.2),
    drawShaded(
      "M-8 4Q-13 -9 -2 -11Q3 -13 7 -10L11 -10Q11 -3 3 -4Q0 -2 -3 -3L-4.5 4Z",
      "#ffd45e",
      1.5,
    ),
    drawEye(1.3, 0.8, isConscious),
    drawEye(6.2, 0.8, isConscious),
    strokePath("M2 5.2q1.8 1.2 3.4 0", "#a2503c", 1),
  ].join("");
}

export function drawFootmanHead(isConscious: boolean): Svg {
  return [
    drawShaded("M2 -8Q3 -16 -5 -14.5Q-13 -13 -14 -3Q-10 -7 -6 -5Z", BLUE, 1.5),
    drawShaded("M-8.5 7V-1Q-8.5 -10 0.5 -10T9.5 -1V7Q1 11 -8.5 7Z", STEEL, 1.8),
    drawShape("M-2 -2H9.5V3L6.5 4V8.6H2V4L-2 3Z", SKIN),
    drawEye(1.4, 0.9, isConscious),
    drawEye(6.8, 0.9, isConscious),
    drawShape(buildRect(-9.2, -4.4, 19.6, 2.8, 1.2), WHITE),
    strokePath("M-5 -6.5q1.5 -1.8 4 -2", WHITE, 1.3),
  ].join("");
}

const PEASANT: Body = {
  scale: 1.07,
  legs: { length: 12, radius: 2.7, spacing: 3.2, color: BLUE, boot: WOOD },
  arms: { length: 9, radius: 2.6, color: LINEN, hand: SKIN },
  shoulders: [6.5, -12],
  neck: [0.5, -23],
  torso: drawShaded(
    "M-7 2L-7.5 -12Q-7 -16 0 -16T7.5 -12L7 2Z",
    LINEN,
    1.5,
    fillPath("M-8 3V-4H-3.5V-17H-1V-9H3.5V-17H6V-4H8V3Z", BLUE),
  ),
  head: drawPeasantHead,
  weapon: PICKAXE,
};

const FOOTMAN: Body = {
  legs: { length: 13, radius: 2.9, spacing: 3.5, color: STEEL, boot: darkenColor(STEEL, 0.35) },
  arms: { length: 9.5, radius: 2.8, color: STEEL, hand: STEEL },
  shoulders: [7.5, -13],
  neck: [0.5, -25],
  torso: drawShaded(
    "M-8.5 4L-7 -4L-8.5 -13Q-8 -18 0 -18T8.5 -13L7 -4L8.5 4Z",
    BLUE,
    1.5,
    fillPath(buildRect(0, -18, 4.5, 23), WHITE),
    fillPath(buildRect(-9, -5, 18, 2.6), OUTLINE_COLOR),
    fillPath(buildRect(0.8, -5.4, 3, 3.4), GOLD),
  ),
  head: drawFootmanHead,
  pauldron: drawShaded(buildEllipse(0, -1, 4.8, 4), STEEL, 1.2),
  weapon: SWORD,
  shield: SHIELD,
};

export const humans: Sprites = {
  ...drawPoses("human_peon", PEASANT, UNIT_POSES),
  ...drawPoses("human_soldier", FOOTMAN, UNIT_POSES),
};
