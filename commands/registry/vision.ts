import type { Registry } from "../kit/define.ts";

export const commands: Registry = {
  "screenshot": () => import("../screenshot.ts"),
  "wait": () => import("../wait.ts"),
  "wait-change": () => import("../wait_change.ts"),
  "wait-idle": () => import("../wait_idle.ts"),
  "icon save": () => import("../icon/save.ts"),
  "icon list": () => import("../icon/list.ts"),
  "icon remove": () => import("../icon/remove.ts"),
};
