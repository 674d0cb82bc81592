// View-only VNC for one viewer. The VNC server listens only on a socket in the screen's folder; the loopback port is
// ours, so it is picked without a race and closes as soon as the password has been used.
import { DeskError, messageOf } from "../errors.ts";
import { exists, removeIfThere, writeAtomic } from "../os/files.ts";
import { takeLock } from "../os/locks.ts";
import { logTail } from "../os/logs.ts";
import { requireProgram } from "../os/packages.ts";
import { endMarked, MARK_VARIABLE, newMark } from "../os/process_marks.ts";
import { findProgram, runProgram } from "../os/programs.ts";
import { until, Wakeup } from "../os/wait.ts";
import { oneLine, quote } from "../text.ts";
import { appEnvironment } from "./environment.ts";
import { confiningWords } from "./limits.ts";
import type { ScreenState } from "./state_file.ts";

const HOST = "127.0.0.1";
const FIRST_PORT = 5900;
const PORTS_TRIED = 100;
const FAILURES_ALLOWED = 5;
const START_LIMIT_MS = 20_000;
/** VNC reads eight characters of a password. These 32 cannot be taken for one another. */
const PASSWORD_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789";

export interface Invitation {
  host: string;
  port: number;
  password: string;
}

interface VncServer extends AsyncDisposable {
  socket: string;
}

async function useXvnc(screen: ScreenState, password: string, signal: AbortSignal): Promise<VncServer> {
  const encoder = findProgram("tigervncpasswd") ?? requireProgram("vncpasswd", "Watching an Xvnc screen");
  const { stdout } = await runProgram(encoder, ["-f"], { signal, input: new TextEncoder().encode(`${password}\n`) });
  const file = `${screen.folder}/vnc-password`;
  writeAtomic(file, stdout);
  return { socket: `${screen.folder}/vnc`, [Symbol.asyncDispose]: () => Promise.resolve(removeIfThere(file)) };
}

async function startX11vnc(screen: ScreenState, password: string, signal: AbortSignal): Promise<VncServer> {
  const x11vnc = requireProgram("x11vnc", "Watching a screen");
  const mark = newMark(screen.family);
  const [socket, file] = [`${screen.folder}/vnc-${mark.slice(-7)}`, `${screen.folder}/vnc-password`];
  const log = `${screen.logs}/x11vnc.log`;
  writeAtomic(file, `${password}\n`);
  const env = { ...appEnvironment(screen), [MARK_VARIABLE]: mark };
  const [program, ...args] = [
    ...confiningWords(screen, mark, env),
    ...[x11vnc, "-norc", "-display", screen.display, "-o", log, "-passwdfile", `rm:${file}`],
    ...["-unixsock", socket, "-rfbport", "0", "-rfbportv6", "0", "-no6", "-noipv6", "-forever", "-shared"],
    // Shared memory would outlive a killed server, and the rest would touch the screen's keys or its clipboard.
    ...["-viewonly", "-noremote", "-nocmds", "-nosel", "-noshm", "-repeat", "-nomodtweak", "-noscr", "-nowf"],
  ];
  const streams = { stdin: "null", stdout: "null", stderr: "null" } as const;
  let ended = false;
  new Deno.Command(program, { args, env, clearEnv: true, ...streams }).spawn().status.then(() => ended = true);
  await using stack = new AsyncDisposableStack();
  stack.defer(() => endMarked(mark).then(() => removeIfThere(socket)));
  await until(() => ended || exists(socket) || undefined, { limitMs: START_LIMIT_MS, signal });
  if (ended || !exists(socket)) {
    throw new DeskError("unavailable", `x11vnc did not start: ${oneLine(logTail(log))}`, { hint: `See ${log}.` });
  }
  const running = stack.move();
  return { socket, [Symbol.asyncDispose]: () => running.disposeAsync() };
}

function listen(wanted: number | undefined): Deno.TcpListener {
  for (let port = wanted ?? FIRST_PORT;; port++) {
    try {
      return Deno.listen({ hostname: HOST, port });
    } catch (error) {
      if (error instanceof Deno.errors.AddrInUse && wanted === undefined && port < FIRST_PORT + PORTS_TRIED) continue;
      throw new DeskError("unavailable", `Cannot listen on port ${port}: ${messageOf(error)}`, {
        hint: "Choose another with --port.",
      });
    }
  }
}

/**
 * Whether the server has accepted the password; undefined until it has said. It sends its version, its kinds of
 * security (a number for a 3.3 viewer, which starts with a zero, else a counted list), a challenge, and the verdict.
 */
function verdictIn(sent: number[]): boolean | undefined {
  const [version, challenge] = [12, 16];
  const at = version + (sent[version] === 0 ? 4 : 1 + sent[version]) + challenge;
  return sent.length >= at + 4 ? sent.slice(at, at + 4).every((byte) => byte === 0) : undefined;
}

/** Joins a viewer to the server until either leaves, or `admit` turns it away once its password has been judged. */
async function relay(viewer: Deno.Conn, socket: string, admit: (accepted: boolean) => boolean): Promise<void> {
  using _viewer = viewer;
  using server = await Deno.connect({ transport: "unix", path: socket });
  const sent: number[] = [];
  const judge = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      if (verdictIn(sent) === undefined) {
        sent.push(...chunk.subarray(0, 300));
        const verdict = verdictIn(sent);
        if (verdict !== undefined && !admit(verdict) && verdict) return output.terminate();
      }
      output.enqueue(chunk);
    },
  });
  await Promise.race([
    viewer.readable.pipeTo(server.writable),
    server.readable.pipeThrough(judge).pipeTo(viewer.writable),
  ]);
}

/** Serves until its one viewer leaves, or none has come within `waitMs`. */
export async function serveViewer(
  screen: ScreenState,
  options: { port?: number; waitMs: number },
  invite: (invitation: Invitation) => Promise<void>,
  signal: AbortSignal,
): Promise<void> {
  const password = Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => PASSWORD_LETTERS[byte % 32]).join(
    "",
  );
  await using stack = new AsyncDisposableStack();
  // Xvnc has one password at a time.
  if (!stack.use(await takeLock(`${screen.folder}/vnc.lock`, 3000, signal))) {
    throw new DeskError("unavailable", `The screen ${quote(screen.name)} already has a viewer, or is waiting for one`, {
      hint: "Close that viewer, or use the password that was given for it.",
    });
  }
  const listener = stack.use(listen(options.port));
  const { socket } = stack.use(
    await (screen.options.server === "xvnc" ? useXvnc : startX11vnc)(screen, password, signal),
  );
  const [decided, left] = [new Wakeup(), new Wakeup()];
  let admitted: Deno.Conn | undefined;
  let failures = 0;
  (async () => {
    for await (const viewer of listener) {
      relay(viewer, socket, (accepted) => {
        if (accepted) admitted ??= viewer;
        if (accepted || ++failures >= FAILURES_ALLOWED) decided.notify();
        return admitted === viewer;
      }).catch(() => {}).finally(() => admitted === viewer && left.notify());
    }
  })().catch(() => {});
  await invite({ host: HOST, port: listener.addr.port, password });
  await decided.wait(options.waitMs, signal);
  listener.close();
  if (admitted) await left.wait(Infinity, signal);
}
