// Each toolkit reads keys and keymap changes in its own way.
import { assert, assertEquals } from "@std/assert";
import { CAPS_LOCK, setLayout, setLocks, XTEST_KEYBOARD } from "../fixtures/keyboard.ts";
import { openPage, openTextPad, openXterm } from "../fixtures/pads.ts";
import { playPerson } from "../fixtures/person.ts";
import { type Desktop, startDesktop } from "../support/desktop.ts";
import { becomes, eventually, kill } from "../support/sandbox.ts";

const ASCII = String.fromCharCode(...Array.from({ length: 95 }, (_, index) => 0x20 + index));
const HAN = String.fromCodePoint(...Array.from({ length: 90 }, (_, index) => 0x4e00 + 11 * index));
const WORLD = `Spaß ÀÉÑÜ ø ^a ´e Привет Γειά İı €5 ${HAN} 👨‍👩‍👧 🇹🇷 （－）＠ \u00a0\u200b\u{20000} aaa  llll\n`;

async function typesExactly(desktop: Desktop, app: { gains(text: string, limitMs: number): Promise<void> }) {
  const type = async (text: string) => {
    await desktop.ok(["type"], { stdin: text });
    await app.gains(text, 40_000);
  };
  await type(`${ASCII.repeat(11)}\n`);
  await type(WORLD);

  await using person = await playPerson(desktop.env);
  await setLayout(desktop, "de,ru");
  await setLocks(desktop, 1, CAPS_LOCK);
  await person.tap("Shift_L");
  await type(`${ASCII}${WORLD}`);

  await setLayout(desktop, "us");
  await setLocks(desktop, 0, 0);
  await setLayout(desktop, `-device ${XTEST_KEYBOARD} de`);
  await person.tap("Shift_L");
  await type("yz'/");
  await setLayout(desktop, "us");
}

for (const toolkit of ["gtk3", "gtk4", "qt"] as const) {
  Deno.test(`text arrives exactly in ${toolkit}`, async () => {
    await using desktop = await startDesktop();
    await typesExactly(desktop, await openTextPad(desktop, toolkit));
  });
}

Deno.test("text arrives exactly in xterm, which cannot say that it has caught up", async () => {
  await using desktop = await startDesktop();
  const xterm = await openXterm(desktop);
  await typesExactly(desktop, xterm);

  await desktop.fails(9, ["type", "a\ufefb"]);
  await setLayout(desktop, "it");
  await desktop.ok(["type", "OpenBSD\n"]);
  await xterm.gains("OpenBSD\n");

  kill(xterm.pid, "SIGSTOP");
  const typing = desktop.start(["type", HAN]);
  await eventually(async () => /U4E00/.test(await desktop.witness(["xmodmap", "-pke"])));
  // The stall is the input here: it outlasts any fixed wait.
  await new Promise((resolve) => setTimeout(resolve, 700));
  kill(xterm.pid, "SIGCONT");
  assertEquals((await typing.done).code, 0);
  await xterm.gains(HAN);
});

for (const browser of ["chromium", "firefox"] as const) {
  Deno.test(`input arrives exactly in ${browser}`, async (test) => {
    await using desktop = await startDesktop();
    const page = await openPage(desktop, browser);
    await test.step("text", () => typesExactly(desktop, page));

    await test.step("borrowed keys, call after call", async () => {
      page.skip();
      const rounds = browser === "chromium" ? 20 : 3;
      for (let round = 0; round < rounds; round++) await desktop.ok(["type", "é α # 🐸"]);
      await page.gains("é α # 🐸".repeat(rounds));
    });

    await test.step("a shortcut under a Russian group", async () => {
      await setLayout(desktop, "us,ru");
      await setLocks(desktop, 1, 0);
      await desktop.ok(["type", "ab", "--replace"]);
      await desktop.ok(["key", "ctrl+a", "ctrl+c", "End", "ctrl+v"]);
      await becomes(page.text, "abab");
      await setLayout(desktop, "us");
    });

    await test.step("a Tab has been handled by the page before the next key goes out", async () => {
      await desktop.ok(["type", "\tx"]);
      const { tabEnded, nextKey } = await eventually(() => page.state().nextKey && page.state());
      assert(nextKey >= tabEnded, `the key was sent ${tabEnded - nextKey} ms early`);
    });

    await test.step("a triple click", async () => {
      const { x, y } = page.pointOf("target");
      await desktop.ok(["click", x, y, "--count", 3]);
      await becomes(() => page.state().clicks, [1, 2, 3]);
    });

    await test.step("drag-and-drop", async () => {
      const [from, to] = [page.pointOf("source"), page.pointOf("target")];
      await desktop.ok(["drag", from.x, from.y, to.x, to.y]);
      await becomes(() => page.state().dropped, "parcel");
    });

    await test.step("text after ctrl+l goes to the address bar, though the page is slow to pass the key on", async () => {
      await desktop.ok(["key", "ctrl+l"]);
      await desktop.ok(["type", `${page.url}/first`, "--submit"]);
      await eventually(() => page.visited.includes("/first"));
      await desktop.ok(["key", "ctrl+t"]);
      await desktop.ok(["type", `${page.url}/second`, "--submit"]);
      await eventually(() => page.visited.includes("/second"));
    });
  });
}

Deno.test("Enter straight after a name is not lost on a file chooser, whose Save button is enabled late", async () => {
  await using desktop = await startDesktop();
  desktop.spawn(["mousepad", "--disable-server"]);
  await desktop.ok(["expect", "--window", "Mousepad", "--timeout", 60]);
  for (const [name, ending, flags] of [["newline", "\n", []], ["submit", "", ["--submit"]]] as const) {
    await desktop.ok(["key", "ctrl+n", "ctrl+shift+s"]);
    await desktop.ok([
      "expect",
      "--element",
      "button:Save",
      "--state",
      "disabled",
      "--window",
      "Save As",
      "--timeout",
      30,
    ]);
    await desktop.ok(["type", `${desktop.dir}/${name}${ending}`, ...flags]);
    await eventually(() => Deno.statSync(`${desktop.dir}/${name}`));
    await desktop.ok(["expect", "--window", "Save As", "--gone"]);
  }
});
