import { assertEquals, assertMatch } from "@std/assert";
import { readToolArguments } from "../../../commands/kit/validate.ts";
import { keptArguments } from "../../../commands/record/arguments.ts";
import { registry } from "../../../commands/registry.ts";
import { Sandbox } from "../../support/sandbox.ts";

Deno.test("a stored file with a field of the wrong kind is named, and left as it is", async () => {
  const heading = '{"version": 1, "started": "2030-01-01", "screen": null, "max_bytes": 9, "marker": "/none"}';
  const damaged = [
    ["data/installed.json", '{"version": 1, "servers": [{}], "files": []}', ["uninstall"], /installed.json is damaged/],
    ["data/recordings/a/steps.jsonl", '{"id": "1"}', ["record", "export", "a", "--save"], /steps.jsonl is damaged/],
    [
      "data/recordings/a/recording.json",
      '{"version": 1}',
      ["record", "export", "a", "--save"],
      /recording.json is damaged/,
    ],
    ["config/profiles.json", '{"version": 1, "apps": {"vim": "x"}}', ["profiles", "status"], /vim has the policy x/],
  ];
  for (const [path, text, words, expected] of damaged) {
    await using sandbox = new Sandbox();
    sandbox.write("data/recordings/a/recording.json", heading);
    const file = sandbox.write(path, text);
    const { code, stderr } = await sandbox.run(words);
    assertMatch(stderr, expected);
    assertEquals([code, Deno.readTextFileSync(file)], [1, text]);
  }
});

Deno.test("a recording keeps a region as a step writes it", async () => {
  const command = (await registry.screenshot()).default;
  const args = readToolArguments(command, { region: "0,10,50%,20" }, "cli");
  assertEquals(keptArguments(command, args, { hidden: [], assignments: [] }), { region: "0,10,50%,20" });
});
