// What only GNOME has, in the order that a person meets it. The contract is in ../contract/gnome_test.ts.
import { assertEquals, assertStringIncludes } from "@std/assert";
import { startGnome } from "../../support/gnome.ts";
import { startMcp } from "../../support/mcp.ts";
import * as loaded from "./with_extension.ts";
import * as bare from "./without_extension.ts";

Deno.test("GNOME, from before its extension is installed until it is removed", async (t) => {
  const settings = "[org/gnome/mutter]\nexperimental-features=['scale-monitor-framebuffer']\n" +
    "[org/gnome/desktop/input-sources]\nsources=[('xkb', 'de'), ('xkb', 'us')]";
  await using gnome = await startGnome({ extension: false, monitors: ["1000x700"], settings });
  await gnome.startWirePlumber();
  const mcp = await startMcp(gnome, ["--yield-ms", "0"]);
  await t.step(
    "takes pictures through PipeWire, clicks, and says what it cannot",
    () => bare.picturesAndPointer(gnome),
  );
  await t.step("fills a form by its tree, and pastes what no key types", () => bare.formAndText(gnome));
  await t.step("installs the extension beside the person's own", () => bare.installing(gnome));
  await t.step("a server says that the Shell has gone, and finds the extension in the next", async () => {
    await mcp.ok("list_windows");
    await gnome.shell.stop();
    assertStringIncludes(await mcp.fails(9, "list_windows"), "compositor");
    await gnome.set("org.gnome.desktop.input-sources", "sources", "[('xkb', 'us')]");
    await gnome.startShell({ monitors: ["1000x700", "1200x900"], xwayland: true });
    await mcp.ok("list_windows");
    assertEquals((await bare.extensionCheck(gnome)).detail, "loaded");
  });
  await t.step("drives an Xwayland app", () => loaded.xwayland(gnome));
  await t.step("types under Caps Lock and on a Russian layout", () => loaded.layoutsAndCapsLock(gnome));
  await t.step("clicks what a picture shows on a second monitor at 150%", () => loaded.secondMonitor(gnome));
  await t.step("sees the overview, and hides a forbidden window in it", () => loaded.overviewAndWorkspaces(gnome));
  await t.step("refuses while the screen is locked", () => loaded.locked(gnome, mcp));
  await t.step("obeys the top bar's stop button", () => loaded.stopButton(gnome, mcp));
  await t.step("goes through the portal only with consent", () => loaded.portal(gnome));
  await t.step("uninstalls the extension, which unloads it", () => bare.uninstalling(gnome));
});
