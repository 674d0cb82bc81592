import { formatBox } from "../backends/geometry.ts";
import { oneLine } from "../backends/text.ts";
import { defineCommand } from "./kit/define.ts";

export default defineCommand({
  name: "monitors",
  summary: "List the monitors, and the size of the whole screen",
  args: {},
  examples: [[], ["--json"]],
  touches: { looks: true },
  tool: { name: "list_monitors", standard: true, listed: {} },
  async run(_args, context) {
    const desk = await context.desk();
    const [monitors, screen] = await Promise.all([desk.monitors(), desk.size()]);
    return { monitors, screen };
  },
  text: ({ monitors, screen }) =>
    [
      ...monitors.map((each) =>
        `${oneLine(each.name)} ${formatBox(each)}${each.scale === 1 ? "" : ` scale ${each.scale}`}`
      ),
      `Whole screen: ${screen.width}x${screen.height}`,
    ].join("\n"),
});
