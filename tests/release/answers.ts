import { assertEquals } from "@std/assert";
import type { See } from "./calls.ts";
import { checkAll, frozen } from "./frozen.ts";
import { assertHasShape } from "./shapes.ts";

/** Makes the calls, and compares each one's exit code and JSON fields with the released build's. */
export async function assertAnswersAsReleased(group: string, makeCalls: (see: See) => Promise<void>) {
  const answers = new Map<string, { code: number; answer: unknown }>();
  await makeCalls((label, code, answer) => answers.set(label, { code, answer }));
  const released = frozen("answers").filter((row) => row.group === group);
  assertEquals([...answers.keys()], released.map(({ call }) => call));
  await checkAll(released, ({ call }) => call, ({ call, code, error, fields }) => {
    const { answer, code: codeNow } = answers.get(call)!;
    assertEquals([codeNow, Object(answer).error?.name], [code, error], JSON.stringify(answer));
    assertHasShape(answer, fields, "its answer");
  });
}
