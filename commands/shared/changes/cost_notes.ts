// Remarks for an agent that has just paid more than it had to.
import { formatBox, intersect, pad, sameBox } from "../../../backends/geometry.ts";
import { changedArea } from "../../../backends/vision/compare.ts";
import { tokensFor } from "../../../backends/vision/scale.ts";
import type { Desk } from "../../../safety/types.ts";
import type { Context } from "../../kit/define.ts";
import { frameBefore, lastActionAt } from "./last_action.ts";
import type { Scene } from "../pictures/scenes.ts";
import { CHANGE_MARGIN, CHANGE_TOKENS, partOf } from "./screen_change.ts";

/** Long enough for a model to think between two calls. */
const SOON_MS = 60_000;
const FAR_LARGER = 4;
/** Weighing a picture takes as long as making it, and the advice does not improve by being repeated. */
const WEIGH_EVERY_MS = 60_000;
let weighedActionAt = 0;

function actionJustBefore(desk: Desk): number | undefined {
  const at = lastActionAt(desk);
  return at !== undefined && Date.now() - at < SOON_MS ? at : undefined;
}

export function noteNeedlessSleep(context: Context, desk: Desk): void {
  if (actionJustBefore(desk) === undefined) return;
  context.note("After an action, `ccdesk wait-change` or `ccdesk expect` returns as soon as the app is ready.");
}

export async function noteOversizedPicture(context: Context, desk: Desk, scene: Scene, tokens: number): Promise<void> {
  const actionAt = actionJustBefore(desk);
  if (actionAt === undefined || actionAt < weighedActionAt + WEIGH_EVERY_MS) return;
  weighedActionAt = actionAt;
  const frame = await frameBefore(desk, actionAt);
  const before = frame && scene.parts.some((part) => sameBox(part, scene.box)) && partOf(frame, scene.box);
  const found = before && changedArea(before, scene.pixels);
  if (!found) return;
  const area = { ...found, x: found.x + scene.box.x, y: found.y + scene.box.y };
  const enough = Math.min(CHANGE_TOKENS, tokensFor(intersect(pad(area, CHANGE_MARGIN), scene.box) ?? area));
  if (tokens < FAR_LARGER * enough) return;
  const option = context.caller.via === "mcp" ? "show_change=true" : "--show-change";
  context.note(
    `Only ${formatBox(area)} changed since the last action. ` +
      `With ${option} an action shows that itself, for about ${enough} tokens instead of ${tokens}.`,
  );
}
