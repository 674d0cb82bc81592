// Previews of the private screens, and Take over. Both go through the guarded desk, like any call.
import { DeskError, passOver } from "../../backends/errors.ts";
import { NEVER_ABORTED } from "../../backends/os/wait.ts";
import { runningScreen } from "../../backends/screens/find.ts";
import { allScreens, isRunning } from "../../backends/screens/state_file.ts";
import { plural } from "../../backends/text.ts";
import type { WindowInfo } from "../../backends/types.ts";
import { digestOf } from "../../backends/vision/pixels.ts";
import { encodePng } from "../../backends/vision/png.ts";
import { resize, scaledSize } from "../../backends/vision/scale.ts";
import type { AuditEntry } from "../../safety/audit/entry.ts";
import { newCall } from "../../safety/call.ts";
import { loadConfig } from "../../safety/config/load.ts";
import { openDesk } from "../../safety/desk.ts";
import { Desktops } from "../../safety/desktop/desktops.ts";
import { placeHold } from "../../safety/person/holds.ts";
import type { Action, Desk } from "../../safety/types.ts";
import { titlesByPattern } from "../../safety/windows/forbidden.ts";
import type { Calls } from "./calls.ts";
import type { PersonRecording } from "./person_recording.ts";

interface TakeOver {
  /** The log gets one line for all of them. A line for each key would give a password away. */
  sent: number;
  /** For the gate's record of intent, should the panel be killed. */
  audit: AuditEntry;
  recording?: PersonRecording;
  /** Inputs and the recording's start and end come one after another. */
  turn: Promise<unknown>;
}

export class Screens implements AsyncDisposable {
  /** `turn` keeps two requests from connecting at once. */
  readonly #links = new Map<string, { desktops: Desktops; turn: Promise<unknown> }>();
  readonly #takenOver = new Map<string, TakeOver>();

  constructor(private readonly calls: Calls, private readonly onChange: () => void) {}

  async #desk(name: string, audit: AuditEntry, signal: AbortSignal): Promise<Desk> {
    const link = this.#links.get(name) ?? { desktops: new Desktops(undefined), turn: Promise.resolve() };
    this.#links.set(name, link);
    const connected = link.turn.then(() => link.desktops.connect(name, signal));
    link.turn = connected.catch(() => {});
    return await openDesk(await connected, { ...newCall(this.calls.caller, {}, audit), mayAct: true }, signal);
  }

  /** Undefined while the screen looks as it did for the digest `unless`. */
  async picture(
    name: string,
    width: number,
    unless: string,
    signal: AbortSignal,
  ): Promise<{ png: Uint8Array; digest: string } | undefined> {
    // Its entry is never finished: a preview a second would bury the log.
    const desk = await this.#desk(name, this.calls.entry("preview"), signal);
    const pixels = await desk.capture({ x: 0, y: 0, ...await desk.size() });
    const digest = digestOf(pixels);
    if (digest === unless) return undefined;
    return { digest, png: await encodePng(resize(pixels, scaledSize(pixels, Math.min(1, width / pixels.width)))) };
  }

  /** The titles of the open windows that each forbidden pattern matches. They are for the person's eyes alone. */
  async windowsByPattern(signal: AbortSignal): Promise<Record<string, string[]>> {
    await using desktops = new Desktops(this.calls.backend);
    const names = [null, ...allScreens().filter(isRunning).map(({ name }) => name)];
    const list = async (name: string | null): Promise<WindowInfo[]> =>
      (await (await desktops.connect(name, signal)).need("windows")).list(signal);
    const windows = (await Promise.all(names.map((name) => list(name).catch(passOver(signal))))).flatMap((each) =>
      each ?? []
    );
    return titlesByPattern(windows, await loadConfig());
  }

  isTakenOver(name: string): boolean {
    return this.#takenOver.has(name);
  }

  isRecording(name: string): boolean {
    return this.#takenOver.get(name)?.recording !== undefined;
  }

  async takeOver(name: string): Promise<AsyncDisposable> {
    await this.calls.permit({ state: "take a screen over" });
    runningScreen(name);
    if (this.isTakenOver(name)) {
      throw new DeskError("user_active", `Another window of the panel has taken over ${name}`);
    }
    const stack = new AsyncDisposableStack();
    stack.use(placeHold({ kind: "take-over", screen: name }));
    this.calls.entry("take-over", name).finish("");
    const takeOver: TakeOver = { audit: this.calls.entry("hand-back", name), sent: 0, turn: Promise.resolve() };
    this.#takenOver.set(name, takeOver);
    stack.defer(async () => {
      // Its screen may have gone, and the recording stays as far as it came.
      await this.stopRecording(name, NEVER_ABORTED).catch(() => {});
      this.#takenOver.delete(name);
      takeOver.audit.withdraw();
      this.calls.entry("hand-back", name).finish(`The person sent ${plural(takeOver.sent, "input")}`);
      this.onChange();
    });
    this.onChange();
    return stack;
  }

  #inTurn<Value>(name: string, work: (takeOver: TakeOver) => Promise<Value>): Promise<Value> {
    const takeOver = this.#takenOver.get(name);
    if (!takeOver) throw new DeskError("denied", `The screen ${name} has not been taken over`);
    const done = takeOver.turn.then(() => work(takeOver));
    takeOver.turn = done.catch(() => {});
    return done;
  }

  send(name: string, action: Action, signal: AbortSignal): Promise<void> {
    return this.#inTurn(name, async (takeOver) => {
      await takeOver.recording?.add(action);
      await (await this.#desk(name, takeOver.audit, signal)).act(action).catch((error: unknown) => {
        takeOver.recording?.takeBack(action);
        throw error;
      });
      if (action.kind !== "move") takeOver.sent++;
    });
  }

  startRecording(name: string, signal: AbortSignal): Promise<void> {
    return this.#inTurn(name, async (takeOver) => {
      const { PersonRecording } = await import("./person_recording.ts");
      takeOver.recording ??= await PersonRecording.start(await this.#desk(name, takeOver.audit, signal), signal);
      this.calls.entry("record", name, { name: takeOver.recording.name }).finish("");
      this.onChange();
    });
  }

  /** Saves what was done as a flow, and gives its path and the secrets that it needs. */
  stopRecording(name: string, signal: AbortSignal): Promise<object> {
    return this.#inTurn(name, async (takeOver) => {
      const { recording } = takeOver;
      if (!recording) return {};
      takeOver.recording = undefined;
      this.onChange();
      await recording.stop();
      return await this.calls.run("record export", { name: recording.name, save: true }, signal);
    });
  }

  /** Lets go of the screens that have ended. */
  keepOnly(names: string[]): Promise<unknown> {
    return Promise.all(
      [...this.#links].filter(([name]) => !names.includes(name)).map(([name, { desktops, turn }]) => {
        this.#links.delete(name);
        return turn.then(() => desktops[Symbol.asyncDispose]());
      }),
    );
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.keepOnly([]);
  }
}
