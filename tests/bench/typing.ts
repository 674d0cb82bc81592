// `ccdesk type` beside `xdotool type`, into a GTK 3 text area. A run ends when the app holds the exact text.
import { openTextPad } from "../fixtures/pads.ts";
import { startDesktop } from "../support/desktop.ts";
import { becomes } from "../support/sandbox.ts";
import { compare, printHeading } from "./measure.ts";

const ASCII = "The quick brown fox, 42 years old, jumps over (the) LAZY dog! ".repeat(17).slice(0, 1000);

await using desktop = await startDesktop({ size: "1920x1080" });
const pad = await openTextPad(desktop);

function contender(name: string, type: () => Promise<unknown>) {
  return {
    name,
    async before() {
      await desktop.ok(["type", "--replace", "."]);
      await becomes(pad.text, ".");
      pad.skip();
    },
    async run() {
      await type();
      const end = performance.now() + 10_000;
      while (pad.added() !== ASCII && performance.now() < end) await new Promise((resolve) => setTimeout(resolve, 2));
    },
    verify: () => pad.gains(ASCII),
  };
}

printHeading("Typing 1,000 ASCII characters");
await compare(
  contender("type", () => desktop.ok(["type", ASCII])),
  contender("xdotool type", () => desktop.witness(["xdotool", "type", ASCII])),
  { runs: 5, warmUps: 1, mark: 0.1 },
);
