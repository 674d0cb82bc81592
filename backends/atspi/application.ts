// One program on the accessibility bus, and typed calls to its objects.
import { DeskError, isDeskError } from "../errors.ts";
import type { Box } from "../geometry.ts";
import { Bus, DBusError, PROPERTIES } from "../dbus/bus.ts";
import { quote } from "../text.ts";
import type { StateSet } from "./roles.ts";

export const ROOT = "/org/a11y/atspi/accessible/root";
const NULL_PATH = "/org/a11y/atspi/null";
/** A frozen app must be named within 2 s of the call's start. */
export const SILENCE_MS = 1500;
/** For work on an element that has just been found: the app was answering, and half an action is worse than a late one. */
export const BUSY_MS = 8000;

/** `gtk3` is every other program that speaks through ATK. */
export type Toolkit = "gtk3" | "gtk4" | "qt" | "chromium" | "firefox" | "libreoffice";
export type Reference = [busName: string, path: string];

export interface Application {
  /** Its unique name on the bus. */
  name: string;
  /** The program's name, for messages. */
  title: string;
  toolkit: Toolkit;
  /** Its own socket where it has one, which spares each call two trips through the bus daemon. */
  link: Bus;
  /** Each object's parent, as walks have found it. It spares a round trip a level, and LibreOffice names wrong ones. */
  parents: Map<string, string>;
}

/** An app of which nothing is known yet but its name on the bus. */
export function onBus(bus: Bus, name: string, title: string): Application {
  return { name, title, toolkit: "gtk3", link: bus, parents: new Map() };
}

function toolkitOf(toolkitName: string, version: string, title: string): Toolkit {
  if (/^(soffice|libreoffice)/i.test(title) || toolkitName === "VCL") return "libreoffice";
  if (/^gtk$/i.test(toolkitName)) return parseInt(version) >= 4 ? "gtk4" : "gtk3";
  return ({ Qt: "qt", Chromium: "chromium", Gecko: "firefox" } as Record<string, Toolkit>)[toolkitName] ?? "gtk3";
}

export async function openApplication(
  bus: Bus,
  name: string,
  label: string,
  signal: AbortSignal,
): Promise<Application> {
  const probe = new Remote(onBus(bus, name, label), signal);
  const [title = "", toolkitName = "", version = ""] = await Promise.all([
    probe.get<string>(ROOT, "Accessible", "Name"),
    probe.get<string>(ROOT, "Application", "ToolkitName"),
    probe.get<string>(ROOT, "Application", "Version"),
  ]);
  const toolkit = toolkitOf(toolkitName, version, title);
  // ATK lists every object of an app for its first direct client, which grows with the length of Chromium's page.
  const address = toolkit !== "chromium" && await probe.ask<string>(ROOT, "Application", "GetApplicationBusAddress");
  // A sandboxed app's socket may be out of reach, and the bus serves as well.
  const direct = address && await Bus.connect(address, { signal, limitMs: 500, peer: true }).catch(() => undefined);
  return { ...probe.app, title: title || label, toolkit, link: direct || bus };
}

export function isBrowser({ toolkit }: Application): boolean {
  return toolkit === "chromium" || toolkit === "firefox";
}

export function pathOf(reference: Reference | undefined): string | undefined {
  return reference?.[1] && reference[1] !== NULL_PATH ? reference[1] : undefined;
}

/** An application during one call of ours. An answer is undefined where the object has gone or has no such member. */
export class Remote {
  readonly #options: { signal: AbortSignal; limitMs: number };

  constructor(readonly app: Application, signal: AbortSignal, limitMs = SILENCE_MS) {
    this.#options = { signal, limitMs };
  }

  get signal(): AbortSignal {
    return this.#options.signal;
  }

  ask<Value>(
    path: string,
    shortInterface: string,
    member: string,
    signature?: string,
    ...body: unknown[]
  ): Promise<Value | undefined> {
    return this.#call(path, `org.a11y.atspi.${shortInterface}`, member, signature, body);
  }

  /** For a member with several results. */
  askAll<Value>(
    path: string,
    shortInterface: string,
    member: string,
    signature: string,
    ...body: unknown[]
  ): Promise<Value[]> {
    return this.#call(path, `org.a11y.atspi.${shortInterface}`, member, signature, body, (reply) => reply).then((
      reply,
    ) => (reply ?? []) as Value[]);
  }

  /** False also where the object had gone already. Undefined where the app went away with the request. */
  doAction(path: string, index: number): Promise<boolean | undefined> {
    return this.#call(path, "org.a11y.atspi.Action", "DoAction", "i", [index], undefined, false);
  }

  get<Value>(path: string, shortInterface: string, property: string): Promise<Value | undefined> {
    return this.#call(path, PROPERTIES, "Get", "ss", [`org.a11y.atspi.${shortInterface}`, property]);
  }

  async setNumber(path: string, value: number): Promise<boolean> {
    const body = ["org.a11y.atspi.Value", "CurrentValue", ["d", value]];
    return await this.#call(path, PROPERTIES, "Set", "ssv", body) !== undefined;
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

  async childCount(path: string): Promise<number> {
    const count = await this.get<number>(path, "Accessible", "ChildCount") ?? 0;
    // More than 32 bits can hold.
    return count < 0 ? Infinity : count;
  }

  /** Only where `childCount` is known to be small: a spreadsheet would try to list 2^31. */
  async children(path: string): Promise<string[]> {
    const references = await this.ask<Reference[]>(path, "Accessible", "GetChildren") ?? [];
    return references.flatMap((reference) => pathOf(reference) ?? []);
  }

  async childAt(path: string, index: number): Promise<string | undefined> {
    return pathOf(await this.ask(path, "Accessible", "GetChildAtIndex", "i", index));
  }

  async parent(path: string): Promise<string | undefined> {
    return pathOf(await this.get(path, "Accessible", "Parent"));
  }

  async cellAt(table: string, row: number, column: number): Promise<string | undefined> {
    return pathOf(await this.ask(table, "Table", "GetAccessibleAt", "ii", row, column));
  }

  async interfaces(path: string): Promise<string[]> {
    const names = await this.ask<string[]>(path, "Accessible", "GetInterfaces") ?? [];
    return names.map((name) => name.slice(name.lastIndexOf(".") + 1));
  }

  /** In the toolkit's own pixels. Null where it has no place, which toolkits say in several ways. */
  async extents(path: string, coordinates: number): Promise<Box | null | undefined> {
    const answer = await this.ask<number[]>(path, "Component", "GetExtents", "u", coordinates);
    if (!answer) return undefined;
    const [x, y, width, height] = answer;
    return width > 0 && height > 0 && x > -(2 ** 30) && y > -(2 ** 30) ? { x, y, width, height } : null;
  }

  /** At most `limit` characters. Toolkits disagree about an end that lies past the text, so it is counted first. */
  async text(path: string, limit = Infinity): Promise<string | undefined> {
    const count = await this.get<number>(path, "Text", "CharacterCount");
    if (count === undefined) return undefined;
    return count <= 0 ? "" : this.textUpTo(path, Math.min(count, limit));
  }

  /** -1 means all of it, except in GTK 4. */
  async textUpTo(path: string, end: number): Promise<string | undefined> {
    const text = await this.ask<string>(path, "Text", "GetText", "ii", 0, end);
    // Firefox pads each emoji, to keep its offsets in step with UTF-16.
    return this.app.toolkit === "firefox" ? text?.replaceAll("\ufeff", "") : text;
  }

  #call<Value>(
    path: string,
    interfaceName: string,
    member: string,
    signature: string | undefined,
    body: unknown[],
    pick = (reply: unknown[]): unknown => reply[0] ?? null,
    ifUnknown?: Value,
  ): Promise<Value | undefined> {
    const { link, name, title } = this.app;
    return link.call({ destination: name, path, interface: interfaceName, member, signature, body }, this.#options)
      .then((reply) => pick(reply) as Value, (error: unknown) => {
        if (this.signal.aborted) throw error;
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
