import { assert } from "@std/assert";
import { decode, encode } from "fast-png";
import { eventually, type Sandbox } from "../../support/sandbox.ts";
import type { Task } from "./task.ts";

const [WIDTH, HEIGHT] = [500, 400];

export function curveInGimp(sandbox: Sandbox): Task {
  const blank = sandbox.write(
    "blank.png",
    encode({ width: WIDTH, height: HEIGHT, channels: 3, data: new Uint8Array(WIDTH * HEIGHT * 3).fill(255) }),
  );
  const exported = `${sandbox.dir}/curve.png`;
  return {
    launch: ["gimp", "--no-splash", blank],
    steps: [
      { tool: "expect", window: "[blank]" },
      { tool: "key", key: ["p"] },
      { tool: "drag", path: "38%,60% 42%,45% 49%,38% 56%,45% 60%,60%", relative: true },
      { tool: "menu", window: "[blank]", items: ["File", "Export As"] },
      { tool: "choose-file", path: [exported] },
      { tool: "click-element", ref: "button:Export", window: "as PNG" },
    ],
    async check() {
      const { data, channels } = await eventually(() => decode(Deno.readFileSync(exported)));
      const topOf = (x: number) =>
        Array.from({ length: HEIGHT }, (_, y) => data[(y * WIDTH + x) * channels]).findIndex((red) => red < 100);
      const tops = Array.from({ length: WIDTH }, (_, x) => topOf(x)).filter((top) => top >= 0);
      const [left, middle, right] = [tops[0], tops[tops.length >> 1], tops.at(-1)!];
      assert(
        tops.length > 200 && middle < left - 100 && middle < right - 100,
        `No arch: ${[tops.length, left, middle, right]}`,
      );
    },
  };
}
