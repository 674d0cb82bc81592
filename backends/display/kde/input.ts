import { DeskError } from "../../errors.ts";
import { centre } from "../../geometry.ts";
import { runProgram } from "../../os/programs.ts";
import { NEVER_ABORTED, once, until } from "../../os/wait.ts";
import { quote } from "../../text.ts";
import type { Keyboard, KeyCombo, Point, Pointer, WindowInfo } from "../../types.ts";
import { createKeyboard } from "../wayland/keyboard.ts";
import { toCompositor, toScreen } from "../wayland/outputs.ts";
import { asOwnInput } from "../wayland/own_input.ts";
import { pasteText, requireFocusStayed } from "../wayland/paste.ts";
import { createPointer, type PointerEvent } from "../wayland/pointer.ts";
import type { Seat } from "../wayland/seat.ts";
import { settle } from "../wayland/settle.ts";
import type { Injector } from "./injector.ts";
import type { Keymap } from "./keymap.ts";
import type { Press } from "./route.ts";
import { rivalPopup, type Scene, windowAt } from "./scene.ts";
import { KdeSelections } from "./selections.ts";
import type { Session } from "./session.ts";

/** KWin cuts off an app that is a few hundred events behind. */
const PIECE_CHARACTERS = 24;
/** For a tooltip to go, which a menu does not. */
const TOOLTIP_MS = 700;

/**
 * The window that is to get the input, once no other app has a popup open. KWin gives keys to an open menu whatever has
 * the focus, and spends a click elsewhere on closing it.
 */
async function unrivalled(
  session: Session,
  receiverIn: (scene: Scene) => WindowInfo | null,
  signal: AbortSignal,
): Promise<WindowInfo | null> {
  let rival: WindowInfo | undefined;
  const receiver = await until(async () => {
    const scene = await session.scene(signal);
    const receiver = receiverIn(scene);
    rival = receiver ? rivalPopup(scene, receiver) : undefined;
    return rival ? undefined : receiver;
  }, { limitMs: TOOLTIP_MS, signal });
  if (receiver !== undefined) return receiver;
  const whose = rival?.class ? quote(rival.class, 60) : "another app";
  throw new DeskError("wrong_window", `A menu or tooltip of ${whose} is open, and a menu would take the input`, {
    hint: "Close a menu with `ccdesk key Escape`, or end a tooltip with `ccdesk move`.",
  });
}

function presses(codes: number[], isDown: boolean): Press[] {
  return (isDown ? codes : codes.toReversed()).map((code) => ({ type: "key", code, isDown }));
}

function tapOf(codes: number[]): Press[] {
  return [...presses(codes, true), ...presses(codes, false)];
}

/** KWin tells only authorised programs, but it lights the lamp of every keyboard. Deno may not read /sys itself. */
async function isCapsLampLit(signal: AbortSignal): Promise<boolean> {
  const { text } = await runProgram("/bin/sh", ["-c", "cat /sys/class/leds/*::capslock/brightness"], { signal });
  return /[1-9]/.test(text);
}

export function kdeKeyboard(session: Session, injector: Injector, seat: Seat): Keyboard {
  const selections = new KdeSelections(session);
  const keymaps = once(async () => new (await import("./keymap.ts")).Keymaps(session));
  const keymap = async (signal: AbortSignal): Promise<Keymap> => (await keymaps()).current(signal);
  const requireFocusHolds = (signal: AbortSignal): Promise<unknown> =>
    unrivalled(session, ({ windows }) => windows.find(({ active }) => active) ?? null, signal);
  const chord = async (combo: KeyCombo, signal: AbortSignal): Promise<number[]> => {
    const codes = (await keymap(signal)).chord(combo);
    if (combo.key !== "Escape") await requireFocusHolds(signal);
    return codes;
  };
  const down = async (codes: number[]): Promise<AsyncDisposable> => {
    await using stack = new AsyncDisposableStack();
    stack.defer(() => injector.send(presses(codes, false)));
    await injector.send(presses(codes, true));
    return stack.move();
  };
  const paste = async (text: string, receiver: WindowInfo | null, signal: AbortSignal): Promise<void> => {
    await pasteText(selections, text, receiver, async (combo) => {
      await requireFocusStayed(seat, receiver, signal);
      const codes = await chord(combo, signal);
      await asOwnInput(seat.stateDir, () => injector.send(tapOf(codes)));
      await settle(receiver, NEVER_ABORTED);
    }, signal);
  };

  return createKeyboard({
    async prepare(signal) {
      await session.kwin.requireUnlocked(signal);
      await injector.route.ready?.(signal);
      await injector.letGoOfLeftovers();
    },
    layout: async (signal) => (await (await keymaps()).names(signal)).join(", ") || "unknown",
    async type(characters, receiver, signal) {
      const [keys, isCapsLocked] = await Promise.all([
        keymap(signal),
        (injector.route.isCapsLocked ?? isCapsLampLit)(signal),
      ]);
      const strokes = characters.slice(0, PIECE_CHARACTERS).map((each) =>
        isCapsLocked ? undefined : keys.character(each)
      );
      const typed = strokes.includes(undefined) ? strokes.indexOf(undefined) : strokes.length;
      if (typed === 0) return await paste(characters.join(""), receiver, signal), characters.length;
      await requireFocusHolds(signal);
      await injector.send(strokes.slice(0, typed).flatMap((codes = []) => tapOf(codes)));
      if (typed < characters.length) await settle(receiver, signal);
      return typed;
    },
    tap: async (combo, _, signal) => injector.send(tapOf(await chord(combo, signal))),
    down: async (combo, _, signal) => down(await chord(combo, signal)),
    hold: async (modifiers, signal) => down((await keymap(signal)).modifiers(modifiers)),
  }, seat);
}

/** The moves that come before a press at that point, where the pointer already is. */
async function approach(session: Session, point: Point): Promise<PointerEvent[]> {
  const receiver = await unrivalled(session, (scene) => {
    const window = windowAt(scene, point);
    // A click on the bare desktop is meant to close a menu.
    return window && scene.reportOf(window)?.flags.includes("desktopWindow") ? null : window;
  }, NEVER_ABORTED);
  if (receiver?.kind !== "popup") return [];
  // GTK ignores a click in a new menu until the pointer has moved inside it, and KWin 5.27 tells only of whole pixels.
  return [{ type: "move", point: { ...point, x: point.x + (point.x < centre(receiver.frame).x ? 1 : -1) } }];
}

export function kdePointer(session: Session, injector: Injector, seat: Seat): Pointer {
  return createPointer({
    async send(events, layout) {
      const [move, press] = events;
      const isPress = move.type === "move" && press?.type === "button" && press.isDown;
      const all = [...isPress ? await approach(session, move.point) : [], ...events];
      await injector.send(
        all.map((event) => event.type === "move" ? { ...event, point: toCompositor(event.point, layout) } : event),
      );
    },
    position: async (signal) => toScreen(...await Promise.all([session.cursor(signal), session.layout(signal)])),
  }, seat);
}
