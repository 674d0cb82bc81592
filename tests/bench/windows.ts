// The window list at ten times the usual size, beside wmctrl and xdotool.
import { assertEquals } from "@std/assert";
import { NEVER_ABORTED } from "../../backends/os/wait.ts";
import { bareClient, openBackend, startX } from "../desktop/windows/rig.ts";
import { compare, printHeading } from "./measure.ts";

await using desktop = await startX({ size: "1920x1080" });
const [client, { windows }] = [await bareClient(desktop), await openBackend(desktop)];
const ids: string[] = [];

printHeading("Windows");
for (const count of [20, 200]) {
  while (ids.length < count) {
    ids.push(await client.open(`Window ${ids.length}`, { x: 0, y: 0, width: 300, height: 200 }));
  }
  const listsAll = (listing: string) => assertEquals(listing.trim().split("\n").length, count);
  await compare(
    { name: `CLI windows, ${count} open`, run: async () => listsAll(await desktop.ok(["windows"])) },
    { name: "wmctrl -lGpx", run: async () => listsAll(await desktop.witness(["wmctrl", "-lGpx"])) },
  );
  await compare(
    {
      name: `The focus check before an input, ${count} open`,
      run: async () => assertEquals((await windows.focused(NEVER_ABORTED))?.id, ids.at(-1)),
    },
    { name: "xdotool getwindowfocus", run: () => desktop.witness(["xdotool", "getwindowfocus"]) },
  );
}
