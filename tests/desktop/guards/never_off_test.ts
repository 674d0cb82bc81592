import { assert, assertEquals, assertMatch } from "@std/assert";
import { assertNothingHeld } from "../../fixtures/keyboard.ts";
import { openEventPad, openTextPad } from "../../fixtures/pads.ts";
import { startDesktop } from "../../support/desktop.ts";
import { startForm } from "../../support/form.ts";
import { becomes, CCDESK, eventually } from "../../support/sandbox.ts";

Deno.test("a guard is never silently off", async (test) => {
  await using desktop = await startDesktop();
  const agent = ["--agent", "a", "--yield-ms", 0];

  await test.step("an agent is asked in other languages, where a script is not", async () => {
    const labels = ["Jetzt kaufen", "Payer", "Eliminar cuenta", "今すぐ購入する"];
    const form = await startForm(desktop, { buttons: labels });
    for (const label of labels) await desktop.fails(10, [...agent, "click-element", label, "--window", "Form"]);
    const { notes } = await desktop.json(["click-element", "Payer", "--expect-title", ""]);
    await becomes(() => form.state().pressed, ["Payer"]);
    assertMatch(notes[0], /^Not checked: the window's title/);
    await form.process.stop();
  });

  await test.step("doctor warns of a pattern that can never match", async () => {
    desktop.configure('[forbidden]\nwindows = ["C:\\finance"]');
    const { checks } = JSON.parse((await desktop.run(["--json", "doctor"])).stdout);
    assertMatch(checks.find(({ name }: { name: string }) => name === "patterns").detail, /can never match/);
    desktop.configure("");
  });

  await test.step("STOP lets go for a process that was killed, and a label that OCR cannot read is owned up to", async () => {
    const pad = await openEventPad(desktop);
    const { notes } = await desktop.json([...agent, "click", pad.x + 9, pad.y + 9, "--window", pad.id], {
      env: { LANG: "ru_RU.UTF-8" },
    });
    assertMatch(String(notes), /Not checked: .* lacks rus/);
    for (
      const [args, type] of [[["key", "shift+x"], "key-press"], [
        ["click", pad.x + 50, pad.y + 50],
        "button-press",
      ]] as const
    ) {
      const before = pad.events().length;
      const holding = desktop.start([...args, "--hold-ms", 60_000]);
      await eventually(() => pad.events().slice(before).some((event) => event.type === type));
      holding.kill("SIGKILL");
      await holding.done;
      await desktop.ok(["stop"]);
      await assertNothingHeld(desktop);
      await desktop.ok(["resume"]);
    }
    await pad.stop();
  });

  await test.step("STOP does not finish the click that a killed call had begun", async () => {
    await using form = await startForm(desktop, { title: "Begun" }).then((form) => ({
      ...form,
      [Symbol.asyncDispose]: form.process.stop,
    }));
    const holding = desktop.start(["click", ...form.middleOf("Submit"), "--hold-ms", 60_000]);
    await eventually(() => form.state().clicks.length === 1);
    holding.kill("SIGKILL");
    await holding.done;
    await desktop.ok(["stop"]);
    await desktop.ok(["resume"]);
    await desktop.ok(["click", ...form.middleOf("Later")]);
    await becomes(() => form.state().pressed, ["Later"]);
  });

  await test.step("typing ends when an MCP client has gone", async () => {
    const pad = await openTextPad(desktop);
    const options = {
      args: ["mcp", "--yield-ms=0"],
      env: desktop.env,
      clearEnv: true,
      stdin: "piped",
      stdout: "piped",
    } as const;
    const server = new Deno.Command(CCDESK, options).spawn();
    const call = { name: "type_text", arguments: { text: "x".repeat(400), delay_ms: 20, window: pad.id } };
    const stdin = server.stdin.getWriter();
    await stdin.write(
      new TextEncoder().encode(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: call })}\n`),
    );
    await eventually(() => pad.text() !== "");
    await Promise.all([stdin.close(), server.stdout.cancel()]);
    assertEquals((await server.status).code, 0);
    assert(pad.text().length < 200, `${pad.text().length} were typed`);
  });
});
