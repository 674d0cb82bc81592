import { assertEquals } from "@std/assert";
import { fromStage, stageOf } from "../../../../../backends/display/gnome/monitors.ts";

/** Each monitor is its mode's width and height, its x on the stage, its scale and its transform. */
function stage(layoutMode: number, ...monitors: number[][]) {
  return stageOf([
    1,
    monitors.map(([width, height], index) => [[`M${index}`], [
      ["small", 640, 480, 60, 1, [1], {}],
      ["own", width, height, 60, 1, [1], { "is-current": true }],
    ]]),
    monitors.map(([, , x, scale, transform = 0], index) => [x, 0, scale, transform, index === 0, [[`M${index}`]]]),
    { "layout-mode": layoutMode },
  ]);
}

Deno.test("monitors are in logical pixels, whichever way Mutter lays them out", () => {
  const [logical, physical] = [1, 2];
  const expected = [
    { name: "M0", x: 0, y: 0, width: 1280, height: 800, scale: 2 },
    { name: "M1", x: 1280, y: 0, width: 540, height: 960, scale: 2 },
  ];
  assertEquals(stage(logical, [2560, 1600, 0, 2], [1920, 1080, 1280, 2, 1]).monitors, expected);
  assertEquals(stage(physical, [2560, 1600, 0, 2], [1920, 1080, 2560, 2, 1]).monitors, expected);
  // With mixed whole scales, every pixel of the coarser monitor stays within reach.
  assertEquals(stage(physical, [2560, 1600, 0, 2], [1920, 1080, 2560, 1]).size, { width: 4480, height: 1600 });
});

Deno.test("a box on half a pixel starts at the first pixel whose click lands in it", () => {
  assertEquals(fromStage({ x: 5, y: -1, width: 24, height: 3 }, { unit: 2 }), { x: 3, y: 0, width: 12, height: 1 });
});
