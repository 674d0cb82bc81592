import { describeBusy, readBusy } from "../safety/person/busy.ts";
import { defineCommand } from "./kit/define.ts";

export default defineCommand({
  name: "busy",
  summary: "Say whether the person at the desktop is busy, and why",
  details:
    "It looks for a fullscreen window, a playing media player, input in the last 30 s, a forbidden window or a " +
    "game in front, and a locked screen. It changes nothing, and exits 0 either way.",
  args: {},
  examples: [[]],
  touches: { looks: true },
  async run(_args, context) {
    const desk = await context.desk(null);
    const report = await readBusy(desk, desk.address, context.signal);
    if (report.unchecked.length > 0) context.note(`Not checked: ${report.unchecked.join(", ")}.`);
    return report;
  },
  text: describeBusy,
});
