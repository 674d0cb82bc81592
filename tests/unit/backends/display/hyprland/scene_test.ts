import { assertEquals } from "@std/assert";
import { sceneOf } from "../../../../../backends/display/hyprland/scene.ts";
import clients from "../../../../fixtures/hyprland-0.57/clients.json" with { type: "json" };
import monitors from "../../../../fixtures/hyprland-0.57/monitors.json" with { type: "json" };

const size = { width: 800, height: 600 };
const layout = { origin: { x: 0, y: 0 }, size, monitors: [{ name: monitors[0].name, x: 0, y: 0, ...size }] };
const windowsOf = (clients) => sceneOf({ clients, monitors, layers: {}, activewindow: {} }, layout).windows;

Deno.test("a window that Hyprland 0.57 has on a special workspace, which has no id, is minimized", () => {
  assertEquals(windowsOf(clients).map(({ shown, states }) => [shown, states]), [[false, ["minimized"]]]);
});

Deno.test("a fullscreen window hides a tile only while it lies over it", () => {
  const tile = { ...clients[0], workspace: monitors[0].activeWorkspace, visible: true };
  const isTileShown = (x: number) => {
    const full = { ...tile, address: "0x2", fullscreen: 2, at: [x, 0], size: [800, 600] };
    return windowsOf([tile, full]).find(({ id }) => id === tile.address)!.shown;
  };
  assertEquals([isTileShown(0), isTileShown(-800)], [false, true]);
});

Deno.test("a tile takes clicks only on its own monitor, and one that is scrolled off it is not shown", () => {
  const tile = { ...clients[0], workspace: monitors[0].activeWorkspace, visible: true, size: [400, 600] };
  const [[partly], [beyond]] = [600, 800].map((x) => windowsOf([{ ...tile, at: [x, 0] }]));
  assertEquals([partly.shown, partly.frame.width, partly.geometry.width, beyond.shown], [true, 200, 400, false]);
});
