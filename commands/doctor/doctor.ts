import { EXIT_CODES } from "../../backends/errors.ts";
import { oneLine } from "../../backends/text.ts";
import { VERSION } from "../../backends/version.ts";
import type { Desk } from "../../safety/types.ts";
import { defineCommand } from "../kit/define.ts";
import { type Check, examine } from "./checks.ts";
import { describeDesktop, desktopChecks } from "./desktop.ts";
import { machineChecks, screenPrograms } from "./machine.ts";
import { ownPointerChecks } from "./own_pointer.ts";

function checkLines({ name, ok, essential, detail, fix }: Check): string[] {
  const line = `${ok ? "ok  " : essential ? "FAIL" : "warn"} ${name}: ${oneLine(detail)}`;
  return fix ? [line, `     ${oneLine(fix)}`] : [line];
}

export default defineCommand({
  name: "doctor",
  summary: "Check what works on this desktop, and say how to mend the rest",
  details: "It sends no input. It exits 9 when ccdesk cannot see and drive the desktop or screen in use, or, where " +
    "none is named, when it can neither find one nor start a private screen.",
  args: {},
  examples: [[], ["--screen", "work"], ["--json"]],
  touches: { looks: true },
  tool: { name: "doctor", standard: true, description: "What works here, and how to mend the rest.", listed: {} },
  async run(_args, context) {
    const { signal, options, caller } = context;
    const privateScreens = await examine("private screens", "optional", screenPrograms);
    // A server with no desktop is in order, as long as it can start a private screen.
    const isNamed = options.screen !== null || ["DISPLAY", "WAYLAND_DISPLAY"].some((name) => Deno.env.get(name));
    let desk: Desk | undefined;
    const desktop = await examine("desktop", isNamed || !privateScreens.ok ? "essential" : "optional", async () => {
      desk = await context.desk();
      return describeDesktop(desk.address);
    });
    const [ofDesktop, ofPointers, ofMachine] = await Promise.all([
      desk ? desktopChecks(desk, signal) : [],
      desk ? ownPointerChecks(desk.address, signal) : [],
      machineChecks(caller, signal),
    ]);
    const checks = [desktop, ...ofDesktop, ...ofPointers, privateScreens, ...ofMachine];
    const ready = checks.every(({ ok, essential }) => ok || !essential);
    return { version: VERSION, backend: desk?.backend.name ?? null, ready, checks };
  },
  text({ version, backend, ready, checks }) {
    const verdict = !ready
      ? "cannot work until each FAIL is mended"
      : backend
      ? "is ready"
      : "is ready for private screens only";
    return [...checks.flatMap(checkLines), `ccdesk ${version} ${verdict}.`].join("\n");
  },
  exitCode: ({ ready }) => ready ? 0 : EXIT_CODES.unavailable,
});
