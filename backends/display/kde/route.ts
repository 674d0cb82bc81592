import type { PointerEvent } from "../wayland/pointer.ts";

/** Toolkits take this much of KWin's smooth scrolling for one step of a wheel. */
export const WHEEL_STEP = 10;

/** Codes are the kernel's, and points KWin's. */
export type Injected = PointerEvent | Press;
export type Press = { type: "key" | "button"; code: number; isDown: boolean };

/** A route by which input reaches KWin. */
export interface Route {
  readonly name: "fake_input" | "portal";
  /** Before any input: gets the consent, where that is needed. */
  ready?(signal: AbortSignal): Promise<void>;
  /** Returns once KWin has them all. */
  send(events: Injected[]): Promise<void>;
  /** Where the route tells. */
  isCapsLocked?(signal: AbortSignal): Promise<boolean>;
}
