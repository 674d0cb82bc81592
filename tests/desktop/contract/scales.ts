// Two monitors side by side, the second at 150%, with a native and an Xwayland app on each in turn.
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
      const [x, y, width, height] = [monitor.x + 100, 100, 400, 260];
      await desktop.ok(["window", "resize", "Vault", "--x", x, "--y", y, "--width", width, "--height", height]);
      const { red } = await lookForTarget(desktop);
      assert(red.x > monitor.x && red.x < monitor.x + monitor.width);
      await desktop.ok(["click-element", "button:Target", "--window", "Vault"]);
      await desktop.ok(["click", centre(red).x, centre(red).y]);
      await becomes(() => pad.state().hits.length, 2 * index + 2);
      // Within a pixel of the square's middle.
      assert(pad.state().hits.flat().every((at) => Math.abs(at - 6) <= 1), String(pad.state().hits));
      await desktop.ok(["click-text", "Tools", "--ocr", "--window", "Vault"]);
      await desktop.ok(["expect", "--element", "Mark", "--window", "Vault", "--timeout", 60]);
      await desktop.ok(["key", "Escape"]);
      await desktop.ok(["expect", "--element", "Mark", "--gone", "--window", "Vault", "--timeout", 60]);

      using config = new DisposableStack();
      config.defer(() => desktop.configure(""));
      desktop.configure('[forbidden]\nwindows = ["vault"]\n');
      // With the focus elsewhere, since some desktops black out all while a forbidden window may have a menu open.
      await using _other = await openTargetPad(desktop, "Other");
      await desktop.ok(["window", "move", "Other", "--x", monitors[1 - index].x + 20, "--y", 60]);
      const { colourAt } = await look(desktop);
      const corners = [x, x + width - 1].flatMap((across) => [[across, y], [across, y + height - 1]]);
      assertEquals(
        [...corners, [centre(red).x, centre(red).y]].map(([x, y]) => colourAt(x, y)),
        Array(5).fill([0, 0, 0]),
      );
    }
  }
}
