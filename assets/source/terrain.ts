/** Grass and water. Detail stays clear of the edges, so any tile joins any other. */

import {
  darkenColor,
  GOLD,
  GRASS,
  LINEN,
  lightenColor,
  mixColors,
  ROCK,
  WATER,
} from "./palette.ts";
import {
  buildEllipse,
  buildRect,
  buildVariants,
  fillPath,
  offsetPoint,
  type Point,
  type Sprites,
  type Svg,
  strokePath,
  translateTo,
} from "./svg.ts";

const DEEP_GRASS = mixColors(GRASS, "#2f6a38", 0.35);

/** Evenly spread points inside a tile, different for each seed. */
function scatterPoints(seed: number, count: number, margin: number): Point[] {
  const spread = (value: number): number => Math.round(margin + (value % 1) * (64 - 2 * margin));
  return Array.from({ length: count }, (_, i) => [
    spread(seed * 0.37 + i * 0.7549),
    spread(seed * 0.61 + i * 0.5698),
  ]);
}

function drawTuft(x: number, y: number): Svg {
  return translateTo(
    x,
    y,
    fillPath("M-4 0L-7 -6L-2 -3L-1 -9L2 -3L6 -7L4 0Z", DEEP_GRASS),
    strokePath("M-1 -6L0 -1", lightenColor(GRASS, 0.15), 1),
  );
}

function drawFlower(x: number, y: number, color: string): Svg {
  const petals = [0, 72, 144, 216, 288].map((turn) =>
    buildEllipse(...offsetPoint([x, y], turn, 1.7), 1.2),
  );
  return (
    strokePath(`M${x} ${y}v5`, DEEP_GRASS) +
    fillPath(petals.join(""), color) +
    fillPath(buildEllipse(x, y, 1), GOLD)
  );
}

function drawPebble(x: number, y: number, size: number): Svg {
  return (
    fillPath(buildEllipse(x + 0.6, y + 1.2, size + 0.5, size * 0.7), darkenColor(GRASS, 0.2)) +
    fillPath(buildEllipse(x, y, size, size * 0.7), mixColors(lightenColor(ROCK), GRASS, 0.3))
  );
}

const FEATURES: Svg[] = [
  drawTuft(24, 38) + drawTuft(36, 44),
  drawFlower(20, 24, mixColors(LINEN, GRASS, 0.25)) +
    drawFlower(29, 31, mixColors(LINEN, GRASS, 0.25)),
  drawPebble(40, 40, 3.6) + drawPebble(33, 45, 2.2) + drawPebble(46, 46, 1.7),
  drawTuft(42, 27) + drawFlower(23, 44, mixColors(GOLD, GRASS, 0.4)),
];

function drawGround(variant: number): Svg {
  return [
    fillPath(buildRect(0, 0, 64, 64), GRASS),
    ...scatterPoints(variant + 3, 3, 14).map(([x, y], i) =>
      fillPath(
        buildEllipse(x, y, 12 - i, 5) + buildEllipse(x + 3, y + 4, 7, 4),
        i % 2 ? DEEP_GRASS : lightenColor(GRASS, 0.2),
        0.14,
      ),
    ),
    ...scatterPoints(variant, 6, 5).map(([x, y], i) =>
      strokePath(
        `M${x} ${y}l-1 -2.5M${x + 2.5} ${y}l0.8 -3`,
        i % 2 ? DEEP_GRASS : lightenColor(GRASS, 0.2),
        1.2,
        0.55,
      ),
    ),
    FEATURES[variant - 4] ?? "",
  ].join("");
}

function drawWater(variant: number): Svg {
  const ripples = scatterPoints(variant + 1, 3, 11).map(([x, y], i) =>
    strokePath(
      `M${x - 8} ${y}q4 3 8 0q4 3 8 0`,
      i === 1 ? darkenColor(WATER, 0.15) : mixColors(WATER, "#bfeaff", 0.28),
      1.6,
    ),
  );
  return fillPath(buildRect(0, 0, 64, 64), WATER) + ripples.join("");
}

export const terrain: Sprites = {
  ...buildVariants("ground", 8, drawGround),
  ...buildVariants("water", 4, drawWater),
};
