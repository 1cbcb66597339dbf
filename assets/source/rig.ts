/** The skeletal rig that every character shares. Its origin is between the feet, and it faces right. */

import { OUTLINE_COLOR, WHITE } from "./palette.ts";
import {
  applyTransform,
  buildCapsule,
  buildEllipse,
  drawOutlined,
  drawShaded,
  drawShadow,
  drawShape,
  fillPath,
  offsetPoint,
  type Point,
  placeAt,
  type Sprites,
  type Svg,
  strokePath,
  translateTo,
} from "./svg.ts";

/** A character's proportions and parts. The torso, neck and shoulders are measured from the hips. */
export interface Body {
  /** Enlarges a small character, so that it fills its square. */
  scale?: number;
  legs: { length: number; radius: number; spacing: number; color: string; boot: string };
  arms: { length: number; radius: number; color: string; hand: string };
  shoulders: Point;
  neck: Point;
  torso: Svg;
  head: (isConscious: boolean) => Svg;
  /** Held in the leading hand: the grip is at the origin and the tip points up. */
  weapon?: Svg;
  /** Held in the near hand. */
  shield?: Svg;
  /** Worn on the near shoulder. */
  pauldron?: Svg;
}

/** One frame of an animation. Angles are in degrees clockwise from straight up. */
export interface Pose {
  /** Each foot's step forward and its lift, in leg lengths. */
  nearFoot: Point;
  farFoot: Point;
  nearArm: number;
  farArm: number;
  weapon: number;
  lean: number;
  /** How far the hips sink, in pixels. */
  crouch: number;
  /** How far the whole character steps forward, in pixels. */
  advance: number;
  /** How far the whole character is tipped forward about its middle. */
  tilt: number;
  isConscious: boolean;
  /** Motion lines or stars, in the cell's own coordinates. */
  overlay: Svg;
}

export const STANDING: Pose = {
  nearFoot: [0, 0],
  farFoot: [0, 0],
  nearArm: 190,
  farArm: 140,
  weapon: 8,
  lean: 0,
  crouch: 0,
  advance: 0,
  tilt: 0,
  isConscious: true,
  overlay: "",
};

/** A dot, or a cross if the character is unconscious. */
export function drawEye(x: number, y: number, isConscious: boolean): Svg {
  return isConscious
    ? fillPath(buildEllipse(x, y, 1.25, 1.8), OUTLINE_COLOR) +
        fillPath(buildEllipse(x - 0.3, y - 0.7, 0.45), WHITE)
    : strokePath(`M${x - 1.4} ${y - 1.4}l2.8 2.8m0 -2.8l-2.8 2.8`);
}

function drawLeg({ legs }: Body, side: number, [step, lift]: Point, crouch: number): Svg {
  const { length, radius, spacing } = legs;
  // A foot that crosses the other leaves its own side, so that both strides are as long.
  const stance = side * step < 0 ? 0 : side * (spacing + 0.8);
  const [x, y] = [stance + step * length, -lift * length];
  const boot = `M${-radius} 0v-3q0 -2.5 ${radius} -2.5t${radius + 1} 2q2 1 2 3.5Z`;
  return (
    drawShaded(
      buildCapsule([side * spacing, crouch - length], [x, y - radius - 1], radius),
      legs.color,
      1.4,
    ) + placeAt([x, y], lift * -step * 120, 1, drawShape(boot, legs.boot))
  );
}

function drawArm({ arms }: Body, shoulder: Point, angle: number, held = ""): Svg {
  const hand = offsetPoint(shoulder, angle, arms.length);
  return (
    drawShaded(buildCapsule(shoulder, hand, arms.radius), arms.color, 1.4) +
    translateTo(...hand, held) +
    drawShape(buildEllipse(...hand, arms.radius + 0.4), arms.hand)
  );
}

function drawUpperBody(body: Body, pose: Pose): Svg {
  const [span, height] = body.shoulders;
  const near: Point = [-span, height];
  const weapon = pose.isConscious
    ? applyTransform(`rotate(${pose.weapon})`, body.weapon ?? "")
    : "";
  return [
    drawArm(body, [span, height], pose.farArm, weapon),
    body.torso,
    translateTo(...body.neck, body.head(pose.isConscious)),
    drawArm(body, near, pose.nearArm),
    translateTo(...near, body.pauldron ?? ""),
    translateTo(...offsetPoint(near, pose.nearArm, body.arms.length), body.shield ?? ""),
  ].join("");
}

export function drawCharacter(body: Body, pose: Pose): Svg {
  const rig = drawOutlined(
    drawLeg(body, 1, pose.farFoot, pose.crouch),
    drawLeg(body, -1, pose.nearFoot, pose.crouch),
    placeAt([0, pose.crouch - body.legs.length], pose.lean, 1, drawUpperBody(body, pose)),
  );
  // As a character tips over, its middle sinks towards the ground and its shadow lengthens.
  const fallProgress = (Math.abs(pose.tilt) / 90) ** 2;
  const middle: Point = [30 + pose.advance, 35 + fallProgress * 6];
  return [
    drawShadow(
      31,
      57.5 - fallProgress * 9,
      12 + body.shoulders[0] * 0.7 + fallProgress * 8,
      5.5 + fallProgress * 2,
    ),
    pose.isConscious ? pose.overlay : "",
    placeAt(middle, pose.tilt, 1 - fallProgress * 0.1, placeAt([0, 23], 0, body.scale ?? 1, rig)),
    pose.isConscious ? "" : pose.overlay,
  ].join("");
}

/** Draws a body in each pose, as `<prefix>_<pose>`. */
export function drawPoses(prefix: string, body: Body, poses: Record<string, Pose>): Sprites {
  return Object.fromEntries(
    Object.entries(poses).map(([name, pose]) => [`${prefix}_${name}`, drawCharacter(body, pose)]),
  );
}
