import { allowedApps } from "./allowed_apps.ts";
import { appPolicy } from "./app_policy.ts";
import { destructive } from "./destructive.ts";
import { forbiddenWindow } from "./forbidden_window.ts";
import { ALLOW, type Guard } from "./guard.ts";
import { held } from "./held.ts";
import { launching } from "./launching.ts";
import { expectedWindow } from "./expected_window.ts";
import { onScreen } from "./on_screen.ts";
import { readOnly } from "./read_only.ts";
import { pinnedWindow, rightWindow } from "./right_window.ts";
import { secrets } from "./secrets.ts";
import { sensitive } from "./sensitive.ts";
import { showTime } from "./show_time.ts";
import { stopped } from "./stopped.ts";

/** Loaded only for a text. */
const rightField: Guard = {
  unknown: "report",
  stages: ["aim", "midway"],
  judge: async (action, facts) =>
    action.kind === "text" ? await (await import("./right_field.ts")).judgeText(action, facts) : ALLOW,
};

/** The first refusal is the one reported. Those that look inside a window come after those that forbid it. */
export const GUARDS: Guard[] = [
  stopped,
  readOnly,
  held,
  onScreen,
  destructive,
  launching,
  showTime,
  appPolicy,
  forbiddenWindow,
  allowedApps,
  expectedWindow,
  rightWindow,
  pinnedWindow,
  rightField,
  secrets,
  sensitive,
];
