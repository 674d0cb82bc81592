// X11 gives the ids of an app that has ended to the next app that starts.
import { assert, assertEquals, assertMatch } from "@std/assert";
import { connectX11 } from "../../../backends/display/x11/connect.ts";
import { getGeometry } from "../../../backends/display/x11/requests.ts";
import { unlessGone } from "../../../backends/display/x11/wire.ts";
import { NEVER_ABORTED } from "../../../backends/os/wait.ts";
import { startDesktop } from "../../support/desktop.ts";
import { formApp, startForm } from "../../support/form.ts";
import { startMcp } from "../../support/mcp.ts";
import { becomes, eventually, kill } from "../../support/sandbox.ts";

Deno.test("a window that inherits the id of one that has closed is another window", async (t) => {
  await using desktop = await startDesktop();
  // A witness that connected later would take the freed ids itself.
  await using x11 = await connectX11(desktop.env, NEVER_ABORTED);
  const look = { buttons: ["Pay now"] };
  let form: ReturnType<typeof formApp> = await startForm(desktop, look);

  async function end() {
    const { id, pid } = form.state();
    kill(pid);
    await becomes(() => unlessGone(x11.ask(getGeometry(Number(id)), NEVER_ABORTED)), null);
    return id;
  }
  async function replace(title = "Form") {
    const id = await end();
    form = await startForm(desktop, { ...look, title });
    return form.state().id === id;
  }
  /** An app gets the lowest free ids, and those were not always free when the present one started. */
  const step = (name: string, run: () => Promise<void>) => t.step(name, () => eventually(replace, 60_000).then(run));

  await step("to a picture, whose points are not clicked in it", async () => {
    const { shot } = await desktop.json(["screenshot", "before.png"]);
    assert(await replace());
    await desktop.fails(8, ["click", ...form.middleOf("Submit"), "--shot", shot]);
    await desktop.ok(["type", "a"]);
    await eventually(() => form.state().name === "a");
    assertEquals(form.state().clicks, []);
  });

  await step("to an approval, which was for the one that closed", async () => {
    const inherited: boolean[] = [];
    const approve = async () => (inherited.push(await replace()), true);
    const mcp = await startMcp(desktop, [], { approve });
    const [x, y] = form.middleOf("Pay now");
    await mcp.fails(10, "click", { x, y });
    await mcp.fails(8, "click", { x, y, window: "Form" });
    assertEquals([inherited, form.state().clicks], [[true, true], []]);
    await mcp.client.close();
  });

  await step("to the report of what changed", async () => {
    const steps = [{ tool: "type", text: "a" }, { tool: "wait_for", window: "Heir", timeout: "60s" }];
    const batch = desktop.ok(["--agent", "ann", "batch", "-"], { stdin: JSON.stringify(steps) });
    await becomes(() => form.state().name, "a");
    const isHeir = await replace("Heir");
    const report = await batch;
    assert(isHeir);
    assertMatch(report, /Closed: \w+ "Form".*Opened: \w+ "Heir"/s);
  });

  await step("to launch, which waits for a new one", async () => {
    const heir = formApp(desktop);
    const late = 'touch waiting; until [ -e go ]; do sleep .02; done; exec "$@"';
    const launching = desktop.json(["launch", "--", "sh", "-c", late, "sh", ...heir.argv]);
    await eventually(() => Deno.statSync(`${desktop.dir}/waiting`).isFile);
    const id = await end();
    desktop.write("go", "");
    const { pid } = await eventually(heir.state, 60_000);
    desktop.cleanUp.defer(() => kill(pid));
    const { window } = await launching;
    assertEquals([window.id, window.pid], [id, pid]);
  });
});
