/** White shapes, which the game tints. */

import { WHITE } from "./palette.ts";
import { buildEllipse, buildRect, fillPath, type Sprites, strokePath } from "./svg.ts";

export const shapes: Sprites = {
  solid: fillPath(buildRect(0, 0, 64, 64), WHITE),
  disc: fillPath(buildEllipse(32, 32, 31.5), WHITE),
  ring: strokePath(buildEllipse(32, 32, 29), WHITE, 5),
  frame: strokePath("M3 18V3H18M46 3H61V18M61 46V61H46M18 61H3V46", WHITE, 5),
  flag:
    strokePath("M16 6V58", WHITE, 6) +
    fillPath("M16 6Q26 2 36 8T57 10L49 22L57 34Q46 38 36 32T16 32Z", WHITE),
  cross: strokePath("M11 11L53 53M53 11L11 53", WHITE, 11),
  arrow: fillPath("M4 24H33V9L61 32L33 55V40H4Z", WHITE),
};
