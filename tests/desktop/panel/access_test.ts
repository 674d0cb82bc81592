import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { startDesktop } from "../../support/desktop.ts";
import { startForm } from "../../support/form.ts";
import { startMcp } from "../../support/mcp.ts";
import { becomes, eventually, kill, Sandbox } from "../../support/sandbox.ts";
import { signIn, startPanel } from "./rig.ts";

/** By hand, since fetch sets Host itself. */
async function statusOf(origin: string, request: string, headers: Record<string, string> = {}) {
  const { host, port } = new URL(origin);
  using socket = await Deno.connect({ hostname: "127.0.0.1", port: Number(port) });
  const lines = Object.entries({ host, ...headers }).map(([name, value]) => `${name}: ${value}\r\n`);
  await socket.write(new TextEncoder().encode(`${request} HTTP/1.1\r\n${lines.join("")}\r\n`));
  const bytes = new Uint8Array(12);
  await socket.read(bytes);
  return Number(new TextDecoder().decode(bytes).slice(9));
}

Deno.test("the panel lets in only its own page, once for each link", async (t) => {
  await using sandbox = new Sandbox();
  const panel = await startPanel(sandbox);
  const { origin } = panel;
  const { token, post } = await signIn(panel);
  const authorization = `Bearer ${token}`;

  await t.step("it listens on 127.0.0.1 alone", () => {
    const port = Number(new URL(origin).port).toString(16).toUpperCase().padStart(4, "0");
    const tables = ["tcp", "tcp6"].map((name) => Deno.readTextFileSync(`/proc/net/${name}`)).join("");
    assertEquals([...tables.matchAll(new RegExp(`: (\\w+):${port} \\S+ 0A`, "g"))].map(([, address]) => address), [
      "0100007F",
    ]);
  });

  await t.step("the token, Host and Origin are checked", async () => {
    for (const request of ["GET /api/state", "POST /api/stop", "POST /api/question/answer", "GET /api/none"]) {
      assertEquals(await statusOf(origin, request), 401);
      assertEquals(await statusOf(origin, request, { authorization: `${authorization}0` }), 401);
      assertEquals(await statusOf(origin, request, { authorization, host: "panel.invalid" }), 403);
      assertEquals(await statusOf(origin, request, { authorization, origin: "http://127.0.0.1:1" }), 403);
      assertEquals(await statusOf(origin, request, { authorization, origin: "null" }), 403);
    }
    assertEquals(await statusOf(origin, "GET /api/settings", { authorization, origin }), 200);
    assertEquals((await sandbox.json(["status"])).stopped, false);
  });

  await t.step("a link works once, and its code is not the token", async () => {
    for (const code of [undefined, "", token]) {
      const response = await panel.enter(code);
      assertEquals([response.status, (await response.json()).token], [401, undefined]);
    }
    assertEquals(
      await statusOf(origin, "GET /api/settings", { authorization: `Bearer ${panel.link.split("=")[1]}` }),
      401,
    );
  });

  await t.step("bad requests are refused with their cause", async () => {
    assertEquals((await post("settings", { key: "guards.all_callers", edit: "set", value: false })).status, 400);
    assertStringIncludes(
      (await post("settings", { key: "busy.behaviour", edit: "set", value: "x" })).error.message,
      '"ask"',
    );
    assertStringIncludes((await post("screen/input", { name: "work", kind: "click" })).error.message, "point.x");
    assertStringIncludes(
      (await post("screen/input", { name: "work", kind: "text", text: "a" })).error.message,
      "taken over",
    );
    assertEquals((await post("question/answer", { id: "none", allow: true })).status, 409);
  });

  await t.step("a second panel is told no code, and an agent gets no panel", async () => {
    assertEquals(await sandbox.json(["panel", "--no-open"]), { url: `${origin}/`, already_running: true });
    await sandbox.fails(10, ["panel", "--no-open", "--agent", "ann"]);
    assertStringIncludes((await sandbox.fails(9, ["panel"])).message, "no desktop");
  });

  await t.step("the token is in no file, and a killed panel's place can be taken", async () => {
    assertEquals(
      (await sandbox.exec(["grep", "-rqF", "-D", "skip", "-f", "-", sandbox.dir], { stdin: token })).code,
      1,
    );
    kill(panel.process.pid);
    await panel.process.status;
    const next = await signIn(await startPanel(sandbox, ["--no-open", "--read-only"]));
    assert(next.token !== token);
    assertEquals([(await next.post("stop")).status, (await next.post("resume")).status], [200, 409]);
    assertEquals((await sandbox.json(["status"])).by, "user");
  });
});

Deno.test("a question in the panel", async (t) => {
  await using desktop = await startDesktop();
  const [form, panel] = await Promise.all([startForm(desktop, { buttons: ["Pay now"] }), startPanel(desktop)]);
  const { post, state } = await signIn(panel);
  const pay = ["click-element", "Pay now"];
  const question = () => eventually(async () => (await state()).pending[0]);
  const lastAnswer = async () => (await state()).history[0]?.answer;

  await t.step("holds off all input while it waits its 45 s, and ends with its asker", async () => {
    const asker = desktop.start(pay);
    const leftMs = (await question()).expiresAt - Date.now();
    assert(leftMs > 35_000 && leftMs <= 45_000, `${leftMs} ms`);
    const inputs = [["type", "x", "--force"], ["click", ...form.middleOf("Later")], [
      "click-element",
      "Later",
      "--agent",
      "bob",
    ]];
    await Promise.all(inputs.map((words) => desktop.fails(12, words)));
    assertEquals([form.state().name, form.state().pressed], ["", []]);
    asker.kill("SIGKILL");
    await becomes(lastAnswer, "withdrawn");
    await desktop.ok(["type", "y"]);
    await becomes(() => form.state().name, "y");
  });

  await t.step("waits for the call's timeout instead, and is denied by STOP", async () => {
    assertMatch((await desktop.fails(10, [...pay, "--timeout", "1"])).message, /nobody answered within 1 s/);
    await becomes(lastAnswer, "expired");
    const stopped = desktop.fails(13, [...pay, "--timeout", "2m"]);
    assert((await question()).expiresAt - Date.now() > 100_000);
    await post("stop");
    await stopped;
    await post("resume");
  });

  await t.step("goes to a client with elicitation too, and the first answer counts", async () => {
    const answers = [new Promise<boolean>(() => {}), question];
    const approve = async () => {
      const answer = answers.shift();
      return typeof answer === "function" ? (await answer(), false) : await answer;
    };
    const mcp = await startMcp(desktop, ["--yield-ms", "0"], { approve });
    const allowed = mcp.ok("click_element", { ref: "Pay now" });
    const { id } = await question();
    await post("question/answer", { id, allow: true });
    await allowed;
    await mcp.fails(10, "click_element", { ref: "Pay now" });
    await becomes(lastAnswer, "withdrawn");
    assertEquals((await post("question/answer", { id, allow: true })).status, 409);
  });

  await t.step("is denied when the panel ends", async () => {
    const refused = desktop.fails(10, pay);
    await question();
    await panel.process.stop();
    await refused;
    assertEquals(form.state().pressed, ["Pay now"]);
  });
});
