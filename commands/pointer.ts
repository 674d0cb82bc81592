import { formatPoint } from "../backends/geometry.ts";
import { defineCommand } from "./kit/define.ts";
import { inWindow, receiverOf } from "./shared/input/options.ts";

export default defineCommand({
  name: "pointer",
  summary: "Show where the pointer is, and the window under it",
  args: {},
  examples: [[]],
  touches: { looks: true },
  tool: { name: "pointer", standard: false, listed: {} },
  async run(_args, context) {
    const desk = await context.desk();
    const point = await desk.pointer();
    return { ...point, window: receiverOf({ window: await desk.windowAt(point) }) };
  },
  text: ({ x, y, window }) => `${formatPoint({ x, y })}${inWindow(window)}`,
});
