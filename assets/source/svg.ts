/** SVG primitives: path builders, fills, strokes and transforms. */

import { hash } from "node:crypto";
import { darkenColor, OUTLINE_COLOR } from "./palette.ts";

/** A fragment of SVG markup. */
export type Svg = string;
/** SVG path data. */
export type Path = string;
export type Point = readonly [x: number, y: number];
/** Sprites by name, each drawn in a 64 by 64 box. */
export type Sprites = Record<string, Svg>;

export function buildEllipse(x: number, y: number, rx: number, ry = rx): Path {
  return `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0Z`;
}

export function buildRect(x: number, y: number, width: number, height: number, radius = 0): Path {
  const [w, h] = [width - 2 * radius, height - 2 * radius];
  const buildCorner = (dx: number, dy: number): Path =>
    `a${radius} ${radius} 0 0 1 ${dx * radius} ${dy * radius}`;
  return `M${x + radius} ${y}h${w}${buildCorner(1, 1)}v${h}${buildCorner(-1, 1)}h${-w}${buildCorner(-1, -1)}v${-h}${buildCorner(1, -1)}Z`;
}

export function buildPolygon(points: readonly Point[]): Path {
  return `M${points.map(([x, y]) => `${x.toFixed(2)} ${y.toFixed(2)}`).join("L")}Z`;
}

/** The point at `length` from `origin`, at an angle in degrees clockwise from straight up. */
export function offsetPoint([x, y]: Point, angle: number, length: number): Point {
  const radians = (angle * Math.PI) / 180;
  return [x + Math.sin(radians) * length, y - Math.cos(radians) * length];
}

/** A line segment with round caps. */
export function buildCapsule(from: Point, to: Point, radius: number): Path {
  const angle = (Math.atan2(to[0] - from[0], from[1] - to[1]) * 180) / Math.PI;
  const side = (end: Point, turn: number): string =>
    offsetPoint(end, angle + turn, radius).join(" ");
  const arc = `A${radius} ${radius} 0 0 1`;
  return `M${side(to, -90)}${arc} ${side(to, 90)}L${side(from, 90)}${arc} ${side(from, -90)}Z`;
}

export function buildStar(
  x: number,
  y: number,
  spikes: number,
  outer: number,
  inner: number,
): Path {
  return buildPolygon(
    Array.from({ length: spikes * 2 }, (_, i) =>
      offsetPoint([x, y], (i * 180) / spikes, i % 2 ? inner : outer),
    ),
  );
}

/** A flat fill with no outline. */
export function fillPath(path: Path, color: string, opacity = 1): Svg {
  return `<path d="${path}" fill="${color}" fill-opacity="${opacity}" stroke="none"/>`;
}

export function strokePath(path: Path, color = OUTLINE_COLOR, width = 1.2, opacity = 1): Svg {
  return `<path d="${path}" fill="none" stroke="${color}" stroke-width="${width}" stroke-opacity="${opacity}"/>`;
}

/** A flat fill that takes its outline from the enclosing `drawOutlined`. */
export function drawShape(path: Path, color: string): Svg {
  return `<path d="${path}" fill="${color}"/>`;
}

export function clipToPath(path: Path, ...content: Svg[]): Svg {
  const id = `c${hash("sha1", path).slice(0, 12)}`;
  return `<clipPath id="${id}"><path d="${path}"/></clipPath><g clip-path="url(#${id})">${content.join("")}</g>`;
}

/** A cel-shaded `drawShape`, lit from the upper left. `markings` are painted on its surface. */
export function drawShaded(path: Path, color: string, depth = 2, ...markings: Svg[]): Svg {
  const lit = translateTo(-depth * 0.7, -depth, fillPath(path, color));
  return (
    fillPath(path, darkenColor(color)) +
    clipToPath(path, lit, ...markings) +
    drawShape(path, "none")
  );
}

/** Outlines every shape thinly, and their joint silhouette boldly. */
export function drawOutlined(...content: Svg[]): Svg {
  return [3.4, 1.1]
    .map((width) => `<g stroke="${OUTLINE_COLOR}" stroke-width="${width}">${content.join("")}</g>`)
    .join("");
}

export function applyTransform(transformList: string, ...content: Svg[]): Svg {
  return `<g transform="${transformList}">${content.join("")}</g>`;
}

export function translateTo(x: number, y: number, ...content: Svg[]): Svg {
  return applyTransform(`translate(${x} ${y})`, ...content);
}

/** Puts the content's origin at a point, turned clockwise and scaled. */
export function placeAt([x, y]: Point, degrees: number, scale: number, ...content: Svg[]): Svg {
  return applyTransform(`translate(${x} ${y}) rotate(${degrees}) scale(${scale})`, ...content);
}

/** The content and its mirror image about the vertical line at `x`. */
export function drawMirrored(x: number, ...content: Svg[]): Svg {
  return content.join("") + applyTransform(`translate(${2 * x} 0) scale(-1 1)`, ...content);
}

/** A soft shadow on the ground. */
export function drawShadow(x: number, y: number, rx: number, ry: number): Svg {
  return [0, 1, 2]
    .map((step) => fillPath(buildEllipse(x, y, rx - step * 1.6, ry - step), OUTLINE_COLOR, 0.13))
    .join("");
}

/** Gives `count` sprites the names `<prefix>_0`, `<prefix>_1` and so on. */
export function buildVariants(
  prefix: string,
  count: number,
  draw: (index: number) => Svg,
): Sprites {
  return Object.fromEntries(Array.from({ length: count }, (_, i) => [`${prefix}_${i}`, draw(i)]));
}
