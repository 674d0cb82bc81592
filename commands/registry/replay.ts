import type { Registry } from "../kit/define.ts";

export const commands: Registry = {
  "record start": () => import("../record/start.ts"),
  "record stop": () => import("../record/stop.ts"),
  "record status": () => import("../record/status.ts"),
  "record list": () => import("../record/list.ts"),
  "record export": () => import("../record/export.ts"),
  "record manage": () => import("../record/manage.ts"),
  "flow run": () => import("../flow/run.ts"),
  "flow check": () => import("../flow/check.ts"),
  "flow list": () => import("../flow/list.ts"),
  "tour": () => import("../tour.ts"),
};
