/** Gold ore, as it is mined away. */

import { CREAM, GOLD, ROCK, WHITE } from "./palette.ts";
import {
  buildStar,
  drawOutlined,
  drawShaded,
  drawShadow,
  drawShape,
  fillPath,
  type Point,
  placeAt,
  type Sprites,
  type Svg,
} from "./svg.ts";

/** A faceted lump of gold that stands on the origin. */
function drawGold(position: Point, angle: number, size: number): Svg {
  const outline = "M-5 2L-7 -8L-1 -15L6 -10L6 1L1 3Z";
  return placeAt(
    position,
    angle,
    size,
    fillPath(outline, GOLD),
    fillPath("M1 -7L6 -10L6 1L1 3Z", "#e08f16"),
    fillPath("M-7 -8L-1 -15L6 -10L1 -7Z", CREAM),
    `<g stroke-width="${1.2 / size}">${drawShape(outline, "none")}</g>`,
  );
}

function drawRock(position: Point, size: number): Svg {
  const top = fillPath("M-9 -8L-2 -13L7 -10L1 -6Z", WHITE, 0.25);
  return placeAt(
    position,
    0,
    size,
    drawShaded("M-12 1L-9 -8L-2 -13L7 -10L12 0L3 3Z", ROCK, 2.5, top),
  );
}

function drawGlint(x: number, y: number): Svg {
  return fillPath(buildStar(x, y, 4, 5.5, 1.3), WHITE);
}

export const ore: Sprites = {
  resource_full:
    drawShadow(32, 53, 31, 9) +
    drawOutlined(
      drawRock([32, 46], 2),
      drawGold([31, 33], 0, 1.7),
      drawGold([18, 42], -28, 1.3),
      drawGold([45, 43], 26, 1.4),
      drawRock([15, 54], 0.95),
      drawRock([49, 54], 0.95),
      drawGold([32, 55], 6, 1.2),
    ) +
    drawGlint(39, 16),
  resource_half:
    drawShadow(32, 53, 27, 8) +
    drawOutlined(
      drawRock([31, 50], 1.6),
      drawGold([26, 42], -14, 1.2),
      drawGold([41, 49], 24, 1.1),
      drawRock([18, 55], 0.8),
      drawRock([46, 56], 0.65),
    ) +
    drawGlint(31, 29),
  resource_low:
    drawShadow(32, 53, 23, 7) +
    drawOutlined(drawRock([24, 52], 1.15), drawRock([44, 54], 0.7), drawGold([32, 53], 12, 1.15)),
};
