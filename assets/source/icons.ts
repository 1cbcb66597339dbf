/** Icons and banners for the interface. */

import { SKULL } from "./orc-buildings.ts";
import {
  BLUE,
  BONE,
  CREAM,
  GOLD,
  HIDE,
  LINEN,
  OUTLINE_COLOR,
  RED,
  WHITE,
  WOOD,
} from "./palette.ts";
import {
  buildCapsule,
  buildEllipse,
  buildRect,
  drawMirrored,
  drawOutlined,
  drawShaded,
  drawShape,
  fillPath,
  placeAt,
  type Sprites,
  type Svg,
  strokePath,
} from "./svg.ts";

const CROWN: Svg = drawShaded("M22 37L19 20L27 27L32 17L37 27L45 20L42 37Z", GOLD, 1.5);

export const icons: Sprites = {
  icon_food: drawOutlined(
    drawShape(buildEllipse(9.5, 47, 5.5) + buildEllipse(17, 54.5, 5.5), BONE),
    drawShape(buildCapsule([14, 50], [30, 34], 4), BONE),
    drawShaded(
      "M21 35Q22 8 41 5Q59 5 59 23Q56 42 29 43Z",
      "#d4762f",
      4,
      strokePath("M31 20Q34 12 42 11", CREAM, 3, 0.7),
    ),
  ),
  icon_clock: drawOutlined(
    drawShaded(buildEllipse(32, 32, 28), GOLD, 3),
    drawShape(buildEllipse(32, 32, 21.5), LINEN),
    strokePath("M32 13v2M32 49v2M13 32h2M49 32h2", HIDE, 2.5),
    strokePath("M32 19V32L41 38", OUTLINE_COLOR, 4.5),
  ),
  icon_trophy: drawOutlined(
    drawMirrored(32, drawShape("M18 10H4Q3 32 22 35V30Q10 27 9.5 15H18Z", GOLD)),
    drawShaded("M28 36H36V45L42 52H22L28 45Z", GOLD, 2),
    drawShaded(
      "M15 5H49V18Q49 40 32 40T15 18Z",
      GOLD,
      4,
      strokePath("M22 11V19Q22 26 25 30", CREAM, 3.5),
    ),
    drawShaded(buildRect(17, 51, 30, 9, 2), WOOD, 2),
  ),
  human_banner: drawOutlined(
    drawShaded(
      "M12 8H52V46L32 61L12 46Z",
      BLUE,
      2.5,
      strokePath("M16 8V44L32 56L48 44V8", WHITE, 3),
    ),
    CROWN,
    drawShape(buildRect(8, 4, 48, 5, 2), LINEN),
    drawMirrored(32, drawShape(buildEllipse(7, 6.5, 3.6), GOLD)),
  ),
  orc_banner: drawOutlined(
    drawShaded(
      "M11 9H53L51 36L54 58L44 50L39 60L32 51L24 61L19 50L10 57L13 34Z",
      RED,
      3,
      fillPath(buildEllipse(32, 30, 16), OUTLINE_COLOR, 0.55),
    ),
    placeAt([32, 30], 0, 1.9, SKULL),
    drawShape(buildRect(8, 7, 48, 5, 2), HIDE),
    drawMirrored(32, drawShape("M12 13Q2 14 3 3Q6 7 12 6Z", BONE)),
  ),
};
