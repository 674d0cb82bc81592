// Fake input, and the core requests about what is held down.
import type { Point } from "../../../geometry.ts";
import type { Connection } from "../connection.ts";
import { Body, type Query, query, type Request, request } from "../wire.ts";

const [KEY_PRESS, KEY_RELEASE, BUTTON_PRESS, BUTTON_RELEASE, MOTION] = [2, 3, 4, 5, 6];

export interface FakeInput {
  /** The server holds it back for `afterMs`, with all that this client sends next. */
  key(keycode: number, down: boolean, afterMs?: number): Request;
  button(button: number, down: boolean): Request;
  motion(point: Point): Request;
}

export async function fakeInput(x11: Connection, signal: AbortSignal): Promise<FakeInput> {
  const { opcode } = await x11.requireExtension("XTEST", "Sending input", signal);
  const event = (type: number, detail: number, { x, y } = { x: 0, y: 0 }, afterMs = 0): Request => {
    const body = new Body().u8(type, detail, 0, 0).u32(afterMs, x11.root, 0, 0).u16(x, y).u32(0, 0);
    return request("FakeInput", opcode, 2, body);
  };
  return {
    key: (keycode, down, afterMs) => event(down ? KEY_PRESS : KEY_RELEASE, keycode, undefined, afterMs),
    button: (button, down) => event(down ? BUTTON_PRESS : BUTTON_RELEASE, button),
    motion: (point) => event(MOTION, 0, point),
  };
}

/** The keycodes that are down, on any keyboard. */
export function queryKeysDown(): Query<number[]> {
  return query("QueryKeymap", 44, 0, new Body(), (reply) => {
    const keycodes: number[] = [];
    for (let keycode = 0; keycode < 256; keycode++) {
      if (reply.u8(8 + (keycode >> 3)) & (1 << (keycode & 7))) keycodes.push(keycode);
    }
    return keycodes;
  });
}

/** The button that apps get for each of the device's buttons, from the first. */
export function getPointerMapping(): Query<number[]> {
  return query("GetPointerMapping", 117, 0, new Body(), (reply) => [...reply.slice(32, reply.u8(1))]);
}

/** The requests, with no other client's in between. */
export function uninterrupted(requests: Request[]): Request[] {
  return [request("GrabServer", 36, 0), ...requests, request("UngrabServer", 37, 0)];
}

export const BUTTONS = { left: 1, middle: 2, right: 3, up: 4, down: 5, west: 6, east: 7, back: 8, forward: 9 } as const;

/** The pointer, where it was asked to be. */
export interface Aim {
  fake: FakeInput;
  press(button: number): Request[];
  /** The button to press so that apps get this one: left-handed people swap two, and others turn the wheel round. */
  numberOf(button: keyof typeof BUTTONS): number;
}
