/** Round, dark huts of hide and spikes. */

import { AXE } from "./orcs.ts";
import {
  BLOOD,
  BONE,
  darkenColor,
  FLAME,
  HIDE,
  IRON,
  LEATHER,
  mixColors,
  OUTLINE_COLOR,
  RED,
  SOIL,
  WOOD,
} from "./palette.ts";
import { drawBuilding } from "./ruins.ts";
import {
  buildCapsule,
  buildEllipse,
  buildRect,
  drawMirrored,
  drawOutlined,
  drawShaded,
  drawShape,
  fillPath,
  type Point,
  placeAt,
  type Sprites,
  type Svg,
  strokePath,
} from "./svg.ts";

export const SKULL: Svg = [
  drawShaded("M-3.5 6V3.5Q-6 2.5 -6 -1Q-6 -6 0 -6T6 -1Q6 2.5 3.5 3.5V6Z", BONE, 0.8),
  drawMirrored(
    0,
    fillPath("M-4.4 -2L-0.9 -0.4Q-4 3.6 -4.4 -2Z", OUTLINE_COLOR),
    strokePath("M-1.2 4v2", OUTLINE_COLOR, 0.7),
  ),
].join("");

function drawSpike(position: Point, angle: number, size = 1): Svg {
  return placeAt(position, angle, size, drawShaded("M-2.8 1Q-4 -6 1 -12Q1 -5 2.8 1Z", BONE, 1));
}

function drawStake(x: number, foot: number, height: number): Svg {
  return drawShaded(
    `M${x - 3} ${foot}v${5 - height}l3 -5l3 5V${foot}Z`,
    mixColors(HIDE, WOOD, 0.6),
    1.6,
  );
}

const HALL: Svg[] = [
  drawMirrored(32, drawSpike([12, 30], -32, 1.1), drawSpike([23, 18], -22, 1.15)),
  drawShaded(
    "M6 36Q3 48 6 54Q32 65 58 54Q61 48 58 36Z",
    HIDE,
    2,
    strokePath("M11 38v20M17 38v22M47 38v22M53 38v20", LEATHER, 1.5),
  ),
  drawShaded(
    "M3 40Q5 13 32 12Q59 13 61 40L54 38L49 43L41 40L32 44L23 40L15 43L10 38Z",
    RED,
    3.5,
    drawMirrored(32, strokePath("M28 13Q15 22 14 43", BLOOD, 2.2)),
  ),
  drawShaded(buildEllipse(32, 13.5, 8, 3.6), IRON, 1),
  drawShape("M23 59Q22 40 32 40T41 59Z", OUTLINE_COLOR),
  fillPath("M28 59Q28 52 32 49Q36 52 36 59Z", FLAME),
  drawMirrored(32, drawShaded("M18 60Q12 45 25 37Q20 48 24 60Z", BONE, 1.2)),
  placeAt([32, 29], 0, 1.25, SKULL),
];

const FARM: Svg[] = [
  drawShaded(buildEllipse(34, 50, 27, 10), darkenColor(SOIL, 0.2), 1.5),
  drawShape(buildCapsule([27, 25], [17, 11], 1.4), WOOD),
  drawShape(buildCapsule([19, 25], [29, 11], 1.4), WOOD),
  drawShaded(
    "M7 38Q4 46 6 51Q23 58 40 51Q42 46 39 38Z",
    HIDE,
    2,
    strokePath("M11 40v13M30 40v14M35 40v14", LEATHER),
  ),
  drawShaded(
    "M3 39Q10 23 23 18Q36 23 43 39Q23 47 3 39Z",
    RED,
    2.5,
    strokePath("M22 19Q15 29 13 43M24 19Q31 29 33 43", BLOOD, 1.6),
    strokePath("M8 33Q23 39 38 33", BONE, 1.5),
  ),
  drawShape("M15 54Q15 44 20.5 44T26 54Z", OUTLINE_COLOR),
  drawShape("M41 52v6h3.5v-6ZM50 52v6h3.5v-6Z", "#b9696b"),
  drawShaded(buildEllipse(47.5, 49, 10, 7), "#e8968f", 1.6),
  drawShape(buildEllipse(57, 50, 2.6, 3.2), "#f6b9ae"),
  drawShape("M48 45L49 39.5L53 44Z", "#b9696b"),
  fillPath(buildEllipse(53, 47.5, 1), OUTLINE_COLOR),
];

const BARRACKS: Svg[] = [
  drawShaded(
    "M7 44Q7 19 32 17Q57 19 57 44Z",
    RED,
    2.5,
    drawMirrored(32, strokePath("M27 18Q16 26 16 44", BLOOD, 2.2)),
  ),
  drawMirrored(
    32,
    drawStake(6.5, 55, 24),
    drawStake(13, 58, 22),
    drawStake(19.5, 60, 21),
    strokePath("M4 48Q11 54 22 54", LEATHER, 2),
  ),
  drawShape("M23 59V41H41V59Z", OUTLINE_COLOR),
  drawMirrored(32, fillPath("M24 42H32L30 50L28 44L26 50Z", BONE)),
  drawShaded(buildRect(21, 38, 22, 5, 2), IRON, 1),
  drawMirrored(32, placeAt([31, 32], 27, 1.15, AXE)),
  drawShaded(buildEllipse(32, 30, 5.5), IRON, 1.2),
  drawShape(buildEllipse(32, 30, 2.4), BONE),
];

const SITE: Svg[] = [
  drawShape(buildCapsule([32, 52], [32, 14], 1.7), HIDE),
  drawMirrored(
    32,
    drawShape("M6 53Q6 20 37 10L38 13Q11 23 10.5 54Z", WOOD),
    drawShape("M19 57Q17 30 31 16L33 18Q22 31 23 57Z", WOOD),
  ),
  drawShaded("M7 40Q11 25 24 18L27 23Q20 34 21 44L15 40L11 45Z", RED, 2),
  drawShape(buildCapsule([20, 33], [55, 33], 1.5), HIDE),
  drawStake(41, 59, 14),
  drawStake(47, 58, 17),
  drawStake(53, 56, 14),
  drawSpike([12, 58], 60, 0.9),
];

export const orcBuildings: Sprites = {
  ...drawBuilding("orc_hall", HALL, {
    breaches: [
      [17, 29],
      [47, 29],
    ],
    cracks: [
      [50, 49],
      [40, 21],
    ],
    debris: HIDE,
  }),
  ...drawBuilding("orc_farm", FARM, {
    breaches: [
      [24, 30],
      [10, 41],
    ],
    cracks: [[33, 44]],
    debris: HIDE,
  }),
  ...drawBuilding("orc_barracks", BARRACKS, {
    breaches: [
      [44, 34],
      [19, 33],
    ],
    cracks: [
      [12, 47],
      [52, 48],
    ],
    debris: HIDE,
  }),
  orc_site: fillPath(buildEllipse(32, 51, 30, 11), SOIL, 0.6) + drawOutlined(...SITE),
};
