import { assertEquals } from "@std/assert";
import { ROOT, Sandbox } from "../../../../support/sandbox.ts";

/** In a process of its own, since the counter's folder comes from the environment. */
async function run(sandbox: Sandbox, code: string) {
  const script = `import { referentOf, withRefs } from "${ROOT}/commands/shared/elements/refs.ts";
    const desk = { address: { stateDir: "${sandbox.dir}" } };
    const give = async (...ids) =>
      (await withRefs(desk, { id: "0x1", pid: 1 }, ids.map((id) => ({ id, role: "cell", name: "" })))).map(({ ref }) => ref);
    const idOf = (ref) => { try { return referentOf(desk, ref).id } catch (error) { return error.name } };
    console.log(JSON.stringify(${code}));`;
  return JSON.parse(await sandbox.witness([Deno.execPath(), "eval", "--config", `${ROOT}/deno.json`, script]));
}

Deno.test("no ref is given twice: not after a torn line, a lost counter or the forgetting of old ones", async () => {
  await using sandbox = new Sandbox();
  assertEquals(await run(sandbox, `await give("a", "b", "a")`), ["e1", "e2", "e1"]);
  Deno.writeTextFileSync(`${sandbox.dir}/refs-v1.log`, '\n3 {"window":["0x', { append: true });
  Deno.removeSync(`${sandbox.env.CCDESK_RUNTIME_DIR}/refs-v1.last`);
  assertEquals(await run(sandbox, `[...await give("b", "c"), idOf("e3")]`), ["e2", "e3", "c"]);
  const flood = `await give(...Array.from({ length: 10_000 }, () => crypto.randomUUID()))`;
  const after = await run(sandbox, `(${flood}, ${flood}, ${flood}, [idOf("e1"), ...await give("a")])`);
  assertEquals(after, ["stale", "e30004"]);
});
