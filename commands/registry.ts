import type { Registry } from "./kit/define.ts";
import { commands as core } from "./registry/core.ts";
import { commands as elements } from "./registry/elements.ts";
import { commands as input } from "./registry/input.ts";
import { commands as replay } from "./registry/replay.ts";
import { commands as screens } from "./registry/screens.ts";
import { commands as setup } from "./registry/setup.ts";
import { commands as text } from "./registry/text.ts";
import { commands as vision } from "./registry/vision.ts";
import { commands as windows } from "./registry/windows.ts";

export const registry: Registry = {
  ...elements,
  ...text,
  ...vision,
  ...input,
  ...windows,
  ...screens,
  ...replay,
  ...core,
  ...setup,
};
