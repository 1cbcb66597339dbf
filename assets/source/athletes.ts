/** Kanonball players. Red wear dark hoops; blue wear light upright stripes. */

import { BLUE, GOLD, LEATHER, OUTLINE_COLOR, RED, SKIN, SKY, STEEL, WHITE } from "./palette.ts";
import { ATHLETE_POSES } from "./poses.ts";
import { type Body, drawEye, drawPoses } from "./rig.ts";
import {
  applyTransform,
  buildEllipse,
  drawShaded,
  fillPath,
  type Path,
  placeAt,
  type Sprites,
  type Svg,
  strokePath,
} from "./svg.ts";

interface Uniform {
  shirt: string;
  pattern: Svg;
  shorts: string;
  boots: string;
  armor: string;
  trim: string;
  skin: string;
}

interface BodyType {
  legs: { length: number; radius: number; spacing: number };
  arms: { length: number; radius: number };
  shoulders: Body["shoulders"];
  neck: Body["neck"];
  torso: Path;
  headSize: number;
  padSize: number;
}

const CHARCOAL = "#2e222b";

const UNIFORMS: Record<string, Uniform> = {
  red: {
    shirt: RED,
    pattern: strokePath("M-20 -4h40M-20 -11h40M-20 -18h40", CHARCOAL, 2.6),
    shorts: CHARCOAL,
    boots: RED,
    armor: RED,
    trim: CHARCOAL,
    skin: "#cf8f5a",
  },
  blue: {
    shirt: WHITE,
    pattern: strokePath("M-13 -30v40M-6 -30v40M1 -30v40M8 -30v40", BLUE, 3.2),
    shorts: WHITE,
    boots: BLUE,
    armor: SKY,
    trim: WHITE,
    skin: SKIN,
  },
};

const BODY_TYPES: Record<string, BodyType> = {
  uber: {
    legs: { length: 12, radius: 4.6, spacing: 6.2 },
    arms: { length: 12, radius: 4.8 },
    shoulders: [13.5, -18],
    neck: [2.5, -30],
    torso: "M-11 2Q-23 -26 0 -28Q22 -26 11 2Z",
    headSize: 0.9,
    padSize: 7.5,
  },
  meso: {
    legs: { length: 14, radius: 3.1, spacing: 3.8 },
    arms: { length: 11, radius: 3 },
    shoulders: [8.5, -13],
    neck: [1, -25],
    torso: "M-7 2L-10 -13Q-9 -18 0 -18T10 -13L7 2Z",
    headSize: 0.92,
    padSize: 5,
  },
  ecto: {
    legs: { length: 19, radius: 1.8, spacing: 2.2 },
    arms: { length: 12, radius: 1.7 },
    shoulders: [4.5, -12],
    neck: [1, -22],
    torso: "M-4 2L-5 -12Q-4 -16 0 -16T5 -12L4 2Z",
    headSize: 0.76,
    padSize: 0,
  },
};

function drawHead(uniform: Uniform, isConscious: boolean): Svg {
  return [
    drawShaded(buildEllipse(1, 1, 8.5), uniform.skin, 1),
    drawEye(2.5, 0.6, isConscious),
    drawEye(7, 0.6, isConscious),
    drawShaded(
      "M-9 5Q-13 -10.5 0 -10.5Q9 -10.5 11 -3H0L-1 7Q-6 10 -9 5Z",
      uniform.armor,
      1.8,
      strokePath("M-10 -2Q-5 -10 7 -7.5", uniform.trim, 2.6),
    ),
    strokePath("M-3 4Q4 8 11 5", OUTLINE_COLOR, 3.2),
    strokePath("M-3 4Q4 8 11 5", uniform.trim === WHITE ? STEEL : GOLD, 1.4),
    fillPath(buildEllipse(-4, 3, 1.5), LEATHER),
  ].join("");
}

function buildAthlete(uniform: Uniform, bodyType: BodyType): Body {
  const pad = drawShaded(
    buildEllipse(0, -1.5, bodyType.padSize, bodyType.padSize * 0.8),
    uniform.armor,
    1.6,
  );
  return {
    legs: { ...bodyType.legs, color: uniform.shorts, boot: uniform.boots },
    arms: { ...bodyType.arms, color: uniform.skin, hand: uniform.skin },
    shoulders: bodyType.shoulders,
    neck: bodyType.neck,
    torso:
      placeAt(bodyType.shoulders, 0, 0.9, pad) +
      drawShaded(bodyType.torso, uniform.shirt, 2, uniform.pattern),
    head: (isConscious) =>
      applyTransform(`scale(${bodyType.headSize})`, drawHead(uniform, isConscious)),
    pauldron: pad,
  };
}

export const athletes: Sprites = Object.fromEntries(
  Object.entries(UNIFORMS).flatMap(([team, uniform]) =>
    Object.entries(BODY_TYPES).flatMap(([name, bodyType]) =>
      Object.entries(drawPoses(`${team}_${name}`, buildAthlete(uniform, bodyType), ATHLETE_POSES)),
    ),
  ),
);
