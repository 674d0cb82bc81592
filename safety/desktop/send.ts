// Hands an action that the gate has passed to its driver.
import type { Modifier, Pacing, WindowInfo } from "../../backends/types.ts";
import type { Connection } from "./connection.ts";
import type { Action, InputAction, Outcome } from "../types.ts";

async function sendInput(action: InputAction, connection: Connection, pacing: Pacing): Promise<void> {
  if (action.kind === "text") return (await connection.need("keyboard")).type(action.text, action, pacing);
  if (action.kind === "keys") return (await connection.need("keyboard")).press(action.combos, action, pacing);
  const pointer = await connection.need("pointer");
  if (action.kind === "move") return pointer.moveTo(action.point, pacing.signal);
  const hold: Modifier[] = action.hold;
  await using _held = hold.length > 0 ? await (await connection.need("keyboard")).hold(hold, pacing.signal) : undefined;
  if (action.kind === "click") {
    const { watch } = action;
    await pointer.click(action.point, { ...action, whilePressed: watch && (() => watch.whilePressed()) }, pacing);
  } else if (action.kind === "drag") await pointer.drag(action.from, action.to, action, pacing);
  else await pointer.scroll(action.point, action, pacing);
}

export async function send(
  action: Action,
  receiver: WindowInfo | null,
  connection: Connection,
  pacing: Pacing,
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
    case "clipboard":
      await (await connection.need("clipboard")).set(action.selection, action.text, signal);
      return sent;
    default:
      await sendInput(action, connection, pacing);
      return sent;
  }
}
