// Follows a start through the files that its keeper leaves, and says which helper failed.
import { connectX11 } from "../display/x11/connect.ts";
import { DeskError } from "../errors.ts";
import { exists } from "../os/files.ts";
import { logTail } from "../os/logs.ts";
import { until } from "../os/wait.ts";
import { oneLine } from "../text.ts";
import { screenVariables } from "./environment.ts";
import type { ScreenState } from "./state_file.ts";
import { askForWorkspaces, isManaged } from "./x_setup.ts";

const READY_LIMIT_MS = 60_000;

export class DisplayTaken extends Error {}

function failure(screen: ScreenState, what: string, log: string): DeskError {
  const said = logTail(`${screen.logs}/${log}.log`) || logTail(`${screen.logs}/screen.log`);
  const lines = said.split("\n").map(oneLine).join("\n");
  return new DeskError("unavailable", `Cannot start the screen: ${what}${said && `. It said:\n${lines}`}`, {
    hint: "Run `ccdesk doctor` to check the programs that a private screen needs.",
  });
}

export async function awaitReady(screen: ScreenState, keeper: Deno.ChildProcess, signal: AbortSignal): Promise<void> {
  const isWayland = screen.options.server === "wayland";
  let keeperEnded = false;
  keeper.status.then(() => keeperEnded = true);
  const has = (file: string): boolean => exists(`${screen.folder}/${file}`);
  const check = (): void => {
    const serverSaid = has("server.ended") ? logTail(`${screen.logs}/x-server.log`) : undefined;
    if (!isWayland && /already running|Cannot establish any listening/.test(serverSaid ?? "")) throw new DisplayTaken();
    // The first to die takes the others along, and those say nothing.
    if (!serverSaid && has("bus.ended")) throw failure(screen, "its bus ended", "bus");
    if (serverSaid !== undefined) {
      throw failure(screen, `its ${isWayland ? "compositor" : "X server"} ended`, "x-server");
    }
    const client = isWayland ? "keyboard or mouse" : `window manager, ${oneLine(screen.wm)},`;
    if (has("wm.ended")) throw failure(screen, `its ${client} ended`, "window-manager");
    if (keeperEnded) throw failure(screen, "its keeper ended", "screen");
  };
  const waitFor = async (isReady: () => boolean | Promise<boolean>, log: string): Promise<void> => {
    const ready = await until(async () => (check(), await isReady() || undefined), {
      limitMs: READY_LIMIT_MS,
      signal,
      everyMs: 4,
    });
    if (!ready) throw failure(screen, `it was not ready within ${READY_LIMIT_MS / 1000} s`, log);
  };
  await waitFor(() => logTail(`${screen.folder}/server.ready`) !== "", "x-server");
  await waitFor(() => logTail(`${screen.folder}/bus.ready`) !== "", "bus");
  const env = screenVariables(screen);
  try {
    if (isWayland) {
      using wayland = await (await import("../display/wayland/client.ts")).Wayland.connect(env, signal);
      return await waitFor(() => wayland.seatHas("keyboard", signal), "window-manager");
    }
    await using x11 = await connectX11(env, signal);
    if (screen.wm === "none") return;
    await waitFor(() => isManaged(x11, signal), "window-manager");
    await askForWorkspaces(x11, screen.options.workspaces, signal);
  } catch (error) {
    // A lost connection only echoes the death of a helper.
    check();
    throw error;
  }
}
