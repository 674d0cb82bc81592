// What a recording keeps of a desktop, before and after each step. All of it comes through the redacted desk.
import { isDeskError } from "../../backends/errors.ts";
import { exists } from "../../backends/os/files.ts";
import type { Element, Pixels, Size, WindowInfo } from "../../backends/types.ts";
import { boundsOf, digestOf, fill } from "../../backends/vision/pixels.ts";
import { encodePng } from "../../backends/vision/png.ts";
import { openerOf, sameApp } from "../../safety/windows/family.ts";
import type { Desk } from "../../safety/types.ts";
import { matchElements } from "../shared/elements/names.ts";
import type { Look, SeenWindow } from "./format.ts";
import { appendLine, readLines, type Writer } from "./store.ts";

const TEXT_ROLES = ["heading", "alert", "label"];
const MOST_TEXTS = 150;
const LONGEST_TEXT = 80;

type App = Pick<WindowInfo, "pid" | "client">;

export interface Snapshot {
  size: Size;
  pixels: Pixels | undefined;
  windows: WindowInfo[];
  /** The window that `tree` is of. */
  window: WindowInfo | undefined;
  tree: Element[];
}

/** The listed window whose tree has this one. */
export function treeHolderOf(window: WindowInfo | null | undefined, windows: WindowInfo[]): WindowInfo | undefined {
  return openerOf(window, windows) ?? windows.find(({ id }) => id === window?.id);
}

function textsOf(tree: Element[]): string[] {
  const isFit = ({ role, name, caption, clipped, floating }: Element): boolean =>
    TEXT_ROLES.includes(role) && !caption && !clipped && !floating && name.length <= LONGEST_TEXT &&
    name !== "" && name === name.trim();
  return tree.filter(isFit).slice(0, MOST_TEXTS)
    .filter(({ role, name }) => matchElements(tree, { roles: [role], name }).length === 1)
    .map(({ role, name }) => `${role}:${name}`);
}

export class Snapshots {
  /** An app that may show a secret has been there during this call, so any text from the screen may hold one. */
  mayShowSecret = false;
  /** The desktop's, since such an app can outlast the recording. */
  readonly #withheldFile: string;

  constructor(private readonly desk: Desk, private readonly writer: Writer, private readonly signal: AbortSignal) {
    this.#withheldFile = `${desk.address.stateDir}/veiled-v1.jsonl`;
  }

  /** What cannot be read is left out, also after an abort: the step is still worth keeping. */
  async ifReadable<Value>(work: () => Promise<Value>): Promise<Value | undefined> {
    try {
      return await work();
    } catch (error) {
      if (!this.signal.aborted && !isDeskError(error)) throw error;
    }
  }

  /**
   * For an app that is about to show a secret. The secret is kept nowhere, so later calls cannot look for it, and leave
   * out all of that app instead.
   */
  withhold({ pid, client }: App): void {
    appendLine(this.#withheldFile, { pid, client });
    this.mayShowSecret = true;
  }

  /** X gives a closed connection's number to the next one, so the process counts where there is one. */
  isWithheld({ pid, client }: App): boolean {
    const isIt = readLines<App>(this.#withheldFile).some((app) =>
      app.pid === null ? app.client === client : app.pid === pid
    );
    this.mayShowSecret ||= isIt;
    return isIt;
  }

  /** Brings `mayShowSecret` up to date. */
  async lookForWithheldApps(): Promise<void> {
    if (this.mayShowSecret || !exists(this.#withheldFile)) return;
    const windows = await this.ifReadable(this.desk.windows);
    this.mayShowSecret = windows?.some((window) => this.isWithheld(window)) ?? true;
  }

  seen(window: WindowInfo): SeenWindow {
    const { id, title, instance, kind } = window;
    return { id, title: this.isWithheld(window) ? "" : title, class: window.class, instance, kind };
  }

  async treeOf(window: WindowInfo | undefined, offscreen = false): Promise<Element[]> {
    if (!window) return [];
    const tree = await this.ifReadable(async () => (await this.desk.elements(window)).tree({ offscreen }, this.signal));
    return tree?.elements ?? [];
  }

  async #capture(size: Size): Promise<Pixels | undefined> {
    const { desk } = this;
    const earlier = exists(this.#withheldFile) ? await desk.stack() : [];
    const pixels = await desk.capture(boundsOf(size));
    if (!exists(this.#withheldFile)) return pixels;
    const stack = await desk.stack();
    // Such a desktop does not tell where its windows are.
    if (stack.length === 0 && this.mayShowSecret) return undefined;
    const withheld = [...earlier, ...stack].filter((window) => this.isWithheld(window));
    // A menu or a tooltip may give no process.
    for (const window of [...earlier, ...stack]) {
      if (withheld.some((each) => sameApp(each, window))) fill(pixels, window.frame, 0);
    }
    return pixels;
  }

  async take(at: WindowInfo | null | undefined): Promise<Snapshot> {
    const size = await this.desk.size();
    const windows = await this.ifReadable(this.desk.windows) ?? [];
    const window = treeHolderOf(at, windows);
    const [tree, pixels] = await Promise.all([this.treeOf(window), this.ifReadable(() => this.#capture(size))]);
    return { size, pixels, windows, window, tree };
  }

  /** Apart from looking, so that no input waits for a picture to be packed. */
  async store({ size, pixels, windows, window, tree }: Snapshot): Promise<Look> {
    return {
      picture: pixels ? await this.writer.addPicture(digestOf(pixels), () => encodePng(pixels)) : null,
      size,
      windows: windows.map((each) => this.seen(each)),
      read: window?.id ?? null,
      texts: window && !this.isWithheld(window) ? textsOf(tree) : [],
    };
  }
}
