import { assertEquals, assertRejects } from "@std/assert";
import { portalScreenshot } from "../../../../../backends/display/portal/screenshot.ts";
import { DeskError } from "../../../../../backends/errors.ts";
import type { Bus } from "../../../../../backends/dbus/bus.ts";
import { listFolder } from "../../../../../backends/os/files.ts";
import { NEVER_ABORTED } from "../../../../../backends/os/wait.ts";
import { Sandbox } from "../../../../support/sandbox.ts";

/** Asks a portal that answers with that address. */
function pictureAt(uri: string): Promise<Uint8Array> {
  let respond = (_message: object): void => {};
  const bus = {
    subscribe: (_filter: object, listener: typeof respond) => (respond = listener, new DisposableStack()),
    call({ body }: { body: [string, [string, string[]][]] }) {
      const path = `/request/${Object.fromEntries(body[1]).handle_token[1]}`;
      respond({ path, body: [0, { uri }] });
      return Promise.resolve([path]);
    },
  };
  return portalScreenshot(bus as unknown as Bus, NEVER_ABORTED);
}

Deno.test("the portal's picture is read and removed, whether or not its address is escaped", async () => {
  await using sandbox = new Sandbox();
  sandbox.write("Pictures/holiday.png", "mine");
  for (const [folder, spelt] of [["#1", "#1"], ["100%", "100%"], ["Zoë's #2", "Zo%C3%AB's%20%232"]]) {
    sandbox.write(`Pictures/${folder}/shot.png`, Uint8Array.of(7));
    assertEquals(await pictureAt(`file://${sandbox.dir}/Pictures/${spelt}/shot.png`), Uint8Array.of(7));
    assertEquals(listFolder(`${sandbox.dir}/Pictures/${folder}`), []);
  }
  assertEquals(Deno.readTextFileSync(`${sandbox.dir}/Pictures/holiday.png`), "mine");
});

Deno.test("an address that names no file is an error, and removes nothing", async () => {
  await using sandbox = new Sandbox();
  sandbox.write("Pictures/holiday.png", "mine");
  const error = await pictureAt(`file://${sandbox.dir}/Pictures/`).catch((error: unknown) => error);
  assertEquals(listFolder(`${sandbox.dir}/Pictures`), ["holiday.png"]);
  assertEquals((error as DeskError).name, "unavailable");
  await assertRejects(() => pictureAt(""), DeskError, "no picture");
});
