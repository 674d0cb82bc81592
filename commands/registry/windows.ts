import type { Registry } from "../kit/define.ts";

export const commands: Registry = {
  "windows": () => import("../windows.ts"),
  "activate": () => import("../activate.ts"),
  "window": () => import("../window.ts"),
  "workspace": () => import("../workspace.ts"),
  "monitors": () => import("../monitors.ts"),
  "clipboard": () => import("../clipboard.ts"),
};
