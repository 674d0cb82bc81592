// Hands an action that the gate has passed to its driver.
import { modifierOf } from "../../backends/keys.ts";
import type { Keyboard, Modifier, Pacing, WindowInfo } from "../../backends/types.ts";
import type { Connection } from "./connection.ts";
import type { Held } from "./holding.ts";
import type { Action, InputAction, Outcome } from "../types.ts";

const GLIDE_MS = 100;

/** Takes over what has been pressed and is to stay down. */
export type Keep = (held: Held) => Promise<void>;

/** Those that the keyboard has yet to press. */
function lacking(modifiers: Modifier[], keyboard: Keyboard, { holding }: Connection): Modifier[] {
  return keyboard.forgetsHeld ? modifiers : modifiers.filter((each) => !holding?.modifiers.includes(each));
}

async function sendKeys(
  action: Extract<Action, { kind: "keys" }>,
  connection: Connection,
  pacing: Pacing,
  keep: Keep,
): Promise<void> {
  const keyboard = await connection.need("keyboard");
  const combos = action.combos.map((combo) => ({
    ...combo,
    modifiers: lacking(combo.modifiers, keyboard, connection),
  }));
  if (!action.stays) return await keyboard.press(combos, action, pacing);
  const [combo] = combos;
  const modifier = modifierOf(combo);
  const undo =
    await (modifier ? keyboard.hold([...combo.modifiers, modifier], pacing.signal) : keyboard.down(combo, pacing));
  await keep({ key: { ...combo, modifiers: [] }, undo });
}

async function sendPointer(
  action: Exclude<InputAction, { kind: "text" | "keys" }>,
  connection: Connection,
  pacing: Pacing,
  keep: Keep,
): Promise<void> {
  const pointer = await connection.need("pointer");
  const held = connection.holding?.button;
  if (action.kind === "move") {
    if (!held) return await pointer.moveTo(action.point, pacing.signal);
    await held.undo.carry([action.point], GLIDE_MS, pacing);
    held.at = action.point;
    return;
  }
  const keyboard = action.hold.length > 0 ? await connection.need("keyboard") : undefined;
  const modifiers = keyboard ? lacking(action.hold, keyboard, connection) : [];
  await using pressed = new AsyncDisposableStack();
  if (modifiers.length > 0) pressed.use(await keyboard?.hold(modifiers, pacing.signal));
  if (action.kind === "scroll") return await pointer.scroll(action.point, action, pacing);
  if (action.kind === "drag") {
    const path = [...action.via ?? [], action.to];
    const grip = held?.undo ?? pressed.use(await pointer.grip([action.from, ...path], action.button, pacing));
    await grip.carry(path, action.durationMs, pacing);
    grip.dropHere();
    return void await (held && connection.holding?.release((each) => each === held));
  }
  const { point, button, watch } = action;
  if (!action.stays) {
    return await pointer.click(point, { ...action, whilePressed: watch && (() => watch.whilePressed()) }, pacing);
  }
  const grip = pressed.use(await pointer.grip([point], button, pacing));
  const withModifiers = pressed.move();
  const undo = { ...grip, [Symbol.asyncDispose]: () => withModifiers.disposeAsync() };
  await keep({ button, from: point, at: point, undo });
}

export async function send(
  action: Action,
  receiver: WindowInfo | null,
  connection: Connection,
  pacing: Pacing,
  keep: Keep,
): Promise<Outcome> {
  const { signal } = pacing;
  const sent: Outcome = { window: receiver, accepted: true };
  switch (action.kind) {
    case "element": {
      const accessibility = await connection.accessibility();
      return { ...sent, accepted: await accessibility.perform(action.window, action.element, action.request, signal) };
    }
    case "window":
      return {
        ...sent,
        window: await (await connection.need("windows")).perform(action.window.id, action.request, signal),
      };
    case "launch":
      return { ...sent, started: await (await connection.apps()).start(action.app, action.options) };
    case "workspace":
      await (await connection.need("workspaces")).perform(action.request, signal);
      return sent;
    case "clipboard": {
      const clipboard = await connection.need("clipboard");
      const { selection, content, meanwhile } = action;
      if (typeof content === "string") await clipboard.set(selection, content, signal);
      else if (!meanwhile) await clipboard.offer(selection, content, signal);
      else {
        const { borrowClipboard } = await import("../../backends/display/borrow_clipboard.ts");
        await using loan = await borrowClipboard(clipboard, content, signal);
        if (!loan) return { ...sent, accepted: false };
        await meanwhile();
      }
      return sent;
    }
    case "text":
      await (await connection.need("keyboard")).type(action.text, action, pacing);
      return sent;
    case "keys":
      await sendKeys(action, connection, pacing, keep);
      return sent;
    default:
      await sendPointer(action, connection, pacing, keep);
      return sent;
  }
}
