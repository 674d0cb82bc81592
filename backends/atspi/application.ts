// One program on the accessibility bus, with the toolkit that drew it.
import { Bus } from "../dbus/bus.ts";
import { stretched } from "../os/crowding.ts";
import { until } from "../os/wait.ts";
import { isEmbedded, Objects, type Peer, ROOT } from "./objects.ts";
import { has, type StateSet, withState } from "./roles.ts";
import { embeddedToolkit, toolkitOf } from "./toolkits/choose.ts";
import type { Toolkit } from "./toolkits/toolkit.ts";

export const FETCH_MS = 1000;

export interface Position {
  row: number;
  column: number;
}

export interface Application extends Peer {
  toolkit: Toolkit;
  /** Each object's parent, as walks have found it. It spares a round trip a level. */
  parents: Map<string, string>;
  /** The objects that may be popups, among as many as have been searched. */
  popupCandidates: { paths: Set<string>; searched: number };
  /** One of its buttons has been seen to be held, which not all that use its toolkit tell. */
  showsHeld?: boolean;
  /** For each of a browser's windows, its text fields that are outside the page. */
  barFields?: Map<string, string[]>;
  /** The buttons that have been seen to be called focused together with a field. */
  focusProxies?: Set<string>;
  /** Where a spreadsheet's cursor was last seen. */
  sheetCursor?: Position;
  /** Its bulk answer has proved too long to be worth asking for. */
  hasOversizedCache?: boolean;
}

export async function openApplication(
  bus: Bus,
  name: string,
  label: string,
  signal: AbortSignal,
): Promise<Application> {
  const probe = new Objects({ name, title: label, link: bus, bus }, signal);
  const [title, toolkitName = "", version = ""] = await Promise.all([
    probe.name(ROOT),
    probe.get<string>(ROOT, "Application", "ToolkitName"),
    probe.get<string>(ROOT, "Application", "Version"),
  ]);
  const toolkit = toolkitOf({ toolkitName, version, title });
  const address = !toolkit.avoidsOwnSocket && await probe.ask<string>(ROOT, "Application", "GetApplicationBusAddress");
  // A sandboxed app's socket may be out of reach, and the bus serves as well.
  const direct = address && await Bus.connect(address, { signal, limitMs: 500, peer: true }).catch(() => undefined);
  const popupCandidates = { paths: new Set<string>(), searched: 0 };
  return { name, title: title || label, toolkit, link: direct || bus, bus, parents: new Map(), popupCandidates };
}

/** An application during one call of ours. */
export class Remote extends Objects<Application> {
  /** For how one object is named and set. */
  toolkitAt(path: string): Toolkit {
    return isEmbedded(path) ? embeddedToolkit : this.app.toolkit;
  }

  override async states(path: string): Promise<StateSet | undefined> {
    const [states, { hidesFocus }] = [await super.states(path), this.app.toolkit];
    const isUnsaid = states && hidesFocus && !has(states, "focused") && await hidesFocus(this, path, states);
    return isUnsaid ? withState(states, "focused", true) : states;
  }

  /** For an element of a page, which always has a tag. A browser may fetch them only once it has been asked. */
  async pageAttributes(path: string): Promise<Record<string, string>> {
    const look = async (): Promise<Record<string, string> | undefined> => {
      const attributes = await this.attributes(path);
      return attributes.tag === undefined && this.app.toolkit.fetchesOnDemand ? undefined : attributes;
    };
    return await until(look, { limitMs: stretched(FETCH_MS), signal: this.signal, everyMs: 20 }) ?? {};
  }

  override async text(path: string, limit = Infinity): Promise<string | undefined> {
    const text = await super.text(path, limit);
    const isDoubled = this.app.toolkit.doublesLastBreak && text?.endsWith("\n\n") && text.length < limit;
    return isDoubled ? text?.slice(0, -1) : text;
  }

  override async textUpTo(path: string, end: number): Promise<string | undefined> {
    const [text, { textPadding }] = [await super.textUpTo(path, end), this.app.toolkit];
    return textPadding ? text?.replaceAll(textPadding, "") : text;
  }
}
