import { DeskError, messageOf, orNothing } from "../errors.ts";
import { exists, removeIfThere } from "../os/files.ts";
import { requireProgram } from "../os/packages.ts";
import { type ScreenOptions, type ScreenState } from "./state_file.ts";

const [FIRST_DISPLAY, LAST_DISPLAY] = [100, 5000];

/** The lock file and the socket by which X servers tell each other that a display is taken. */
export function displayFiles(display: string): { lock: string; socket: string } {
  const number = display.slice(1);
  return { lock: `/tmp/.X${number}-lock`, socket: `/tmp/.X11-unix/X${number}` };
}

/**
 * Takes a free display by making its lock file, which only one process can do. A server started with -displayfd makes
 * none itself. Leftovers are stepped over: nothing tells a dead server's from those of a server in another container.
 */
export function claimDisplay(after?: string): string {
  for (let number = after ? Number(after.slice(1)) + 1 : FIRST_DISPLAY; number <= LAST_DISPLAY; number++) {
    const { lock, socket } = displayFiles(`:${number}`);
    if (exists(socket)) continue;
    try {
      Deno.writeTextFileSync(lock, `${String(Deno.pid).padStart(10)}\n`, { createNew: true, mode: 0o644 });
      return `:${number}`;
    } catch (error) {
      if (error instanceof Deno.errors.AlreadyExists) continue;
      throw new DeskError("unavailable", `Cannot make ${lock}: ${messageOf(error)}`, {
        hint: "An X server needs a writable /tmp with some space.",
      });
    }
  }
  throw new DeskError("unavailable", `Every display from :${FIRST_DISPLAY} to :${LAST_DISPLAY} is taken`, {
    hint: "Stop some screens, or remove the leftover /tmp/.X*-lock files.",
  });
}

function textOf(path: string): string | undefined {
  return orNothing(() => Deno.readTextFileSync(path).replace("\0", "").trim());
}

/** Frees the display of a screen whose keeper was killed before it could, unless another server has it by now. */
export function releaseDisplay(screen: ScreenState): void {
  if (!screen.display.startsWith(":")) return;
  const { lock, socket } = displayFiles(screen.display);
  // Until the keeper has started the server, the lock names the process that claimed it.
  if (textOf(lock) !== (textOf(`${screen.folder}/server.pid`) ?? String(Deno.pid))) return;
  if (textOf(`${screen.folder}/server.ready`)) removeIfThere(socket);
  removeIfThere(lock);
}

/** An Xauthority file with one random cookie. It names no host, so it still holds when the host's name changes. Without a display, it holds for any. */
export function newAuthority(display: string): Uint8Array {
  const anyHost = [0xff, 0xff];
  const text = (value: string): Uint8Array => new TextEncoder().encode(value);
  const cookie = crypto.getRandomValues(new Uint8Array(16));
  const fields = [text(""), text(display.slice(1)), text("MIT-MAGIC-COOKIE-1"), cookie];
  return Uint8Array.from([...anyHost, ...fields.flatMap((field) => [0, field.length, ...field])]);
}

export function findServer(options: ScreenOptions): string {
  return requireProgram(options.server === "xvnc" ? "Xvnc" : "Xvfb", "A private screen");
}

export function serverArguments({ display, folder, options }: ScreenState): string[] {
  const size = `${options.size.width}x${options.size.height}`;
  const common = [display, "-auth", `${folder}/Xauthority`, "-nolisten", "tcp", "-noreset", "-dpi", "96", "-s", "0"];
  common.push("-displayfd", "5");
  if (!options.gl) common.push("-extension", "GLX");
  if (options.server === "xvfb") return [...common, "-screen", "0", `${size}x24`];
  // No port, and no password until `screen watch` writes one. A viewer can only ever look.
  const refused = ["AcceptKeyEvents", "AcceptPointerEvents", "AcceptCutText", "AcceptSetDesktopSize", "SendCutText"];
  return [
    ...common,
    ...["-geometry", size, "-depth", "24", "-rfbport", "-1", "-rfbunixpath", `${folder}/vnc`],
    ...["-SecurityTypes", "VncAuth", "-PasswordFile", `${folder}/vnc-password`, "-UseBlacklist=0", "-AlwaysShared"],
    ...refused.map((setting) => `-${setting}=0`),
  ];
}
