// Typed calls to the objects of one program on the accessibility bus.
import { DeskError, isDeskError } from "../errors.ts";
import type { Box, Point } from "../geometry.ts";
import { type Bus, DBusError, PROPERTIES } from "../dbus/bus.ts";
import { quote } from "../text.ts";
import type { StateSet } from "./roles.ts";

export const ROOT = "/org/a11y/atspi/accessible/root";
const NULL_PATH = "/org/a11y/atspi/null";
/** A frozen app must be named within 2 s of the call's start. */
export const SILENCE_MS = 1500;
/** For work on an element that has just been found: the app was answering, and half an action is worse than a late one. */
export const BUSY_MS = 8000;

export type Reference = [busName: string, path: string];
type Arguments = [signature?: string, ...body: unknown[]];

export interface Peer {
  /** Its unique name on the bus. */
  name: string;
  /** The program's name, for messages. */
  title: string;
  /** Its own socket where it has one, which spares each call two trips through the bus daemon. */
  link: Bus;
  /** For the objects of another process that it has embedded, as WebKitGTK does its pages. */
  bus: Bus;
}

export function isEmbedded(path: string): boolean {
  return path.startsWith("/+");
}

/** For a toolkit whose objects have numbers. */
export function numbered(number: number): string {
  return ROOT.replace(/root$/, String(number));
}

export function numberOf(path: string): number {
  return parseInt(path.slice(path.lastIndexOf("/") + 1));
}

/** Null where it has no place, which toolkits say in several ways. */
function boxOf([x, y, width, height]: number[]): Box | null {
  return width > 0 && height > 0 && x > -(2 ** 30) && y > -(2 ** 30) ? { x, y, width, height } : null;
}

/** An answer is undefined where the object has gone or has no such member. */
export class Objects<App extends Peer = Peer> {
  constructor(readonly app: App, readonly signal: AbortSignal, private readonly limitMs = SILENCE_MS) {}

  /** That of an embedded object starts with its owner's name, between plus signs. */
  pathOf([owner, path]: Partial<Reference> = []): string | undefined {
    if (!path || path === NULL_PATH) return undefined;
    return !owner || owner === this.app.name ? path : `/+${owner}+${path}`;
  }

  ask<Value>(path: string, api: string, member: string, ...args: Arguments): Promise<Value | undefined> {
    return this.#call(path, `org.a11y.atspi.${api}`, member, args);
  }

  /** For a member that answers with an object. */
  async askPath(path: string, api: string, member: string, ...args: Arguments): Promise<string | undefined> {
    return this.pathOf(await this.ask(path, api, member, ...args));
  }

  /** For a member that answers whether it did as asked. */
  async request(path: string, api: string, member: string, ...args: Arguments): Promise<boolean> {
    return await this.ask(path, api, member, ...args) === true;
  }

  /** False also where the object had gone already. Undefined where the app went away with the request. */
  doAction(path: string, index: number): Promise<boolean | undefined> {
    return this.#call(path, "org.a11y.atspi.Action", "DoAction", ["i", index], undefined, false);
  }

  get<Value>(path: string, api: string, property: string): Promise<Value | undefined> {
    return this.#call(path, PROPERTIES, "Get", ["ss", `org.a11y.atspi.${api}`, property]);
  }

  async setNumber(path: string, value: number): Promise<boolean> {
    const args: Arguments = ["ssv", "org.a11y.atspi.Value", "CurrentValue", ["d", value]];
    return await this.#call(path, PROPERTIES, "Set", args) !== undefined;
  }

  number(path: string, which: "Current" | "Minimum" | "Maximum" = "Current"): Promise<number | undefined> {
    return this.get(path, "Value", `${which}Value`);
  }

  async actionName(path: string, index: number): Promise<string> {
    return await this.ask<string>(path, "Action", "GetName", "i", index) ?? "";
  }

  states(path: string): Promise<StateSet | undefined> {
    return this.ask(path, "Accessible", "GetState");
  }

  role(path: string): Promise<number | undefined> {
    return this.ask(path, "Accessible", "GetRole");
  }

  async name(path: string): Promise<string> {
    return await this.get<string>(path, "Accessible", "Name") ?? "";
  }

  async attributes(path: string): Promise<Record<string, string>> {
    return await this.ask<Record<string, string>>(path, "Accessible", "GetAttributes") ?? {};
  }

  async childCount(path: string): Promise<number> {
    const count = await this.get<number>(path, "Accessible", "ChildCount") ?? 0;
    // More than 32 bits can hold.
    return count < 0 ? Infinity : count;
  }

  /** Only where `childCount` is known to be small: a spreadsheet would try to list 2^31. */
  async children(path: string): Promise<string[]> {
    const references = await this.ask<Reference[]>(path, "Accessible", "GetChildren") ?? [];
    return references.flatMap((reference) => this.pathOf(reference) ?? []);
  }

  childAt(path: string, index: number): Promise<string | undefined> {
    return this.askPath(path, "Accessible", "GetChildAtIndex", "i", index);
  }

  async parent(path: string): Promise<string | undefined> {
    return this.pathOf(await this.get(path, "Accessible", "Parent"));
  }

  cellAt(table: string, row: number, column: number): Promise<string | undefined> {
    return this.askPath(table, "Table", "GetAccessibleAt", "ii", row, column);
  }

  objectAt(path: string, { x, y }: Point, coordinates: number): Promise<string | undefined> {
    return this.askPath(path, "Component", "GetAccessibleAtPoint", "iiu", x, y, coordinates);
  }

  async interfaces(path: string): Promise<string[]> {
    const names = await this.ask<string[]>(path, "Accessible", "GetInterfaces") ?? [];
    return names.map((name) => name.slice(name.lastIndexOf(".") + 1));
  }

  /** In the toolkit's own pixels. */
  async extents(path: string, coordinates: number): Promise<Box | null | undefined> {
    const answer = await this.ask<number[]>(path, "Component", "GetExtents", "u", coordinates);
    return answer && boxOf(answer);
  }

  async firstLetter(path: string, coordinates: number): Promise<Box | null> {
    const args: Arguments = ["iu", 0, coordinates];
    return boxOf(await this.#call(path, "org.a11y.atspi.Text", "GetCharacterExtents", args, (all) => all) ?? []);
  }

  firstSelection(path: string): Promise<number[] | undefined> {
    return this.#call(path, "org.a11y.atspi.Text", "GetSelection", ["i", 0], (all) => all);
  }

  /** At most `limit` characters. Toolkits disagree about an end that lies past the text, so it is counted first. */
  async text(path: string, limit = Infinity): Promise<string | undefined> {
    const count = await this.get<number>(path, "Text", "CharacterCount");
    if (count === undefined) return undefined;
    return count <= 0 ? "" : this.textUpTo(path, Math.min(count, limit));
  }

  /** -1 means all of it, except in GTK 4. */
  textUpTo(path: string, end: number): Promise<string | undefined> {
    return this.ask(path, "Text", "GetText", "ii", 0, end);
  }

  #call<Value>(
    path: string,
    interfaceName: string,
    member: string,
    [signature, ...body]: Arguments,
    pick = (reply: unknown[]): unknown => reply[0] ?? null,
    ifUnknown?: Value,
  ): Promise<Value | undefined> {
    const { app, app: { title }, signal, limitMs } = this;
    const [link, destination, own] = isEmbedded(path)
      ? [app.bus, ...path.slice(2).split("+")]
      : [app.link, app.name, path];
    return link.call({ destination, path: own, interface: interfaceName, member, signature, body }, {
      signal,
      limitMs,
    })
      .then((reply) => pick(reply) as Value, (error: unknown) => {
        if (signal.aborted) throw error;
        if (error instanceof DBusError && error.name.includes("Unknown")) return ifUnknown;
        // An app that exits takes its objects with it, like a widget that is destroyed.
        if (error instanceof DBusError || link.closed) return undefined;
        if (!isDeskError(error, "timeout")) throw error;
        throw new DeskError("timeout", `The app ${quote(title)} is not answering: it is frozen or very busy`, {
          hint: "Wait and try again, look at it with `ccdesk screenshot`, or end it with `ccdesk window kill`.",
        });
      });
  }
}
