/**
 * Dual-grid shore tiles. The coast is a stack of ribbons that follow one curve. Every curve leaves
 * its tile square-on at the middle of a side and with the same profile, so all tiles join.
 */

import { GRASS, mixColors, SAND, SOIL, WATER } from "./palette.ts";
import {
  buildPolygon,
  buildVariants,
  fillPath,
  offsetPoint,
  type Point,
  type Sprites,
  type Svg,
} from "./svg.ts";

/** A point of the coast and the angle of the water from it, for `t` from 0 to 1. */
type Coast = (t: number) => { position: Point; seaward: number };

/** The radius of a turn. It sets how far the ribbons must reach to hide a square's corner. */
const RADIUS = 32;
const SEGMENT_COUNT = 32;
const SHALLOWS = "#6cc6d6";
/** The angle from the tile's center to each corner, by its bit of the mask. */
const CORNERS = new Map([
  [1, 315],
  [2, 45],
  [4, 225],
  [8, 135],
]);
/** The angle of the water, for each mask with a straight coast. */
const STRAIGHTS = new Map([
  [3, 180],
  [12, 0],
  [5, 90],
  [10, 270],
]);

function buildStraightCoast(seaward: number): Coast {
  return (t) => ({ position: offsetPoint([32, 32], seaward + 90, (t - 0.5) * 64), seaward });
}

/** A quarter turn round one corner of the tile, which is either land or water. */
function buildCornerCoast(corner: number, land: boolean): Coast {
  const center = offsetPoint([32, 32], corner, 32 * Math.SQRT2);
  return (t) => {
    const outward = corner + 135 + t * 90;
    // The bulge squares the turn a little, so that whatever stands on the corner stays ashore.
    const bulge = 2.5 * Math.sin(Math.PI * t) ** 2;
    return {
      position: offsetPoint(center, outward, RADIUS + bulge),
      seaward: land ? outward : outward + 180,
    };
  };
}

function listCoasts(mask: number): Coast[] {
  const seaward = STRAIGHTS.get(mask);
  if (seaward !== undefined) return [buildStraightCoast(seaward)];
  const listCorners = (bits: number): number[] =>
    [...CORNERS].filter(([bit]) => bits & bit).map(([, angle]) => angle);
  const land = listCorners(mask);
  if (land.length <= 1) return land.map((corner) => buildCornerCoast(corner, true));
  // Land that touches diagonally is joined, because a unit may step across.
  return listCorners(~mask).map((corner) => buildCornerCoast(corner, false));
}

interface Ribbon {
  color: string;
  /** How far its edges lie seaward of the coast. */
  from: number;
  to: number;
  /** How far its seaward edge is moved down the screen, to show the height of the bank. */
  drop: number;
  /** The size and number of the waves in that edge. */
  ripple: number;
  waves: number;
}

/** From the sea to the land, each painted over the last. */
const RIBBONS: Ribbon[] = [
  { color: WATER, from: 0, to: 14, drop: 0, ripple: 0, waves: 0 },
  { color: mixColors(WATER, SHALLOWS, 0.25), from: 0, to: 17, drop: 1, ripple: 1.2, waves: 1 },
  { color: mixColors(WATER, SHALLOWS, 0.55), from: 0, to: 11, drop: 1, ripple: 0.7, waves: 2 },
  { color: "#c4e8ea", from: 0, to: 6.3, drop: 2, ripple: 0.5, waves: 2 },
  { color: mixColors(SAND, SOIL, 0.4), from: -2, to: 4.6, drop: 2, ripple: 0.5, waves: 1 },
  { color: SAND, from: -7, to: 3.2, drop: 1.6, ripple: 0.5, waves: 1 },
  { color: mixColors(SOIL, "#4a7040", 0.5), from: -8, to: -1.8, drop: 1.8, ripple: 0.5, waves: 2 },
  { color: GRASS, from: -14, to: -3.4, drop: 0.6, ripple: 0.5, waves: 2 },
];

function drawRibbon(coast: Coast, { color, from, to, drop, ripple, waves }: Ribbon): Svg {
  const samples = Array.from({ length: SEGMENT_COUNT + 1 }, (_, i) => {
    const t = i / SEGMENT_COUNT;
    const { position, seaward } = coast(t);
    const southward = -Math.cos((seaward * Math.PI) / 180);
    const meander = 1 * Math.sin(2 * Math.PI * t) * Math.sin(Math.PI * t);
    const offset = to + drop * southward + ripple * Math.cos(2 * Math.PI * waves * t) + meander;
    return {
      inner: offsetPoint(position, seaward, from),
      outer: offsetPoint(position, seaward, offset),
    };
  });
  const outline = [...samples.map((s) => s.outer), ...samples.map((s) => s.inner).toReversed()];
  return fillPath(buildPolygon(outline), color);
}

export const shores: Sprites = buildVariants("shore", 16, (mask) =>
  RIBBONS.flatMap((ribbon) => listCoasts(mask).map((coast) => drawRibbon(coast, ribbon))).join(""),
);
