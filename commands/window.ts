import { DeskError, usageError } from "../backends/errors.ts";
import { sameBox } from "../backends/geometry.ts";
import type { WindowInfo, WindowRequest } from "../backends/types.ts";
import { isMet } from "../backends/window_state.ts";
import type { Desk } from "../safety/types.ts";
import * as arg from "./kit/args.ts";
import { type ArgsOf, defineCommand } from "./kit/define.ts";
import { outcomeOf } from "./shared/input/options.ts";
import { confirmOption, waitOptions } from "./shared/options.ts";
import { describePlace, windowRow } from "./shared/windows/rows.ts";
import { describeWindow, findWindow, isDialogOf, windowClosed } from "./shared/windows/find.ts";
import { MAX_WORKSPACES, requireWorkspaces } from "./shared/windows/workspaces.ts";

const DONE = {
  move: "Moved",
  resize: "Resized",
  minimize: "Minimized",
  maximize: "Maximized",
  fullscreen: "Made fullscreen",
  restore: "Restored",
  close: "Closed",
  kill: "Killed",
  send: "Sent",
};
type Action = keyof typeof DONE;

const BOX_FIELDS = ["x", "y", "width", "height"] as const;
const POSITION = { min: -16_384, max: 16_384 };
const SIDE = { min: 1, max: 16_384 };

const args = {
  action: arg.choice("What to do", Object.keys(DONE) as Action[]),
  window: arg.text("The window", "W"),
  x: arg.optional(arg.integer("The content's left edge, for move or resize", POSITION)),
  y: arg.optional(arg.integer("The content's top edge", POSITION)),
  width: arg.optional(arg.integer("The content's width", SIDE)),
  height: arg.optional(arg.integer("The content's height", SIDE)),
  workspace: arg.optional(arg.integer("Where to send it, from 1", { min: 1, max: MAX_WORKSPACES })),
  ...confirmOption,
  ...waitOptions,
};

function toRequest(given: ArgsOf<typeof args>): WindowRequest {
  const { action, workspace } = given;
  const misuse = (problem: string): DeskError =>
    usageError(
      `window ${action} ${problem}`,
      "move and resize take x, y, width and height; send takes workspace; the others take none.",
    );
  const box = BOX_FIELDS.filter((field) => given[field] !== undefined);
  if (action !== "send" && workspace !== undefined) throw misuse("takes no workspace");
  if (action === "move" || action === "resize") {
    const needed = action === "move" ? ["x", "y"] : ["width", "height"];
    if (!box.some((field) => needed.includes(field))) throw misuse(`needs ${needed.join(" or ")}`);
    return { type: "place", box: Object.fromEntries(box.map((field) => [field, given[field]])) };
  }
  if (box.length > 0) throw misuse(`takes no ${box[0]}`);
  if (action !== "send") return { type: action };
  if (workspace === undefined) throw misuse("needs a workspace");
  return { type: "send", workspace };
}

function differs(before: WindowInfo, after: WindowInfo | null): boolean {
  return !after || !sameBox(before.geometry, after.geometry) || before.workspace !== after.workspace ||
    String(before.states) !== String(after.states);
}

async function whyDeclined(
  action: Action,
  window: WindowInfo,
  changed: boolean,
  desk: Desk,
): Promise<[string, string]> {
  const name = describeWindow(window);
  if (action === "close" || action === "kill") {
    const windows = await desk.windows();
    const dialog = windows.find((each) => each.id !== window.id && isDialogOf(each, window, windows));
    return dialog
      ? [
        `${name} is still open, with the dialog ${describeWindow(dialog)}`,
        "Read it with `ccdesk tree`, and answer it.",
      ]
      : [`${name} is still open`, "Its app is busy or declined. `ccdesk window kill` ends it, and loses unsaved work."];
  }
  const outcome = changed
    ? `did not ${action} ${name} quite as asked`
    : `did not ${action} ${name}, which has not changed`;
  return [
    `The window manager ${outcome}: it is at ${describePlace(windowRow(window))}`,
    await desk.workspaces()
      ? "The window may have a fixed or a least size, be tiled, or be kept on the screen."
      : "There may be no window manager, and then only move, resize, close and kill work.",
  ];
}

export default defineCommand({
  name: "window",
  summary: "Move, resize, minimize, maximize, restore or close a window, or send it to a workspace",
  details: "Positions and sizes are the content's, as `windows` gives them. The result is read back from the window " +
    "system: a request that was declined is exit 17 with the real box, and one that was already met is `changed: " +
    "false`. `close` asks the app, which may ask you in turn; `kill` cuts it off, with all its windows.",
  args,
  positional: ["action", "window"],
  examples: [
    ["move", "Signup", "--x", "100", "--y", "80"],
    ["resize", "active", "--width", "800", "--height", "600"],
    ["send", "class:xterm", "--workspace", "2"],
    ["close", "Signup"],
  ],
  touches: { desktop: true },
  tool: {
    name: "manage_window",
    standard: true,
    description: "Arrange or close a window",
    listed: { window: "", action: "", x: "", y: "", width: "", height: "", workspace: "", confirm: "for close, kill" },
    rename: { window: "title_or_id" },
  },
  check: (given) => void toRequest(given),
  async run(given, context) {
    const request = toRequest(given);
    const desk = await context.desk();
    if (request.type === "send") await requireWorkspaces(desk, request.workspace);
    const before = await findWindow(given.window, context);
    const { window: after } = await desk.act({ kind: "window", window: before, request });
    const result = {
      before: windowRow(before),
      after: after && windowRow(after),
      changed: differs(before, after),
      on_show: after?.shown ?? false,
    };
    if (isMet(request, after)) return { ...result, outcome: outcomeOf(true) };
    if (!after) throw windowClosed(before);
    const [message, hint] = await whyDeclined(given.action, after, result.changed, desk);
    throw new DeskError("no_effect", message, { hint, details: result });
  },
  text({ before, after, changed, on_show }, { action }) {
    if (!after) return `${DONE[action]} ${describeWindow(before)}`;
    const place = `${describePlace(after)}${on_show ? "" : ", not on show"}`;
    return changed
      ? `${DONE[action]} ${describeWindow(after)}: ${place}`
      : `Not changed: ${describeWindow(after)} is already at ${place}`;
  },
});
