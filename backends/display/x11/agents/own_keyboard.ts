// An agent's own keyboard. Apps read its keys by the keymap of the person's, which is the only one they know of.
import { encodeBase64 } from "@std/encoding/base64";
import { DeskError } from "../../../errors.ts";
import { keysymOfCharacter, typeableText } from "../../../keys.ts";
import type { Keyboard, Pacing } from "../../../types.ts";
import type { Connection } from "../connection.ts";
import { mustBorrow } from "../input/chords.ts";
import { isBorrowed, Layout } from "../input/layout.ts";
import { Xkb } from "../input/xkb.ts";
import { getInputFocus, isGrabbed, NO_FOCUS } from "../requests.ts";
import { Body, query, type Request, request } from "../wire.ts";
import type { OwnFocus } from "./own_focus.ts";

const [FIRST_KEYCODE, KEYCODES] = [8, 248];
const CAPS_LOCK = 2;

export interface OwnSeat {
  /** Has the agent's devices. */
  x11: Connection;
  /** Has the person's. */
  shared: Connection;
  focus: OwnFocus;
  takeSharedSeat(signal: AbortSignal): Promise<Disposable>;
}

/** The requests that give a keyboard the person's keys and modifiers, so that AltGr, say, does the same on it. */
function copyOfKeymap(shared: Connection, signal: AbortSignal): Promise<Request[]> {
  const keys = query("GetKeyboardMapping", 101, 0, new Body().u8(FIRST_KEYCODE, KEYCODES), (reply) => {
    const body = new Body().u8(FIRST_KEYCODE, reply.u8(1), 0, 0).bytes(reply.bytes.subarray(32));
    return request("ChangeKeyboardMapping", 100, KEYCODES, body);
  });
  const modifiers = query("GetModifierMapping", 119, 0, new Body(), (reply) => {
    return request("SetModifierMapping", 118, reply.u8(1), new Body().bytes(reply.bytes.subarray(32)));
  });
  return Promise.all([shared.ask(modifiers, signal), shared.ask(keys, signal)]);
}

export function ownKeyboard(keyboard: Keyboard, { x11, shared, focus, takeSharedSeat }: OwnSeat): Keyboard {
  let copied = "";

  async function followLayout(signal: AbortSignal): Promise<void> {
    const requests = await copyOfKeymap(shared, signal);
    const now = requests.map(({ bytes }) => encodeBase64(bytes)).join();
    if (now !== copied) await x11.run(requests, signal);
    copied = now;
  }

  /** Qt and xterm grab the person's keyboard for a menu, and the server then gives them no other keyboard's keys. */
  async function requireNoForeignMenu(signal: AbortSignal): Promise<void> {
    if (!await shared.ask(isGrabbed("keyboard", shared.hiddenWindow()), signal)) return;
    if (!await focus.hasPopup(signal)) return;
    throw new DeskError("wrong_window", "The app has a menu open that takes keys only from the person's keyboard", {
      hint: "Click one of its items with `ccdesk click-element`, or click beside it to close it.",
    });
  }

  function watched(pacing: Pacing): Pacing {
    const checkpoint: Pacing["checkpoint"] = async (sent, stage) => {
      if (stage !== "waiting") await requireNoForeignMenu(pacing.signal);
      await pacing.checkpoint(sent, stage);
    };
    return { ...pacing, checkpoint };
  }

  /** Keys for what the layout lacks are borrowed from the one keymap that all share, so that takes the shared seat. */
  async function ready(keysyms: number[], pacing: Pacing, borrows = false): Promise<Disposable | undefined> {
    const { signal } = pacing;
    if (await x11.ask(getInputFocus(), signal) === NO_FOCUS) {
      throw new DeskError("wrong_window", "This agent's own keyboard is in no window", {
        hint: "Name one with `ccdesk activate` or the window argument.",
      });
    }
    await requireNoForeignMenu(signal);
    await followLayout(signal);
    const xkb = await Xkb.open(x11, signal);
    // The person's Num Lock would otherwise be switched off and on again around each key.
    const { locks } = await x11.ask(xkb.getState(xkb.persons), signal);
    x11.send(xkb.setLocks({ mask: 0xff, mods: locks.mods & ~CAPS_LOCK, group: 0 }));
    const layout = Layout.of(await x11.ask(xkb.getKeymap(), signal));
    const hasKey = (keysym: number): unknown => layout.find(keysym, { mods: 0, group: 0 }, (key) => !isBorrowed(key));
    if (!borrows && [...new Set(keysyms)].every(hasKey)) return undefined;
    using stack = new DisposableStack();
    stack.use(await takeSharedSeat(signal));
    await pacing.checkpoint(0);
    return stack.move();
  }

  return {
    ...keyboard,
    async prepare(signal) {
      await keyboard.prepare(signal);
      await focus.followDialogs(signal);
    },
    async type(text, options, pacing) {
      using _seat = await ready([...typeableText(text)].map(keysymOfCharacter), pacing);
      await keyboard.type(text, options, watched(pacing));
    },
    async press(combos, options, pacing) {
      using _seat = await ready(combos.map(({ keysym }) => keysym), pacing, combos.some(mustBorrow));
      await keyboard.press(combos, options, watched(pacing));
    },
    async down(combo, pacing) {
      using _seat = await ready([combo.keysym], pacing, mustBorrow(combo));
      return await keyboard.down(combo, pacing);
    },
    async hold(modifiers, signal) {
      await followLayout(signal);
      return await keyboard.hold(modifiers, signal);
    },
  };
}
