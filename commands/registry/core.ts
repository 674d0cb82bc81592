import type { Registry } from "../kit/define.ts";

export const commands: Registry = {
  "version": () => import("../version.ts"),
  "help": () => import("../help.ts"),
};
