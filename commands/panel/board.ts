// How things stand, for the page and the tray.
import { listFolder } from "../../backends/os/files.ts";
import { folderPath } from "../../backends/os/paths.ts";
import type { Wakeup } from "../../backends/os/wait.ts";
import { addressOf } from "../../backends/screens/find.ts";
import { allScreens, isRunning } from "../../backends/screens/state_file.ts";
import { readLastAction } from "../../safety/desktop/last_action.ts";
import { stopInForce } from "../../safety/person/stop.ts";
import type { PanelState, Status } from "./protocol.ts";
import type { Questions } from "./questions.ts";
import type { Screens } from "./screens.ts";

/** For what other processes change: STOP, screens and the time of the last action. */
const LOOK_EVERY_MS = 500;
/** An agent thinks between two actions, and is still at work. */
const WORKING_MS = 15_000;

type Listener = (state: PanelState) => void;

function hasRecentAction(stateDir: string): boolean {
  return Date.now() - (readLastAction(stateDir)?.at ?? 0) < WORKING_MS;
}

export class Board {
  readonly #listeners = new Map<Listener, "page" | "desktop">();
  #windows = 0;
  #state: PanelState;

  constructor(
    private readonly questions: Questions,
    private readonly screens: Screens,
    private readonly changed: Wakeup,
  ) {
    this.#state = this.#look();
  }

  get hasPage(): boolean {
    return [...this.#listeners.values()].includes("page");
  }

  /** Tells the state now, and at each change. */
  subscribe(listener: Listener, kind: "page" | "desktop"): Disposable {
    this.refresh();
    this.#listeners.set(listener, kind);
    listener(this.#state);
    return { [Symbol.dispose]: () => void this.#listeners.delete(listener) };
  }

  windowOpened(): void {
    this.#windows++;
    this.refresh();
  }

  refresh(): void {
    const state = this.#look();
    if (JSON.stringify(state) === JSON.stringify(this.#state)) return;
    this.#state = state;
    for (const listener of this.#listeners.keys()) listener(state);
  }

  /** Until aborted. */
  async watch(signal: AbortSignal): Promise<never> {
    for (;; this.refresh()) await this.changed.wait(LOOK_EVERY_MS, signal);
  }

  #look(): PanelState {
    const stop = stopInForce() ?? null;
    // Only the person's own STOP is an answer of theirs.
    if (stop) this.questions.endAll(stop === "user" ? "denied" : "withdrawn");
    const records = allScreens();
    this.questions.withdrawUnless((screen) =>
      screen === null || records.some((record) => record.name === screen && isRunning(record))
    );
    const { pending, history } = this.questions;
    const screens = records.map((record) => {
      const { name, options } = record;
      return {
        name,
        size: options.size,
        isRunning: isRunning(record),
        isTakenOver: this.screens.isTakenOver(name),
        isRecording: this.screens.isRecording(name),
      };
    });
    this.screens.keepOnly(screens.filter((screen) => screen.isRunning).map(({ name }) => name));
    const desktops = `${folderPath("runtime")}/desktops`;
    const holds: [Status, boolean][] = [
      ["stopped", stop !== null],
      ["asking", pending.length > 0],
      ["onScreen", listFolder(desktops).some((name) => hasRecentAction(`${desktops}/${name}`))],
      [
        "background",
        records.some((record, index) => !screens[index].isTakenOver && hasRecentAction(addressOf(record).stateDir)),
      ],
    ];
    const status = holds.find(([, isSo]) => isSo)?.[0] ?? "idle";
    return { status, stop, screens, pending, history, windows: this.#windows };
  }
}
