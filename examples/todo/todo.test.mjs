import assert from "node:assert/strict";
import test from "node:test";
import { privateScreen } from "ccdesk";

test("a task is added", async (t) => {
  const desk = await privateScreen();
  t.after(() => desk.close());
  await desk.launch({ command: "/usr/bin/python3 app.py" });
  await desk.setValue({ ref: "New task", text: "Buy milk", submit: true });
  await desk.expect({ text: "1 left" });
  const { elements } = await desk.tree({ query: "check box" });
  assert.deepEqual(elements.map(({ name }) => name), ["Buy milk"]);
  await assert.rejects(desk.clickElement({ ref: "Add", timeout: 0 }), { code: 6, name: "not_found" });
});
