import { Wayland } from "../../backends/display/wayland/client.ts";
import { plugInPointer } from "../../backends/display/wlroots/virtual_pointer.ts";
import { until } from "../../backends/os/wait.ts";
import { defineCommand } from "../kit/define.ts";

export default defineCommand({
  name: "screen serve-mouse",
  summary: "Keep a mouse plugged in on a private Wayland screen, which starts this by itself",
  hidden: true,
  args: {},
  examples: [[]],
  unlogged: () => true,
  runsSteps: true,
  touches: {},
  async run(_, { signal }) {
    using wayland = await Wayland.connect(Deno.env.toObject(), signal);
    plugInPointer(wayland);
    await until(() => wayland.closed || undefined, { limitMs: Infinity, signal, everyMs: 60_000 });
    return {};
  },
  text: () => "",
});
