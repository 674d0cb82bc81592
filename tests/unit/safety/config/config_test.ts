import { assertEquals, assertMatch, assertRejects } from "@std/assert";
import { describePolicy } from "../../../../safety/config/config.ts";
import { loadConfig } from "../../../../safety/config/load.ts";
import { parseConfig } from "../../../../safety/config/file.ts";
import { Sandbox } from "../../../support/sandbox.ts";
import { useEnvironment } from "../../../support/stand_in.ts";

const CLEAN = `version = 1
[guards]
all_callers = true
[forbidden]
windows = ["bank", 'Şifre\\s+kasası']
apps = ["signal-desktop"]
[allow]
launch = []
`;

Deno.test("config.toml gives the same policy however it was saved", async () => {
  await using sandbox = useEnvironment(new Sandbox());
  const read = async (content: string | Uint8Array) => {
    sandbox.write("config/config.toml", content);
    return describePolicy(await loadConfig());
  };
  const expected = await read(CLEAN);
  assertEquals(expected.slice(1, 3), [
    "agent guards hold for: every caller",
    "forbidden windows: the common password managers, bank, Şifre\\s+kasası",
  ]);
  const utf16 = new Uint8Array(Uint16Array.from(`\ufeff${CLEAN}`, (unit) => unit.charCodeAt(0)).buffer);
  const variants = [
    `\ufeff${CLEAN}`,
    CLEAN.replaceAll("\n", "\r\n"),
    CLEAN.replaceAll("\n", "  # why\n\n"),
    CLEAN.trimEnd(),
    CLEAN.replace("[guards]", "[Guards]").replace("all_callers", "All-Callers").replace("signal-", "Signal-"),
    utf16,
  ];
  for (const variant of variants) assertEquals(await read(variant), expected);
});

Deno.test("a mistake in config.toml is refused with its line", async () => {
  const mistakes = [
    ['[forbidden]\n\nwindow = ["a"]', /:3: there is no key "forbidden.window"/],
    ["# x\r\n[forbiden]\r\n", /:2: there is no key/],
    ['[forbidden]\nwindows = "bank"', /:2: forbidden.windows must be a list/],
    ['[forbidden]\nwindows = [""]', /:2: .* not empty/],
    ['[forbidden]\nwindows = [\n  "ok",\n  "*bank*",\n]', /:4: The pattern "\*bank\*"/],
    ['\nguards.all_callers = "yes"', /:2: guards.all_callers must be true or false/],
    ['[guards]\nconfirm_keys = ["ctrl+nokey"]', /:2: .*nokey/],
    ["[guards]\nyield_ms = 1.5", /:2: .*whole number/],
    ["\n\n[guards\n", /:3: /],
    ["forbidden = 3", /:1: forbidden must be a table/],
    ["version = 2", /:1: version must be 1/],
  ] as const;
  for (const [text, expected] of mistakes) {
    const error = await assertRejects(() => parseConfig(text, "config.toml"));
    assertEquals(error.name, "usage");
    assertMatch(error.message, expected);
  }
});

Deno.test("a config that cannot be read is an error, not an empty policy", async () => {
  await using sandbox = useEnvironment(new Sandbox());
  Deno.mkdirSync(`${sandbox.dir}/config`);
  Deno.symlinkSync("/nowhere", `${sandbox.dir}/config/config.toml`);
  await assertRejects(loadConfig, Error, "Cannot read");
});

Deno.test("a pattern that backtracks elsewhere answers here, and brackets also match as they stand", async () => {
  const { forbidden } = await parseConfig('[forbidden]\nwindows = ["(a+)+$", "Bank (work)"]', "config.toml");
  assertEquals(forbidden.windows[0].matches(`${"a".repeat(5000)}!`), false);
  assertEquals(forbidden.windows[1].matches("my BANK (work) - Firefox"), true);
});
