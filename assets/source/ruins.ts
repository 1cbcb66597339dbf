/** Damage to buildings, and what is left when one falls. */

import { darkenColor, HIDE, LEATHER, OUTLINE_COLOR, ROCK, SOIL, STONE, WOOD } from "./palette.ts";
import {
  buildCapsule,
  buildEllipse,
  buildRect,
  drawOutlined,
  drawShaded,
  drawShadow,
  drawShape,
  fillPath,
  type Point,
  placeAt,
  type Sprites,
  type Svg,
  strokePath,
} from "./svg.ts";

const BREACH: Svg = [
  fillPath(buildEllipse(0, 0, 10, 8), OUTLINE_COLOR, 0.25),
  fillPath("M-8 -1L-4 -3L-4 -7L1 -4L6 -6L5 -1L9 3L3 4L1 7L-3 4L-7 5Z", OUTLINE_COLOR),
  strokePath("M-5 -2L1 2M4 -3L3 1", WOOD, 1.5),
].join("");

const CRACK: Svg = strokePath("M0 -7L-2 -3L2 0L-1 4L1 7M2 0L5 1", OUTLINE_COLOR, 1.4);

function drawBoulder(position: Point, size: number, color: string): Svg {
  return placeAt(position, 0, size, drawShaded("M-5 3L-4 -2L1 -4L5 -1L5 3Z", color, 1.4));
}

/** Where a building breaks, and the color of what falls off it. */
export interface Damage {
  breaches: Point[];
  cracks: Point[];
  debris: string;
}

/** A building on its shadow, whole and as `<name>_damaged`. */
export function drawBuilding(name: string, parts: Svg[], damage: Damage): Sprites {
  const ground = drawShadow(32, 55, 31.5, 8.5);
  const soot = `<filter id="soot" color-interpolation-filters="sRGB"><feColorMatrix values=".68 .1 .04 0 .04 .06 .68 .04 0 .03 .06 .1 .58 0 .02 0 0 0 1 0"/></filter>`;
  return {
    [name]: ground + drawOutlined(...parts),
    [`${name}_damaged`]: [
      ground,
      `${soot}<g filter="url(#soot)">${drawOutlined(...parts)}</g>`,
      ...damage.breaches.map((position, i) => placeAt(position, i * 70, 1 - i * 0.3, BREACH)),
      ...damage.cracks.map((position) => placeAt(position, 0, 1, CRACK)),
      drawOutlined(
        drawBoulder([10, 58], 0.9, damage.debris),
        drawBoulder([47, 59], 0.7, damage.debris),
      ),
    ].join(""),
  };
}

export const ruins: Sprites = {
  rubble: [
    fillPath(
      "M4 44Q2 30 18 27Q34 20 50 28Q64 34 60 48Q54 61 32 59Q8 60 4 44Z",
      darkenColor(SOIL),
      0.55,
    ),
    fillPath(buildEllipse(32, 43, 21, 11), OUTLINE_COLOR, 0.35),
    drawOutlined(
      drawShaded("M11 44V27H17V32H22V37H27V44Z", darkenColor(STONE, 0.35), 2),
      drawShape(buildCapsule([35, 44], [47, 25], 2), LEATHER),
      drawBoulder([34, 42], 1.5, ROCK),
      drawBoulder([49, 45], 1.1, darkenColor(STONE, 0.35)),
      placeAt([18, 47], 14, 1, drawShape(buildRect(0, 0, 22, 3.5), HIDE)),
      drawBoulder([14, 51], 0.8, ROCK),
      drawBoulder([45, 53], 0.7, ROCK),
    ),
  ].join(""),
};
