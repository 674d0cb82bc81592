import { DeskError, isDeskError } from "../../backends/errors.ts";
import { commandLine, Plan } from "../../backends/setup/plan.ts";
import { selfCommand } from "../../backends/os/self.ts";
import { savedIcons } from "../../backends/vision/icons/store.ts";
import { configPath, loadConfig } from "../../safety/config/config.ts";
import { type ConfigEdit, editConfig } from "../../safety/config/edit.ts";
import type { Calls } from "./calls.ts";
import type { Settings } from "./protocol.ts";
import type { Fields } from "./server.ts";

const EDITS = new Set([
  "add forbidden.windows string",
  "remove forbidden.windows string",
  "add forbidden.apps string",
  "remove forbidden.apps string",
  "set forbidden.defaults boolean",
  "set busy.behaviour string",
]);

export async function readSettings(): Promise<Settings> {
  const rest = {
    path: configPath(),
    icons: savedIcons().map(({ name }) => name),
    stopCommand: commandLine([...selfCommand(), "stop", "--user"]),
  };
  try {
    const { forbidden: { windows, apps, defaults }, busy } = await loadConfig();
    return { ...rest, values: { windows: windows.map(({ source }) => source), apps, defaults, busy: busy.behaviour } };
  } catch (error) {
    if (!isDeskError(error)) throw error;
    return { ...rest, problem: `${error.message}. ${error.hint}` };
  }
}

let lastChange: Promise<unknown> = Promise.resolve();

/** One change to the file as it is now, so that an edit made elsewhere since the page was drawn is kept. */
export function changeSetting({ key, edit, value }: Fields, calls: Calls, signal: AbortSignal): Promise<void> {
  const change = lastChange.then(() =>
    calls.logged("setting", { key, edit, value: String(value) }, async () => {
      if (!EDITS.has(`${edit} ${key} ${typeof value}`)) throw new DeskError("usage", "The panel has no such setting");
      await calls.permit({ setUp: "change a setting" });
      const [plan, path] = [new Plan(), configPath()];
      await plan.write(path, await editConfig(await plan.read(path) ?? "", path, { key, edit, value } as ConfigEdit));
      await plan.apply(signal);
    })
  );
  lastChange = change.catch(() => {});
  return change;
}
