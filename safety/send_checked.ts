// Sends what the gate has let through, and judges it again as it goes.
import { DeskError, isDeskError } from "../backends/errors.ts";
import { NEVER_ABORTED } from "../backends/os/wait.ts";
import { quote } from "../backends/text.ts";
import type { Pacing, WindowInfo } from "../backends/types.ts";
import { outermost } from "./call.ts";
import type { Held } from "./desktop/holding.ts";
import { type Keep, send } from "./desktop/send.ts";
import { gatherFacts, isKeyboard, type Progress, type Setting } from "./facts/facts.ts";
import { heldError } from "./person/holds.ts";
import { stoppedError } from "./person/stop.ts";
import type { Yielding } from "./person/yielding.ts";
import type { Action, Outcome, Typed } from "./types.ts";

/** Throws the first refusal, and otherwise gives the question that a person would have to answer. */
type Judge = (action: Action, setting: Setting, progress: Progress) => Promise<{ ask?: { what: string } }>;

/** Says how far an input had got when it was stopped. */
function withProgress(error: unknown, action: Action, sentAtCheckpoint: number, total: number): unknown {
  if (!isDeskError(error) || !isKeyboard(action)) return error;
  const sent = typeof error.details.sent === "number" ? error.details.sent : sentAtCheckpoint;
  const unit = action.kind === "text" ? "characters" : "keys";
  return error.with({
    message: `${error.message}. ${sent} of ${total} ${unit} had been sent`,
    details: { sent, ...action.kind === "text" ? { typed_chars: sent } : {} },
  });
}

async function readBack(action: Action, receiver: WindowInfo | null, setting: Setting): Promise<Typed | undefined> {
  const { trail, keystrokes, call, view } = setting;
  const facts = gatherFacts(action, setting, { stage: "midway", sent: keystrokes.total, firstReceiver: receiver });
  const typed = await trail?.finish(facts);
  if (trail?.wasTabTaken) {
    call.notes.add("A list of suggestions took a Tab, so what followed it went to the same field.");
  }
  if (trail?.lostOn) {
    const { role, name } = trail.lostOn;
    call.notes.add(
      `Some of the text went to the ${role} ${quote(name, 60)}, which may have lost it or been pressed by it.`,
    );
  }
  // A browser's window becomes forbidden by changing its page.
  const isOff = (await facts.receivers())?.some((window) => window && view.isForbidden(window));
  return typed && (isOff || call.audit.isSecret)
    ? { verified: typed.verified, moves: isOff ? [] : typed.moves }
    : typed;
}

async function keepHeld(held: Held, action: Action, { connection, call }: Setting): Promise<void> {
  const holding = connection.holding ??= new (await import("./desktop/holding.ts")).Holding(connection.address.screen);
  // The gate has the seat, so this does not wait.
  holding.add(held, await ("key" in held ? connection.seat : connection.sharedSeat).take(NEVER_ABORTED));
  const scope = "stays" in action && action.stays === "call" ? call : call.parent && outermost(call);
  scope?.atEnd.defer(async () => void await holding.release((each) => each === held));
}

export async function sendChecked(
  action: Action,
  receiver: WindowInfo | null,
  setting: Setting,
  judge: Judge,
  yielding?: Yielding,
): Promise<Outcome> {
  const { connection, signal, view, keystrokes, trail } = setting;
  let sentSoFar = 0;
  const checkpoint: Pacing["checkpoint"] = async (sent, stage) => {
    sentSoFar = sent;
    signal.throwIfAborted();
    // A key that is being held has been counted, and must still be let go for STOP.
    if (isKeyboard(action) && sent >= keystrokes.total && stage !== "waiting") return;
    await yielding?.requireStillQuiet();
    if (isKeyboard(action) && sent > 0 && stage !== "waiting") {
      if (keystrokes.mayHaveMovedFocus(sent)) connection.focusMovedAt = performance.now();
      const { ask } = await judge(action, setting, { stage: "midway", sent, firstReceiver: receiver });
      if (ask) {
        throw new DeskError("denied", `The next key would ${ask.what}, which needs a person's approval`, {
          hint: "Send that key in a call of its own.",
        });
      }
    }
    // Keys are judged midway, and this stops a drag, a scroll or a held key as well.
    const hold = sent > 0 && heldError(connection.address.screen, setting.call.caller.isPerson === true);
    if (hold) throw hold;
    // Last, so that nothing slow comes between this look and the next key.
    const stop = stoppedError();
    if (stop) throw stop;
  };
  const pausesBefore = trail?.pausesBefore;
  const onRead = (): void => setting.call.listeners.forEach((listener) => listener.read?.());
  const keep: Keep = (held) => keepHeld(held, action, setting);
  const { screen, backend, env } = connection.address;
  // A private screen has none, and GNOME's keyboard goes round it.
  await using _plain = action.kind === "text" && screen === null && backend !== "gnome"
    ? await (await import("../backends/dbus/services/input_method.ts")).withoutInputMethod(env, signal)
    : undefined;
  try {
    const outcome = await send(action, receiver, connection, { signal, checkpoint, onRead, pausesBefore }, keep);
    if (keystrokes.mayHaveMovedFocus(keystrokes.total)) connection.focusMovedAt = performance.now();
    if (action.kind === "text" && action.readsBack) {
      return { ...outcome, typed: await readBack(action, receiver, setting) };
    }
    return action.kind === "window" ? { ...outcome, window: await view.redactOne(outcome.window) } : outcome;
  } catch (error) {
    throw withProgress(error, action, sentSoFar, keystrokes.total);
  }
}
