// bspwm ignores most EWMH requests, and takes its orders from bspc.
import { DeskError } from "../../../errors.ts";
import { requireProgram } from "../../../os/packages.ts";
import { runProgram } from "../../../os/programs.ts";
import { oneLine } from "../../../text.ts";
import type { WindowRequest } from "../../../types.ts";
import { isMet } from "../../../window_state.ts";
import { ATOM, deleteProperty, setNumbers } from "../requests.ts";
import { unlessGone } from "../wire.ts";
import { describe, type XWindow } from "./describe.ts";
import { managerCaughtUp } from "./manager.ts";
import { readProperty, type Survey } from "./survey.ts";

const LAYOUTS = ["tiled", "pseudo_tiled", "floating"];

/** False for a request that bspwm takes in the usual way. */
export async function performOnBspwm(
  survey: Survey,
  env: Record<string, string>,
  { window, info }: XWindow,
  request: WindowRequest,
): Promise<boolean> {
  const { x11, signal } = survey;
  const bspc = async (...args: string[]): Promise<string> => {
    const program = requireProgram("bspc", "Arranging windows on bspwm");
    const { text, stderr } = await runProgram(program, args, { env, signal, limitMs: 3000 });
    // It also fails when there is nothing to change, so its status says little: the window is read back instead.
    if (!/connect/i.test(stderr)) return text;
    throw new DeskError("unavailable", `bspc cannot reach bspwm: ${oneLine(stderr.trim())}`, {
      hint: "Set BSPWM_SOCKET as it is set in that desktop's session.",
    });
  };
  const node = (...args: (string | number)[]): Promise<string> => bspc("node", info.id, ...args.map(String));
  /** Its layout now, or the one that it had before it went fullscreen. */
  const layout = async (): Promise<string> => {
    const tree = await bspc("query", "--tree", "--node", info.id);
    const states = ["state", "lastState"].map((key) => tree.match(`"${key}":"(\\w+)"`)?.[1] ?? "");
    return states.find((state) => LAYOUTS.includes(state)) ?? LAYOUTS[0];
  };
  // Kept on the window, so that a later call tiles again only what ccdesk floated.
  const { _CCDESK_LAYOUT: memo } = await x11.atoms(["_CCDESK_LAYOUT"], signal);

  switch (request.type) {
    case "activate":
      if (info.states.includes("minimized")) await node("--flag", "hidden=off");
      return false;
    case "minimize":
      await node("--flag", "hidden=on");
      break;
    case "maximize":
    case "fullscreen":
      await node("--flag", "hidden=off");
      await node("--state", "fullscreen");
      break;
    case "restore": {
      const floatedFrom = (await unlessGone(readProperty(survey, window, memo)))?.numbers[0];
      x11.send(deleteProperty(window, memo));
      await node("--flag", "hidden=off");
      await node("--state", LAYOUTS[floatedFrom ?? -1] ?? await layout());
      break;
    }
    case "place": {
      if (isMet(request, info)) break;
      const from = await layout();
      if (from !== "floating") x11.send(setNumbers(window, memo, ATOM.CARDINAL, [LAYOUTS.indexOf(from)]));
      await node("--state", "floating");
      await managerCaughtUp(x11, signal);
      const floated = (await unlessGone(describe(survey, window)))?.info.geometry;
      if (!floated) break;
      // Floating gives it another box, and what was not asked for must stay as it was.
      const wanted = { ...info.states.includes("fullscreen") ? floated : info.geometry, ...request.box };
      await node("--resize", "bottom_right", wanted.width - floated.width, wanted.height - floated.height);
      await node("--move", wanted.x - floated.x, wanted.y - floated.y);
      break;
    }
    default:
      return false;
  }
  await managerCaughtUp(x11, signal);
  return true;
}
