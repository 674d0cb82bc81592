// The least that does each job: ccdesk's X11 drivers alone, with no arguments to check, no guard, no log and no MCP.
// With a LOG it adds the least that the guards need: a look at the windows, and the record in that file.
// Usage, once bundled: floor.js LOG|- screenshot PATH | click X,Y...
import { openX11 } from "../../../backends/display/x11/display.ts";
import { NEVER_ABORTED as signal } from "../../../backends/os/wait.ts";
import { encodePng } from "../../../backends/vision/png.ts";
import { appendRecord, type AuditRecord, writeIntent } from "../../../safety/audit/file.ts";

const pacing = { signal, checkpoint: () => Promise.resolve() };

export async function openDrivers(env: Record<string, string>) {
  const address = { backend: "x11", screen: "test", env, stateDir: env.XDG_RUNTIME_DIR } as const;
  const display = await openX11(address, signal);
  const { capture, pointer, keyboard, windows } = display.capabilities;
  return {
    address,
    windows: async () => (await windows!()).list(signal),
    windowAt: async (x: number, y: number) => (await windows!()).at({ x, y }, signal),
    caughtUp: async (id: string) => (await windows!()).caughtUp(id, 1000, signal),
    click: async (x: number, y: number) => (await pointer!()).click({ x, y }, { button: "left", count: 1 }, pacing),
    type: async (text: string, pausesBefore?: (index: number) => boolean) =>
      (await keyboard!()).type(text, {}, { ...pacing, pausesBefore }),
    picture: async () =>
      encodePng(await (await capture!()).grab({ x: 0, y: 0, ...await display.size(signal) }, signal)),
    [Symbol.asyncDispose]: () => display[Symbol.asyncDispose](),
  };
}

if (import.meta.main) {
  const [log, job, ...rest] = Deno.args;
  const isGuarded = log !== "-";
  const record = { command: job, time: new Date().toISOString() } as AuditRecord;
  const drivers = await openDrivers(Deno.env.toObject());
  if (isGuarded) await drivers.windows();
  if (job === "screenshot") {
    Deno.writeFileSync(rest[0], await drivers.picture());
    if (isGuarded) await drivers.windows().then(() => appendRecord(log, record));
  } else {
    for (const [x, y] of rest.map((point) => point.split(",").map(Number))) {
      using _intent = isGuarded ? writeIntent(log, record) : undefined;
      if (isGuarded) await drivers.windowAt(x, y);
      await drivers.click(x, y);
      if (isGuarded) appendRecord(log, record);
    }
  }
  Deno.exit(0);
}
