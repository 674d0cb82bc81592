import type { Registry } from "../kit/define.ts";

export const commands: Registry = {
  "batch": () => import("../batch.ts"),
  "mcp": () => import("../mcp/mcp.ts"),
  "stop": () => import("../stop.ts"),
  "resume": () => import("../resume.ts"),
  "status": () => import("../status.ts"),
  "panel": () => import("../panel/panel.ts"),
  "log": () => import("../log.ts"),
  "version": () => import("../version.ts"),
  "help": () => import("../help.ts"),
};
