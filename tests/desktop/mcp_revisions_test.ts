import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { assert, assertEquals, assertMatch } from "@std/assert";
import { startScreen } from "../support/desktop.ts";
import { startForm } from "../support/form.ts";
import { becomes, CCDESK } from "../support/sandbox.ts";

Deno.test("a client of each MCP revision lists tools, acts, and is asked for approval", async (t) => {
  await using screen = await startScreen();
  const form = await startForm(screen, { buttons: ["Buy now"] });
  const modes = { "2026-07-28": { pin: "2026-07-28" }, "2025-11-25": "legacy" } as const;
  for (const [revision, mode] of Object.entries(modes)) {
    await t.step(revision, async () => {
      const [asked, answers, before] = [[] as string[], [false, true, true], form.state().pressed.length];
      const options = { capabilities: { elicitation: {} }, versionNegotiation: { mode } };
      const client = new Client({ name: "tests", version: "1" }, options);
      client.setRequestHandler("elicitation/create", ({ params }) => {
        asked.push(params.message);
        return answers.shift() ? { action: "accept", content: { allow: true } } : { action: "decline" };
      });
      screen.cleanUp.defer(() => client.close());
      await client.connect(new StdioClientTransport({ command: CCDESK, args: ["mcp"], env: screen.env }));
      assertEquals(client.getNegotiatedProtocolVersion(), revision);
      assert((await client.listTools()).tools.some(({ name }) => name === "click_element"));

      const buy = { ref: "Buy now", window: "title:Form" };
      assert((await client.callTool({ name: "click_element", arguments: buy })).isError);
      assertEquals(form.state().pressed.length, before);
      // The step before a question is not run again with its answer.
      const tick = { tool: "click_element", ref: "I accept the terms", window: "title:Form" };
      const wasTicked = form.state().terms;
      const steps = [tick, ...Array(2).fill({ tool: "click_element", ...buy })];
      assert(!(await client.callTool({ name: "batch", arguments: { steps } })).isError);
      await becomes(() => [form.state().pressed.length, form.state().terms], [before + 2, !wasTicked]);
      assertEquals(asked.length, 3);
      assertMatch(asked[0], /Buy now/);
    });
  }
});
