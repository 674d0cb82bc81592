// `ccdesk type` beside `xdotool type`. A run ends when the app holds the exact text, so the app's own time counts.
import { openTextPad, openXterm } from "../fixtures/pads.ts";
import { startDesktop } from "../support/desktop.ts";
import { becomes } from "../support/sandbox.ts";
import { compare, printHeading } from "./measure.ts";

const ASCII = "The quick brown fox, 42 years old, jumps over (the) LAZY dog! ".repeat(17).slice(0, 1000);

printHeading("Typing 1,000 ASCII characters");
for (const name of ["gtk3", "qt", "xterm"] as const) {
  await using desktop = await startDesktop({ size: "1920x1080" });
  const app = name === "xterm" ? await openXterm(desktop) : await openTextPad(desktop, name);
  const contender = (name: string, type: () => Promise<unknown>) => ({
    name,
    async run() {
      await type();
      const end = performance.now() + 10_000;
      while (app.added() !== ASCII && performance.now() < end) await new Promise((resolve) => setTimeout(resolve, 5));
    },
    verify: () => app.gains(ASCII),
  });
  const before = async () => {
    if (name === "xterm") return;
    await desktop.ok(["type", "--replace", ""]);
    await becomes(app.text, "");
    app.skip();
  };
  await compare(
    { ...contender(`type, into ${name}`, () => desktop.ok(["type", ASCII])), before },
    {
      ...contender("`xdotool type --delay 0`", () => desktop.witness(["xdotool", "type", "--delay", "0", ASCII])),
      before,
    },
    { runs: 5, warmUps: 0 },
  );
}
