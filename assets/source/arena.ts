/** The Kanonball arena, its ball and the teams' colors. */

import {
  BLOOD,
  BLUE,
  CREAM,
  darkenColor,
  FLAME,
  GOLD,
  lightenColor,
  mixColors,
  OUTLINE_COLOR,
  RED,
  SKY,
  STONE,
  WHITE,
} from "./palette.ts";
import {
  buildEllipse,
  buildRect,
  buildStar,
  buildVariants,
  drawOutlined,
  drawShaded,
  drawShadow,
  drawShape,
  fillPath,
  type Path,
  placeAt,
  type Sprites,
  type Svg,
  strokePath,
} from "./svg.ts";

const FLOOR = "#948875";
const BRICK = "#4a4452";

const HOOPS: Svg = strokePath("M0 16h64M0 28h64M0 40h64M0 52h64", OUTLINE_COLOR, 5, 0.75);
const STRIPES: Svg = strokePath("M8 0v64M20 0v64M32 0v64M44 0v64M56 0v64", WHITE, 5.5);

const BALL: Svg = drawShaded(
  buildEllipse(0, 0, 26),
  FLAME,
  5,
  strokePath("M-27 -3Q0 14 27 -3M-3 -27Q14 0 -3 27", OUTLINE_COLOR, 7),
  strokePath("M-27 -3Q0 14 27 -3M-3 -27Q14 0 -3 27", GOLD, 4),
  strokePath("M-18 -8Q-16 -16 -8 -18", CREAM, 4.5),
);

function drawGoal(frame: string, net: string, pattern: Svg): Svg {
  const mesh: Path = Array.from(
    { length: 14 },
    (_, i) => `M${i * 8 - 48} 8l48 48m0 -48l-48 48`,
  ).join("");
  return (
    drawShadow(32, 55, 31, 8) +
    drawOutlined(
      drawShaded(
        buildRect(9, 13, 46, 39),
        net,
        0,
        strokePath(mesh, mixColors(net, WHITE, 0.55), 1.1),
        fillPath(buildRect(9, 45, 46, 8), OUTLINE_COLOR, 0.25),
      ),
      drawShaded("M4 58V14Q4 7 11 7H53Q60 7 60 14V58H51V16H13V58Z", frame, 1.5, pattern),
      drawShape(buildStar(32, 12, 5, 9, 4.4), GOLD),
    )
  );
}

function drawBanner(outline: Path, color: string, pattern: Svg): Svg {
  return drawOutlined(
    drawShaded(outline, color, 2.5, pattern),
    placeAt([32, 29], 0, 0.42, BALL),
    drawShape(buildRect(7, 4, 50, 5, 2.5), GOLD),
  );
}

function drawFloor(variant: number): Svg {
  const slab = variant === 0 ? FLOOR : darkenColor(FLOOR, 0.05);
  const wear = variant === 0 ? "M14 46h7M44 16h5" : "M40 50l5 -5l-1 -5M14 18h6";
  return [
    fillPath(buildRect(0, 0, 64, 64), darkenColor(FLOOR, 0.16)),
    fillPath(buildRect(1, 1, 62, 62, 3), slab),
    strokePath("M3 58V3H58", lightenColor(slab, 0.08), 2),
    strokePath(wear, darkenColor(slab, 0.1)),
  ].join("");
}

function drawWall(): Svg {
  const bricks = [0, 1, 2, 3].flatMap((row) =>
    [0, 1, 2].map((column) => {
      const [x, y] = [column * 32 - (row % 2) * 16 + 1, row * 16 + 1];
      const color = lightenColor(BRICK, ((row + (column % 2) * 2) % 3) * 0.04);
      return (
        fillPath(buildRect(x, y, 30, 14, 2), color) +
        strokePath(`M${x + 2} ${y + 1.5}h26`, lightenColor(color, 0.15), 1.5)
      );
    }),
  );
  return fillPath(buildRect(0, 0, 64, 64), darkenColor(BRICK, 0.55)) + bricks.join("");
}

export const arena: Sprites = {
  red_goal: drawGoal(RED, darkenColor(BLOOD, 0.4), HOOPS),
  blue_goal: drawGoal(BLUE, mixColors(SKY, BLUE, 0.4), STRIPES),
  red_banner: drawBanner("M11 7H53V60L32 49L11 60Z", RED, HOOPS),
  blue_banner: drawBanner("M11 7H53V47L32 61L11 47Z", BLUE, STRIPES),
  ball: strokePath(buildEllipse(32, 32, 26), OUTLINE_COLOR, 7) + placeAt([32, 32], 0, 1, BALL),
  pad:
    fillPath(buildEllipse(32, 33, 30), darkenColor(FLOOR, 0.35)) +
    fillPath(buildEllipse(32, 31.5, 28), lightenColor(FLOOR, 0.38)) +
    fillPath(buildEllipse(32, 31.5, 20), lightenColor(FLOOR, 0.22)) +
    strokePath(buildEllipse(32, 31.5, 20), darkenColor(FLOOR, 0.15), 1.5),
  ...buildVariants("floor", 2, drawFloor),
  pillar:
    drawShadow(33, 55, 25, 8) +
    drawOutlined(
      drawShaded(buildRect(14, 48, 36, 11, 2), darkenColor(STONE, 0.15), 2),
      drawShaded(
        "M19 16H45V49Q32 55 19 49Z",
        STONE,
        4,
        strokePath("M25 18v34M32 18v35M39 18v34", darkenColor(STONE), 1.5),
      ),
      drawShaded(
        buildRect(14, 4, 36, 16, 2),
        darkenColor(STONE, 0.15),
        1,
        fillPath(buildRect(14, 4, 36, 10), lightenColor(STONE)),
      ),
    ),
  wall: drawWall(),
};
