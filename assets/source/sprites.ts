/** Every sprite of the atlas, in cell order. */

import { arena } from "./arena.ts";
import { athletes } from "./athletes.ts";
import { effects } from "./effects.ts";
import { humanBuildings } from "./human-buildings.ts";
import { humans } from "./humans.ts";
import { icons } from "./icons.ts";
import { orcBuildings } from "./orc-buildings.ts";
import { orcs } from "./orcs.ts";
import { ore } from "./ore.ts";
import { ruins } from "./ruins.ts";
import { shapes } from "./shapes.ts";
import { shores } from "./shores.ts";
import type { Sprites } from "./svg.ts";
import { terrain } from "./terrain.ts";

export const sprites: Sprites = {
  ...humans,
  ...orcs,
  ...humanBuildings,
  ...orcBuildings,
  ...ruins,
  ...ore,
  ...terrain,
  ...shores,
  ...effects,
  ...shapes,
  ...icons,
  ...athletes,
  ...arena,
};
