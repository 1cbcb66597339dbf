/** Square, pale stone under pitched blue roofs. */

import { SWORD } from "./humans.ts";
import {
  BLUE,
  darkenColor,
  GOLD,
  HIDE,
  LINEN,
  lightenColor,
  OUTLINE_COLOR,
  PLANK,
  SOIL,
  STONE,
  WHITE,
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
  type Path,
  placeAt,
  type Sprites,
  type Svg,
  strokePath,
} from "./svg.ts";

function drawMasonry(path: Path): Svg {
  const courses = Array.from({ length: 10 }, (_, row) => {
    const joints = Array.from({ length: 8 }, (_, i) => `M${i * 9 + (row % 2) * 4.5} ${row * 6}v6`);
    return `M0 ${row * 6}h64${joints.join("")}`;
  });
  return drawShaded(path, STONE, 2.2, strokePath(courses.join(""), darkenColor(STONE), 0.8, 0.55));
}

function drawRoof(path: Path): Svg {
  const rows = Array.from({ length: 8 }, (_, row) => `M0 ${row * 5 + 5.5}h64`);
  return drawShaded(path, BLUE, 2.2, strokePath(rows.join(""), lightenColor(BLUE, 0.35), 1));
}

function buildArch(x: number, foot: number, width: number, height: number): Path {
  const radius = width / 2;
  return `M${x - radius} ${foot}v${radius - height}a${radius} ${radius} 0 0 1 ${width} 0V${foot}Z`;
}

function drawWheat(x: number, y: number): Svg {
  return drawShaded(
    `M${x - 2} ${y}q-3 -6 -1.5 -9l1.7 2l1.8 -4l1.8 4l1.7 -2q1.5 3 -1.5 9Z`,
    GOLD,
    1,
  );
}

const HALL: Svg[] = [
  drawShape("M32 3H42L39.5 5.5L42 8H32Z", WHITE),
  drawShape(buildRect(31.3, 2.5, 1.4, 9), WOOD),
  drawMasonry(buildRect(16, 27, 32, 31)),
  drawRoof("M14 30L32 9L50 30Z"),
  drawMirrored(
    32,
    drawMasonry(buildRect(4, 31, 13, 28)),
    drawRoof("M2.5 33L10.5 13L18.5 33Z"),
    fillPath(buildArch(10.5, 46, 4, 8), OUTLINE_COLOR),
  ),
  drawShape(buildArch(32, 58, 18, 19), darkenColor(STONE, 0.18)),
  drawShaded(buildArch(32, 58, 13, 16), WOOD, 1, strokePath("M32 40v19")),
  drawShape(buildEllipse(32, 32, 4.6), GOLD),
  strokePath("M32 29.5V32h2"),
];

const FARM: Svg[] = [
  drawShaded(buildRect(4, 43, 56, 16, 3), PLANK, 1.5),
  drawMasonry(buildRect(28, 12, 6, 12)),
  drawShaded(buildRect(8, 33, 30, 20), LINEN, 2, strokePath("M8 35h30M26 35v18", WOOD, 1.6)),
  drawRoof("M4 36L11 18H35L42 36Z"),
  drawShape(buildArch(17, 53, 8, 13), WOOD),
  drawShape(buildRect(29, 41, 5.5, 5.5), GOLD),
  drawWheat(47, 47),
  drawWheat(56, 47),
  drawWheat(42, 58),
  drawWheat(49, 58),
  drawWheat(56, 58),
];

const BARRACKS: Svg[] = [
  drawRoof("M5 34L11 10H53L59 34Z"),
  drawMasonry("M4 58V28H10V32H15V28H21V32H43V28H49V32H54V28H60V58Z"),
  drawShape(buildArch(32, 58, 17, 18), OUTLINE_COLOR),
  strokePath("M28 43v14M32 41v16M36 43v14M25 47h14M25 52h14", darkenColor(STONE, 0.45), 1.1),
  drawMirrored(32, drawShape("M9 37H17V51L13 48L9 51Z", BLUE), placeAt([24, 31], 42, 1.25, SWORD)),
];

const SITE: Svg[] = [
  drawMasonry("M10 56V36H22V42H36V48H54V56Z"),
  drawShape(buildCapsule([9, 27], [32, 9], 1.7), PLANK),
  drawShape(buildCapsule([55, 27], [32, 9], 1.7), PLANK),
  drawMirrored(32, drawShape(buildRect(9, 21, 3.6, 36), PLANK)),
  drawShape(buildRect(5, 26, 54, 4), PLANK),
  strokePath("M40 30v6", HIDE),
  drawShape(buildRect(36, 35, 9, 6), STONE),
  drawShape("M32 4H44L41 7.5L44 11H32Z", BLUE),
  drawShape(buildRect(30.8, 3, 2.4, 24), WOOD),
  drawShaded(buildRect(20, 52, 18, 7, 1), BLUE, 1.5),
];

export const humanBuildings: Sprites = {
  ...drawBuilding("human_hall", HALL, {
    breaches: [
      [29, 23],
      [53, 28],
    ],
    cracks: [
      [12, 51],
      [45, 42],
    ],
    debris: STONE,
  }),
  ...drawBuilding("human_farm", FARM, {
    breaches: [
      [20, 27],
      [33, 34],
    ],
    cracks: [[25, 45]],
    debris: STONE,
  }),
  ...drawBuilding("human_barracks", BARRACKS, {
    breaches: [
      [17, 23],
      [48, 40],
    ],
    cracks: [
      [20, 48],
      [55, 50],
    ],
    debris: STONE,
  }),
  human_site: fillPath(buildRect(3, 40, 58, 21, 5), SOIL, 0.6) + drawOutlined(...SITE),
};
