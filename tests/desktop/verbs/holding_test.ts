import { assertEquals, assertMatch } from "@std/assert";
import { assertNothingHeld } from "../../fixtures/keyboard.ts";
import { openEventPad } from "../../fixtures/pads.ts";
import { startScreen } from "../../support/desktop.ts";
import { startMcp } from "../../support/mcp.ts";
import { CCDESK } from "../../support/sandbox.ts";

function stroke({ type, key, button, held, x, y }: Record<string, string>) {
  const how = type.match(/^(?:key|button)-(press|release)$/)?.[1];
  return how && `${how} ${key ?? [...held, `${button} at ${x},${y}`].join("+")}`;
}

Deno.test("keys and buttons stay down within a batch or a connection, and no longer", async (test) => {
  await using screen = await startScreen();
  const pad = await openEventPad(screen);
  const batch = (...steps: object[]) => ["batch", "--steps", JSON.stringify(steps)];
  const at = (x: number, y: number) => ({ x: pad.x + x, y: pad.y + y });

  await test.step("a command line by itself cannot hold", async () => {
    for (const args of [["key", "shift", "--down"], ["click", "--down"], ["key", "a", "--up"], ["click", "--up"]]) {
      await screen.fails(1, args);
    }
    await assertNothingHeld(screen);
  });

  await test.step("what is down counts for what follows, and goes up at the batch's end", async () => {
    await screen.ok(batch({ tool: "key", key: "shift", down: true }, { tool: "click", ...at(5, 6) }));
    await pad.gets(stroke, ["press Shift_L", "press shift+1 at 5,6", "release shift+1 at 5,6", "release Shift_L"]);
    await assertNothingHeld(screen);
  });

  await test.step("a chord of ordinary keys", async () => {
    await screen.ok(["key", "w+d"]);
    await pad.gets(stroke, ["press w", "press d", "release d", "release w"]);
  });

  await test.step("down, move and up drop; a failure takes the button back to its start", async () => {
    await screen.ok(
      batch({ tool: "move", element: "Source" }, { tool: "click", down: true }, { tool: "move", element: "Target" }, {
        tool: "click",
        up: true,
      }),
    );
    await pad.gets(({ type, text }) => type === "drop" && text, ["parcel"]);
    await screen.fails(
      7,
      batch({ tool: "click", ...at(20, 20), down: true }, { tool: "move", ...at(90, 90) }, {
        tool: "expect",
        window: "none",
        timeout: 0,
      }),
    );
    await pad.gets(stroke, ["press 1 at 20,20", "release 1 at 20,20"]);
  });

  await test.step("a stroke goes through its points", async () => {
    await screen.ok(["drag", "--path", "10,10 100,10 100,90", "--relative"]);
    await pad.gets(stroke, ["press 1 at 10,10", "release 1 at 100,90"]);
  });

  await test.step("Alt down and then F4 is Alt+F4, and STOP lets go", async () => {
    const mcp = await startMcp(screen);
    await mcp.ok("press_key", { key: "alt", down: true });
    assertMatch(await mcp.fails(10, "press_key", { key: "F4" }), /alt\+F4/);
    await screen.ok(["stop"]);
    await pad.gets(stroke, ["press Alt_L", "release Alt_L"]);
    await screen.ok(["resume"]);
    assertMatch(await mcp.fails(7, "press_key", { key: "x" }), /let go, because of STOP/);
    await mcp.ok("press_key", { key: "ctrl", down: true });
    await mcp.client.close();
    await pad.gets(stroke, ["press Control_L", "release Control_L"]);
    assertEquals(pad.hasEnded(), false);
  });

  await test.step("a recording's script keeps a hold in one call, and names the ends of a drag", async () => {
    const refs = Object.fromEntries(
      (await screen.json(["tree"])).elements.map(({ name, ref }: Record<string, string>) => [name, ref]),
    );
    await screen.ok(["record", "start", "holds"]);
    await screen.ok(
      batch({ tool: "key", key: "shift", down: true }, { tool: "click", ...at(5, 6) }, {
        tool: "key",
        key: "shift",
        up: true,
      }),
    );
    await screen.ok(["drag", "--from", refs.Source, "--to", refs.Target]);
    await screen.ok([
      "drag",
      "--path",
      `${pad.x + 10},${pad.y + 10} ${pad.x + 50},${pad.y + 10} ${pad.x + 50},${pad.y + 60}`,
    ]);
    await screen.ok(["record", "stop"]);
    const done = (event: Record<string, string>) =>
      event.type === "drop" ? "drop" : event.type.startsWith("button") && stroke(event);
    const expected = [
      "press shift+1 at 5,6",
      "release shift+1 at 5,6",
      "drop",
      "press 1 at 10,10",
      "release 1 at 50,60",
    ];
    await pad.gets(done, expected);
    await screen.ok(["record", "export", "holds", "--out", "holds.sh"]);
    await screen.ok(["window", "move", pad.id, "--x", 30, "--y", 60]);
    assertEquals(Deno.readTextFileSync(`${screen.dir}/holds.sh`).match(/\be\d+\b/), null);
    await screen.witness(["sh", "holds.sh"], { env: { CCDESK, CCDESK_SCREEN: "test" } });
    await pad.gets(done, expected);
  });
});
