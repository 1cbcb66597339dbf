/** Transient effects: hits, flames and projectiles. */

import {
  BLADE,
  BLUE,
  CREAM,
  FLAME,
  GOLD,
  HIDE,
  LINEN,
  mixColors,
  OUTLINE_COLOR,
  PLANK,
  RED,
  SAND,
  STEEL,
  WHITE,
} from "./palette.ts";
import {
  applyTransform,
  buildEllipse,
  buildRect,
  buildStar,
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

/** `outline` stands on the origin; the hotter cores are smaller copies of it. */
function drawFire(outline: Path, ember: Path): Svg {
  return placeAt(
    [32, 60],
    0,
    1,
    strokePath(outline, "#8a1c10", 3),
    fillPath(outline + ember, "#f2491b"),
    applyTransform("scale(.8)", fillPath(outline, FLAME)),
    applyTransform("scale(-.58 .6)", fillPath(outline, GOLD)),
    applyTransform("scale(.32)", fillPath(outline, CREAM)),
  );
}

const NUGGET: Path = "M7 40L15 18L38 10L57 28L52 48L30 55Z";
const CLOUD: Path =
  "M14 50a9 9 0 0 1 -1 -18a11 11 0 0 1 17 -10a10 10 0 0 1 18 7a10.5 10.5 0 0 1 0 21q-7 5 -16 1q-10 4 -18 -1Z";

export const effects: Sprites = {
  hit:
    drawOutlined(
      drawShape(
        "M32 4L38 21L55 11L46 28L61 35L44 40L50 57L35 46L25 60L22 43L4 44L17 31L8 14L25 20Z",
        FLAME,
      ),
    ) +
    fillPath(buildStar(32, 33, 7, 19, 9), GOLD) +
    fillPath(buildStar(32, 33, 7, 11, 6), WHITE),
  miss: [
    ["M8 48Q14 10 56 12Q24 20 8 48Z", 1] as const,
    ["M22 52Q28 28 56 26Q35 34 22 52Z", 0.8] as const,
    ["M37 54Q41 42 55 40Q45 45 37 54Z", 0.6] as const,
  ]
    .map(
      ([path, opacity]) =>
        strokePath(path, OUTLINE_COLOR, 3, 0.35 * opacity) + fillPath(path, WHITE, opacity),
    )
    .join(""),
  nugget: [
    strokePath(NUGGET, OUTLINE_COLOR, 8),
    fillPath(NUGGET, GOLD),
    fillPath("M36 32L57 28L52 48L30 55Z", "#e08f16"),
    fillPath("M15 18L38 10L57 28L36 32Z", CREAM),
    fillPath(buildStar(44, 17, 4, 13, 3.2), WHITE),
  ].join(""),
  dust:
    fillPath(CLOUD, SAND) +
    placeAt([2, 1], 0, 0.9, fillPath(CLOUD, mixColors(SAND, LINEN, 0.6))) +
    fillPath(buildEllipse(8, 20, 3) + buildEllipse(56, 18, 4), SAND, 0.8),
  fire_0: drawFire(
    "M0 0C-22 0 -24 -20 -15 -34Q-14 -26 -9 -25Q-11 -44 4 -55Q1 -40 10 -31Q15 -33 15 -40C26 -22 22 0 0 0Z",
    buildEllipse(-14, -46, 2, 3),
  ),
  fire_1: drawFire(
    "M0 0C-22 0 -24 -22 -17 -40Q-13 -31 -8 -30Q1 -39 -5 -53Q13 -44 11 -24Q17 -25 19 -32C24 -16 20 0 0 0Z",
    buildEllipse(16, -46, 2, 3),
  ),
  human_shot: drawOutlined(
    drawShape("M4 24H14L21 32L14 40H4L9 32Z", BLUE),
    drawShape(buildRect(8, 30, 40, 4, 2), PLANK),
    drawShaded("M43 24L61 32L43 40L46 32Z", STEEL, 1.5),
  ),
  orc_shot: drawOutlined(
    drawShape(buildRect(3, 29.5, 40, 5, 2), HIDE),
    drawShape("M36 30Q28 19 17 22L24 26L20 30ZM36 34Q28 45 17 42L24 38L20 34Z", RED),
    drawShaded("M35 21L46 27L47 24L61 32L47 40L46 37L35 43L39 32Z", BLADE, 2),
  ),
  fault:
    drawOutlined(
      drawShaded(
        "M20 5H44Q57 5 57 18V35Q57 48 44 48H33L18 60L20 48Q7 48 7 35V18Q7 5 20 5Z",
        GOLD,
        2.5,
      ),
    ) +
    drawMirrored(32, fillPath("M32.5 11H26.5L28.5 32H32.5Z", OUTLINE_COLOR)) +
    fillPath(buildEllipse(32, 39, 4.2), OUTLINE_COLOR),
};
