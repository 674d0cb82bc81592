import type { Registry } from "../kit/define.ts";

export const commands: Registry = {
  "tree": () => import("../tree.ts"),
  "click-element": () => import("../click_element.ts"),
  "set-value": () => import("../set_value.ts"),
  "focus": () => import("../focus.ts"),
  "menu": () => import("../menu.ts"),
  "table": () => import("../table.ts"),
};
