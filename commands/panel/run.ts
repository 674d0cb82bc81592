// Puts the panel together, or hands over to the one that is running.
import { DeskError, toDeskError } from "../../backends/errors.ts";
import { takeLock } from "../../backends/os/locks.ts";
import { folder } from "../../backends/os/paths.ts";
import { listProcesses } from "../../backends/os/processes.ts";
import { until, Wakeup, withDeadline } from "../../backends/os/wait.ts";
import { connectToPanel, exchange, type LinkReply, type LinkRequest } from "../../safety/person/panel_link.ts";
import type { Context } from "../kit/define.ts";
import { hasTerminal, readTyped } from "../shared/input/terminal_code.ts";
import { apiRoutes } from "./api.ts";
import { Board } from "./board.ts";
import { Calls } from "./calls.ts";
import { Door } from "./door.ts";
import { listenForCalls } from "./link.ts";
import { Presence } from "./presence.ts";
import { Questions } from "./questions.ts";
import { Screens } from "./screens.ts";
import { servePage } from "./server.ts";
import { Windows } from "./windows.ts";

interface PanelArgs {
  open: boolean;
  tray: boolean;
  port: number | undefined;
}

interface Ended {
  url: string;
  already_running: boolean;
}

const OTHER_PANEL_MS = 20_000;
/** A link that nobody used must not stay good in a terminal or a log. */
const LINK_MS = 600_000;

function silentPanel(): DeskError {
  return new DeskError("unavailable", "Another panel is running, and does not answer", {
    hint: "It is frozen, or of another version. End it, and try again.",
  });
}

async function handOver(socket: Deno.Conn, { open, tray }: PanelArgs, signal: AbortSignal): Promise<Ended> {
  using _socket = socket;
  const ask = async (request: LinkRequest): Promise<LinkReply | undefined> => {
    const reply = await withDeadline(exchange(socket, request), OTHER_PANEL_MS, signal, silentPanel);
    if (reply?.failure) {
      throw new DeskError(request.type === "show" ? "unavailable" : "denied", reply.failure.message, reply.failure);
    }
    return reply;
  };
  const wantsLink = !open && !tray && hasTerminal();
  if (wantsLink) {
    await ask({ type: "link", terminal: (await listProcesses(["-p", String(Deno.pid)], ["tty"], signal))[0].trim() });
  }
  const reply = await ask(
    wantsLink ? { type: "code", code: await readTyped(signal) } : { type: "show", window: open && !tray, tray },
  );
  if (!reply?.url) throw silentPanel();
  return { url: reply.url, already_running: true };
}

async function serve(args: PanelArgs, context: Context): Promise<Ended> {
  const changed = new Wakeup();
  const quit = new AbortController();
  const signal = AbortSignal.any([context.signal, quit.signal]);
  const calls = new Calls(context);
  const door = new Door();
  using questions = new Questions(calls, changed.notify);
  await using screens = new Screens(calls, changed.notify);
  const board = new Board(questions, screens, changed);
  await using server = await servePage(args.port, door, apiRoutes(board, calls, door, questions, screens));
  await using windows = new Windows(server.url, door, board, context.options.backend);
  await using presence = new Presence({ board, calls, windows, context, mayOpen: args.open, quit: () => quit.abort() });
  const newLink = (): string => `${server.url}#code=${door.invite(LINK_MS)}`;
  using _link = listenForCalls(questions, async ({ window, tray }) => {
    if (tray) await presence.showTray();
    if (window) await windows.open(signal);
    return server.url;
  }, newLink);
  if (args.tray) await presence.showTray();

  if (context.options.json) await context.write(`${JSON.stringify({ url: newLink() })}\n`);
  else if (!args.open) await context.write(`${newLink()}\n`);
  else context.progress(`The panel is at ${server.url}, until you end this with Ctrl-C.`);
  if (args.open && !args.tray) {
    windows.open(signal).catch((error: unknown) => {
      if (!signal.aborted) context.progress(`${toDeskError(error).message}. Open this link yourself: ${newLink()}`);
    });
  }
  try {
    await board.watch(signal);
  } catch (error) {
    if (!quit.signal.aborted) throw error;
  }
  return { url: server.url, already_running: false };
}

export async function runPanel(args: PanelArgs, context: Context): Promise<Ended> {
  const { signal } = context;
  // The lock's holder may be just starting or just ending, so both are tried until one works.
  const found = await until(async () => {
    const lock = await takeLock(`${folder("runtime")}/panel.lock`, 0, signal);
    const socket = lock ? undefined : await connectToPanel();
    return lock ? { lock } : socket && { socket };
  }, { limitMs: OTHER_PANEL_MS, signal });
  if (!found) throw silentPanel();
  if (found.socket) return await handOver(found.socket, args, signal);
  using _lock = found.lock;
  return await serve(args, context);
}
