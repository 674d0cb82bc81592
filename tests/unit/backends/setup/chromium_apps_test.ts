import { assertEquals } from "@std/assert";
import { chromiumWordIn } from "../../../../backends/setup/chromium_apps.ts";
import { Sandbox } from "../../../support/sandbox.ts";
import { useEnvironment } from "../../../support/stand_in.ts";

Deno.test("a user's Flatpak is found where XDG_DATA_HOME or FLATPAK_USER_DIR puts it", async () => {
  for (const [variable, folder] of [["XDG_DATA_HOME", "moved/flatpak"], ["FLATPAK_USER_DIR", "moved"]]) {
    await using sandbox = useEnvironment(new Sandbox());
    sandbox.env[variable] = `${sandbox.dir}/moved`;
    for (const name of ["resources.pak", "snapshot_blob.bin"]) {
      sandbox.write(`${folder}/app/org.x.Talk/current/active/files/${name}`, "");
    }
    assertEquals(chromiumWordIn(["flatpak", "run", "org.x.Talk"]), 2, variable);
  }
});
