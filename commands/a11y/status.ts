import { chromiumApps } from "../../backends/setup/a11y_overrides.ts";
import { readSwitches } from "../../backends/setup/a11y_switches.ts";
import { defineCommand } from "../kit/define.ts";
import { appLine, personsSession } from "./report.ts";

function stateOf(isOn: boolean | null): string {
  return isOn === null ? "not available here" : isOn ? "on" : "off";
}

export default defineCommand({
  name: "a11y status",
  summary: "Show whether apps on your desktop are asked to publish their trees",
  args: {},
  examples: [[]],
  touches: { looks: true },
  async run(_args, context) {
    const { bus, toolkit, screenReader } = await readSwitches(await personsSession(context), context.signal);
    return { enabled: bus, toolkit, screen_reader: screenReader, apps: await chromiumApps() };
  },
  text: ({ enabled, toolkit, apps }) =>
    [
      `org.a11y.Status IsEnabled: ${stateOf(enabled)}`,
      `toolkit-accessibility: ${stateOf(toolkit)}`,
      `Chromium and Electron apps:${apps.length === 0 ? " none" : ""}`,
      ...apps.map((app) => `  ${appLine(app)}`),
    ].join("\n"),
});
