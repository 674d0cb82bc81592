// The panel on the desktop while its window is shut: the tray icon, and a notification for each question. Any program
// on the bus can work these, so they open the window and set STOP, and never answer or lift it.
import { DeskError, toDeskError } from "../../backends/errors.ts";
import { Bus, sessionBusAddress } from "../../backends/dbus/bus.ts";
import { systemLanguage } from "../../backends/os/language.ts";
import { notify } from "../../backends/dbus/services/notify.ts";
import { StatusIcon } from "../../backends/dbus/services/status_icon.ts";
import { once } from "../../backends/os/wait.ts";
import { oneLine, shorten } from "../../backends/text.ts";
import { sessionEnvironment } from "../../safety/desktop/diagnosis.ts";
import type { Context } from "../kit/define.ts";
import type { Board } from "./board.ts";
import type { Calls } from "./calls.ts";
import type { PanelState, Pending } from "./protocol.ts";
import { trayPictures } from "./tray_pictures.ts";
import type { Windows } from "./windows.ts";
import { sentenceFor, WORDS } from "./words.ts";

const LOGOUT_CHECK_MS = 1000;

interface Parts {
  board: Board;
  calls: Calls;
  windows: Windows;
  context: Context;
  /** Whether a question that nothing else can announce may open the window. */
  mayOpen: boolean;
  quit(): void;
}

export class Presence implements AsyncDisposable {
  readonly #words = WORDS[systemLanguage() ?? "en"];
  readonly #held = new DisposableStack();
  readonly #announced = new Map<string, { over: AbortController; done: Promise<void> }>();

  constructor(private readonly parts: Parts) {
    this.#held.use(parts.board.subscribe(({ pending }) => this.#announceOnly(pending), "desktop"));
  }

  readonly #bus = once(async () => {
    const { options, signal } = this.parts.context;
    const address = sessionBusAddress(await sessionEnvironment(options.backend, signal));
    if (address) return this.#held.use(await Bus.connect(address, { signal }));
    throw new DeskError("unavailable", "There is no session bus, which a tray icon needs", {
      hint: "Run this on your desktop, or leave --tray out.",
    });
  });

  readonly #report = (error: unknown): void => {
    const { message, hint } = toDeskError(error);
    if (!this.parts.context.signal.aborted) this.parts.context.progress(`${message}. ${hint}`);
  };

  readonly #open = (): void => void this.parts.windows.open(this.parts.context.signal).catch(this.#report);

  readonly showTray: () => Promise<void> = once(async () => {
    const { board, calls, context, quit } = this.parts;
    const words = this.#words;
    const bus = await this.#bus();
    const icon = new StatusIcon(bus, "ccdesk", this.#open);
    // The bus ends with the login, and a panel that stayed would keep the next login's from starting.
    this.#held.adopt(setInterval(() => bus.closed && quit(), LOGOUT_CHECK_MS), clearInterval);
    const draw = ({ status, stop }: PanelState): void =>
      icon.show({
        text: words.status[status],
        pictures: trayPictures(status),
        needsAttention: status === "asking",
        menu: [
          { label: words.status[status] },
          { label: words.openPanel, run: this.#open },
          { label: words.stop, run: stop === "user" ? undefined : () => (calls.stop(), board.refresh()) },
          { label: words.quit, run: quit },
        ],
      });
    this.#held.use(board.subscribe(draw, "desktop"));
    if (await icon.register(context.signal)) return;
    context.progress(
      "This desktop has no tray yet. The icon will show when one starts; GNOME needs the AppIndicator extension.",
    );
  });

  #announceOnly(pending: Pending[]): void {
    for (const [id, { over }] of this.#announced) {
      if (pending.some((question) => question.id === id)) continue;
      over.abort();
      this.#announced.delete(id);
    }
    for (const question of pending.filter(({ id }) => !this.#announced.has(id))) {
      const over = new AbortController();
      this.#announced.set(question.id, { over, done: this.#announce(question, over.signal) });
    }
  }

  async #announce(question: Pending, signal: AbortSignal): Promise<void> {
    const { board, mayOpen } = this.parts;
    const words = this.#words;
    const notice = {
      title: `ccdesk: ${words.status.asking}`,
      body: shorten(oneLine(sentenceFor(question, words)), 300),
      actions: { default: words.openPanel, open: words.openPanel },
      limitMs: Math.max(1, question.expiresAt - Date.now()),
      isUrgent: true,
    };
    try {
      if (await notify(await this.#bus(), notice, signal)) this.#open();
    } catch {
      if (!signal.aborted && mayOpen && !board.hasPage) this.#open();
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const announcing = [...this.#announced.values()].map(({ done }) => done);
    this.#announceOnly([]);
    await Promise.all(announcing);
    this.#held.dispose();
  }
}
