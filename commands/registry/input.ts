import type { Registry } from "../kit/define.ts";

export const commands: Registry = {
  "click": () => import("../click.ts"),
  "move": () => import("../move.ts"),
  "drag": () => import("../drag.ts"),
  "scroll": () => import("../scroll.ts"),
  "type": () => import("../type.ts"),
  "key": () => import("../key.ts"),
  "pointer": () => import("../pointer.ts"),
};
