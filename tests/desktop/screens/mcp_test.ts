import { assert, assertEquals, assertMatch, assertNotEquals, assertStringIncludes } from "@std/assert";
import { shellQuote } from "../../../backends/text.ts";
import { startScreen } from "../../support/desktop.ts";
import { formApp } from "../../support/form.ts";
import { startMcp } from "../../support/mcp.ts";
import { becomes, CCDESK, eventually, kill } from "../../support/sandbox.ts";
import { isAlive, leftovers, onScreen, pidOf, pidsIn, screensSandbox, stateOf, strays } from "./support.ts";

function childrenOf(pid: number) {
  return [...Deno.readDirSync(`/proc/${pid}/task`)]
    .flatMap(({ name }) =>
      Deno.readTextFileSync(`/proc/${pid}/task/${name}/children`).split(" ").filter(Boolean).map(Number)
    );
}

Deno.test("a headless server replaces a killed screen without a zombie, and nothing outlives its SIGKILL", async () => {
  await using box = screensSandbox();
  const mcp = await startMcp(box, ["--headless", "--tools", "launch,ui_tree,list_windows,shell"]);
  const form = formApp(box, { title: "Zoë's form" });
  assertMatch(
    await mcp.ok("launch", { command: form.argv.map(shellQuote).join(" ") }),
    /Zoë's form.*text field "Email"/s,
  );
  assertEquals((await box.json(["peek", "--dir", "shots"])).peeks.length, 1);

  const server = pidOf(box, "Xvfb");
  kill(server);
  await becomes(() => [stateOf(server), isAlive(form.state().pid)], [undefined, false]);
  assertMatch(await mcp.ok("list_windows"), /new/i);
  assertNotEquals(pidOf(box, "Xvfb"), server);
  await becomes(() => childrenOf(mcp.pid).filter((pid) => stateOf(pid) === "Z"), []);
  assertEquals((await box.json(["screen", "list"])).screens.map(({ state, temporary }) => [state, temporary]), [[
    "running",
    true,
  ]]);

  await mcp.ok("shell", { command: strays(`${box.dir}/pids`) });
  kill(mcp.pid);
  await becomes(() => [...leftovers(box), ...pidsIn(`${box.dir}/pids`).filter(isAlive)], []);
});

Deno.test("an app gets neither the server's stdin nor its stdout, and the screen ends with the server", async () => {
  await using box = screensSandbox();
  const server = new Deno.Command(CCDESK, {
    args: ["mcp", "--headless"],
    env: box.env,
    clearEnv: true,
    stdin: "piped",
    stdout: "piped",
  }).spawn();
  box.cleanUp.defer(() => Promise.try(() => server.kill("SIGKILL")).catch(() => {}));
  const requests = [
    ["initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "raw", version: "1" } }],
    ["tools/call", { name: "launch", arguments: { command: "sh -c 'echo junk; cat; exec xterm -T After -e cat'" } }],
    ...Array(10).fill(["tools/call", { name: "list_windows", arguments: {} }]),
  ];
  let output = "";
  const reading = server.stdout.pipeThrough(new TextDecoderStream()).pipeTo(
    new WritableStream({ write: (text) => void (output += text) }),
  );
  const writer = server.stdin.getWriter();
  for (const [id, [method, params]] of requests.entries()) {
    await writer.write(new TextEncoder().encode(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`));
  }
  await eventually(() => output.split("\n").length > requests.length, 60_000);
  await writer.close();
  await Promise.all([reading, server.status]);
  const answers = output.trimEnd().split("\n").map((line) => JSON.parse(line));
  assertEquals(answers.map(({ id }) => id), [...requests.keys()]);
  for (const { result } of answers.slice(1)) assertStringIncludes(result.content[0].text, "After");
  assertEquals(leftovers(box), []);
});

Deno.test("a joined server has shell and manage_screen only when asked, stays on its screen, and leaves it running", async () => {
  await using screen = await startScreen("--no-gl");
  screen.cleanUp.defer(async () => void await screen.run(["screen", "stop", "other"]));
  await screen.ok(["screen", "start", "other", "--no-gl"]);
  const plain = await startMcp(screen, ["--screen", "test"]);
  assert((await plain.call("shell", { command: "touch ran" })).isError);
  await plain.fails(10, "batch", { steps: [{ tool: "shell", command: "touch ran" }] });
  await plain.fails(1, "launch", { command: "echo hi > ran" });
  const reader = await startMcp(screen, ["--screen", "test", "--read-only", "--tools", "shell,manage_screen"]);
  assert((await reader.call("shell", { command: "touch ran" })).isError);
  assert((await reader.call("manage_screen", { action: "stop" })).isError);
  assertNotEquals((await screen.exec(["ls", "ran"])).code, 0);

  const mcp = await startMcp(screen, ["--screen", "test", "--tools", "shell,manage_screen,list_monitors"]);
  assertEquals(await mcp.ok("shell", { command: "echo $DISPLAY; exit 2" }), `${screen.appEnv.DISPLAY}\n[exit 2]`);
  await mcp.fails(10, "manage_screen", { action: "stop", name: "other" });
  await mcp.fails(1, "manage_screen", { action: "restart", share_home: true });
  await mcp.ok("manage_screen", { action: "restart", size: "640x480" });
  assertStringIncludes(await mcp.ok("list_monitors"), "640x480");
  await mcp.client.close();
  assertMatch(await onScreen(screen, "test", "xdpyinfo"), /640x480 pixels/);
  await onScreen(screen, "other", "xdpyinfo");
});

Deno.test("a notification is reported among an action's changes, unless its app is forbidden", async () => {
  await using screen = await startScreen("--no-gl");
  const mcp = await startMcp(screen, ["--screen", "test"]);
  await mcp.ok("launch", {
    command:
      `xterm -e sh -c 'read app line; notify-send -a "$app" Unlocked; notify-send Saved "$line"; touch sent; cat'`,
  });
  const typed = await mcp.ok("type_text", { text: "KeePassXC report", submit: true });
  await eventually(() => Deno.statSync(`${screen.dir}/sent`).isFile);
  // One that comes after the app has gone quiet is told with the next action.
  const both = typed + await mcp.ok("press_key", { key: "a" });
  assertEquals(both.match(/Saved: report|Unlocked/g), ["Saved: report"], both);
});
