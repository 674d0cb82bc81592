import type { Registry } from "../kit/define.ts";

export const commands: Registry = {
  "read": () => import("../read.ts"),
  "click-text": () => import("../click_text.ts"),
  "find": () => import("../find.ts"),
  "expect": () => import("../expect.ts"),
};
