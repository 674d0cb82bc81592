import type { Registry } from "../kit/define.ts";

export const commands: Registry = {
  "doctor": () => import("../doctor/doctor.ts"),
  "install": () => import("../install/install.ts"),
  "uninstall": () => import("../install/uninstall.ts"),
  "a11y status": () => import("../a11y/status.ts"),
  "a11y enable": () => import("../a11y/enable.ts"),
  "a11y revert": () => import("../a11y/revert.ts"),
  "firefox": () => import("../firefox.ts"),
  "completions": () => import("../manual/completions.ts"),
  "man": () => import("../manual/man.ts"),
};
