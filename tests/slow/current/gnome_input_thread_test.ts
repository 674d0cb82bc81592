// Here, since only root may stop another program's thread on every system.
import { openTextPad } from "../../desktop/contract/rig.ts";
import { startGnome } from "../../support/gnome.ts";
import { becomes, eventually, FIXTURES, PYTHON } from "../../support/sandbox.ts";

Deno.test("on GNOME, chords and text keep their order while Mutter's input thread lags", async () => {
  await using gnome = await startGnome();
  await using pad = await openTextPad(gnome);
  const list = ["ps", "-L", "-p", String(gnome.shell.pid), "-o", "tid=,wchan:30=,comm="];
  // The first line is the main thread's.
  const inputThread = /\n *(\d+) \S*poll\S* +(Mutter Input|gnome-shell)/;
  const thread = await eventually(async () => (await gnome.witness(list)).match(inputThread)?.[1]);
  const lag = gnome.spawn([PYTHON, `${FIXTURES}/lagging_thread.py`, thread!]);
  await eventually(() => lag.output().includes("holding"));

  await gnome.ok(["type", "a\né\nB"]);
  await gnome.ok(["key", "ctrl+a", "ctrl+c", "ctrl+End", "ctrl+v"]);
  await becomes(pad.text, "a\né\nB".repeat(2));
});
