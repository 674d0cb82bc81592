// Previews of the private screens, and Take over. Both go through the guarded desk, like any call.
import { DeskError } from "../../backends/errors.ts";
import { runningScreen } from "../../backends/screens/find.ts";
import { plural } from "../../backends/text.ts";
import { digestOf } from "../../backends/vision/pixels.ts";
import { encodePng } from "../../backends/vision/png.ts";
import { resize, scaledSize } from "../../backends/vision/scale.ts";
import type { AuditEntry } from "../../safety/audit/entry.ts";
import { newCall } from "../../safety/call.ts";
import { openDesk } from "../../safety/desk.ts";
import { Desktops } from "../../safety/desktop/desktops.ts";
import { placeHold } from "../../safety/person/holds.ts";
import type { Action, Desk } from "../../safety/types.ts";
import type { Calls } from "./calls.ts";

interface TakeOver {
  /** One line for all that was sent. A line for each key would give a password away. */
  audit: AuditEntry;
  sent: number;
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

  isTakenOver(name: string): boolean {
    return this.#takenOver.has(name);
  }

  async takeOver(name: string): Promise<Disposable> {
    await this.calls.permit({ state: "take a screen over" });
    runningScreen(name);
    if (this.isTakenOver(name)) {
      throw new DeskError("user_active", `Another window of the panel has taken over ${name}`);
    }
    const stack = new DisposableStack();
    stack.use(placeHold({ kind: "take-over", screen: name }));
    this.calls.entry("take-over", name).finish("");
    const takeOver = { audit: this.calls.entry("hand-back", name), sent: 0 };
    this.#takenOver.set(name, takeOver);
    stack.defer(() => {
      this.#takenOver.delete(name);
      takeOver.audit.finish(`The person sent ${plural(takeOver.sent, "input")}`);
      this.onChange();
    });
    this.onChange();
    return stack;
  }

  async send(name: string, action: Action, signal: AbortSignal): Promise<void> {
    const takeOver = this.#takenOver.get(name);
    if (!takeOver) throw new DeskError("denied", `The screen ${name} has not been taken over`);
    await (await this.#desk(name, takeOver.audit, signal)).act(action);
    if (action.kind !== "move") takeOver.sent++;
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
