// Two monitors of 1000x700 side by side, the second at 150%, with a native and an Xwayland app on each in turn.
import { assert, assertEquals } from "@std/assert";
import { centre } from "../../../backends/geometry.ts";
import { becomes, type Sandbox } from "../../support/sandbox.ts";
import { look, lookForTarget, openTargetPad } from "./rig.ts";

export async function mixedScales(desktop: Sandbox, xwayland: Record<string, string>) {
  const { monitors } = await desktop.json(["monitors"]);
  assertEquals(monitors.map(({ scale }) => scale).sort(), [1, 1.5]);
  for (const env of [{}, { ...xwayland, GDK_BACKEND: "x11" }]) {
    await using pad = await openTargetPad(desktop, "Vault", env);
    for (const [index, monitor] of monitors.entries()) {
      await desktop.ok([
        "window",
        "resize",
        "Vault",
        "--x",
        monitor.x + 100,
        "--y",
        100,
        "--width",
        400,
        "--height",
        260,
      ]);
      const { red } = await lookForTarget(desktop);
      assert(red.x > monitor.x && red.x < monitor.x + monitor.width);
      await desktop.ok(["click-element", "button:Target", "--window", "Vault"]);
      await desktop.ok(["click", centre(red).x, centre(red).y]);
      await becomes(() => pad.state().hits.length, 2 * index + 2);
      // Within a pixel of the square's middle.
      assert(pad.state().hits.flat().every((at) => Math.abs(at - 6) <= 1), String(pad.state().hits));
      await desktop.ok(["click-text", "Tools", "--ocr", "--window", "Vault"]);
      await desktop.ok(["expect", "--element", "Mark", "--window", "Vault"]);
      await desktop.ok(["key", "Escape"]);
      await desktop.ok(["expect", "--element", "Mark", "--gone", "--window", "Vault"]);

      using config = new DisposableStack();
      config.defer(() => desktop.configure(""));
      desktop.configure('[forbidden]\nwindows = ["vault"]\n');
      // With the focus elsewhere, since some desktops black out all while a forbidden window may have a menu open.
      await using _other = await openTargetPad(desktop, "Other");
      await desktop.ok(["window", "move", "Other", "--x", monitors[1 - index].x + 20, "--y", 60]);
      const { colourAt } = await look(desktop);
      const corners = [[100, 100], [499, 100], [100, 359], [499, 359], [centre(red).x - monitor.x, centre(red).y]];
      assertEquals(corners.map(([x, y]) => colourAt(monitor.x + x, y)), Array(5).fill([0, 0, 0]));
    }
  }
}
