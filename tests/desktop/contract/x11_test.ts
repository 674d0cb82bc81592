import { playPerson } from "../../fixtures/person.ts";
import { startDesktop } from "../../support/desktop.ts";
import { runContract } from "./contract.ts";

Deno.test("X11 keeps the backend contract", async (t) => {
  await using desktop = await startDesktop();
  await using person = await playPerson(desktop.env);
  await runContract(t, {
    desktop,
    monitor: { width: 1280, height: 800, scale: 1 },
    keepBusy: person.keepBusy,
    readClipboard: () => desktop.witness(["xclip", "-selection", "clipboard", "-out"]),
  });
});
