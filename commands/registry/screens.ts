import type { Registry } from "../kit/define.ts";

export const commands: Registry = {
  "launch": () => import("../launch/launch.ts"),
  "screen start": () => import("../screen/start.ts"),
  "screen stop": () => import("../screen/stop.ts"),
  "screen restart": () => import("../screen/restart.ts"),
  "screen list": () => import("../screen/list.ts"),
  "screen run": () => import("../screen/run.ts"),
  "screen env": () => import("../screen/env.ts"),
  "screen watch": () => import("../screen/watch.ts"),
  "screen manage": () => import("../screen/manage.ts"),
  "screen serve-bus": () => import("../screen/serve_bus.ts"),
  "screen serve-vnc": () => import("../screen/serve_vnc.ts"),
  "peek": () => import("../peek/peek.ts"),
  "shell": () => import("../shell.ts"),
  "busy": () => import("../busy.ts"),
  "decide": () => import("../decide.ts"),
  "profiles status": () => import("../profiles/status.ts"),
  "profiles policy": () => import("../profiles/policy.ts"),
  "profiles clear": () => import("../profiles/clear.ts"),
};
