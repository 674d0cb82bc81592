import * as z from "zod/mini";
import { DeskError, isDeskError } from "../../backends/errors.ts";
import { commandLine, Plan } from "../../backends/setup/plan.ts";
import { selfCommand } from "../../backends/os/self.ts";
import { savedIcons } from "../../backends/vision/icons/store.ts";
import { configPath } from "../../safety/config/config.ts";
import { loadConfig } from "../../safety/config/load.ts";
import { editConfig } from "../../safety/config/edit.ts";
import type { Calls } from "./calls.ts";
import type { SettingChange, Settings } from "./protocol.ts";
import type { Fields } from "./server.ts";

const SETTING_CHANGE = z.union([
  z.object({
    key: z.enum(["forbidden.windows", "forbidden.apps"]),
    edit: z.enum(["add", "remove"]),
    value: z.string(),
  }),
  z.object({ key: z.literal("forbidden.defaults"), edit: z.literal("set"), value: z.boolean() }),
  z.object({ key: z.literal("busy.behaviour"), edit: z.literal("set"), value: z.string() }),
]) satisfies z.ZodMiniType<SettingChange>;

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
      const { data: wanted } = SETTING_CHANGE.safeParse({ key, edit, value });
      if (!wanted) throw new DeskError("usage", "The panel has no such setting");
      await calls.permit({ setUp: "change a setting" });
      const [plan, path] = [new Plan(), configPath()];
      await plan.write(path, await editConfig(await plan.read(path) ?? "", path, wanted));
      await plan.apply(signal);
    })
  );
  lastChange = change.catch(() => {});
  return change;
}
