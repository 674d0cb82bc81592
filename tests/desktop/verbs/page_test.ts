import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { startScreen } from "../../support/desktop.ts";
import { becomes, eventually, FIXTURES } from "../../support/sandbox.ts";
import { startPage } from "../../support/widgets.ts";

for (const browser of ["chromium", "firefox"] as const) {
  Deno.test(`the verbs on a page in ${browser}`, async (test) => {
    await using screen = await startScreen();
    const output = startPage(screen, browser, `${FIXTURES}/web`, "verbs.html");
    const all = (name: string) =>
      output().split("\n").slice(0, -1).map((line) => JSON.parse(line)).filter(({ signal }) => signal === name);
    const last = (name: string) => () => all(name).at(-1)?.value;
    await eventually(last("ready"), 120_000);
    await screen.ok(["expect", "--element", "Notes", "--timeout", 60]);

    await test.step("--within and --is say which one, and never settle for another", async () => {
      for (const within of ["Bob", "Ada", "Shipping", "Billing"]) {
        await screen.ok(["click-element", "Edit", "--within", within]);
        await becomes(last("click"), within.toLowerCase());
      }
      for (const within of ["Cy", "Archive", "Nobody"]) {
        await screen.fails(6, ["click-element", "Edit", "--within", within, "--timeout", 0]);
      }
      await screen.ok(["click-element", "Gift", "--is", "checked"]);
      await becomes(last("click"), "second");
      await screen.ok(["click-element", "Bin", "--hold", "ctrl"]);
      await becomes(last("click"), "ctrl+bin");
    });

    await test.step("a part of a name presses nothing, and the error leads with its completion", async () => {
      const { message, completion } = await screen.fails(6, ["click-element", "Send", "--timeout", 0]);
      assertMatch(message, /^Did you mean "button:Send all"\?/);
      assertEquals([completion, last("click")()], ["button:Send all", "ctrl+bin"]);
    });

    await test.step("move answers with the tooltip, and drag drops", async () => {
      assertEquals((await screen.json(["move", "--element", "Edit", "--within", "Bob"])).appeared, ["Change Bob"]);
      await screen.ok(["drag", "--from", "Card", "--to", "Bin"]);
      await becomes(last("drop"), "card on bin");
    });

    await test.step("select goes across a link, a paragraph and an emoji", async () => {
      for (const phrase of ["brown fox jumps over the lazy", "and runs. Second", "😀 four"]) {
        await screen.ok(["select", phrase]);
        await becomes(() => last("selected")().replace(/\s+/g, " "), phrase);
      }
      assertEquals((await screen.fails(5, ["select", "fox"])).matches.length, 2);
      assertEquals((await screen.json(["select", "the fox again"])).selected, "the fox again");
      await screen.fails(1, ["select", " "]);
      await screen.fails(6, ["select", "no such words"]);
    });

    await test.step("--submit ends with Enter, and HTML is pasted as HTML", async () => {
      await screen.ok(["set-value", "Search", "😀 the net rose"]);
      await screen.ok(["select", "net", "--element", "Search"]);
      await screen.ok(["type", "loss", "--verify"]);
      await screen.ok(["set-value", "Search", "owls", "--submit"]);
      await becomes(last("submit"), "owls");
      await screen.ok(["clipboard", "set", "--type", "text/html", "<b>Zoë</b>"]);
      await screen.ok(["key", "ctrl+v"]);
      assertStringIncludes(await eventually(last("paste")), "<b>Zoë</b>");
    });

    await test.step("a file input takes one path or several", async () => {
      // Chromium's dialog is walked from the root, and the other tests never let the list of /tmp rest.
      const papers = Deno.makeTempDirSync({ dir: "/var/tmp", prefix: "papers" });
      screen.cleanUp.defer(() => Deno.removeSync(papers, { recursive: true }));
      const [one, two] = [`${papers}/my photo.txt`, `${papers}/scan0.txt`];
      for (const path of [one, two, `${papers}/scan1.txt`]) Deno.writeTextFileSync(path, "paper");
      await screen.fails(6, ["set-value", "Photo", `${one}.missing`]);
      assert((await screen.json(["set-value", "Photo", one, "--timeout", 60])).verified);
      await becomes(last("photo"), "my photo.txt");
      await screen.ok(["set-value", "Papers", `${one}\n${two}`, "--timeout", 60]);
      await becomes(last("papers"), "my photo.txt,scan0.txt");
    });

    await test.step("what is out of view is scrolled to, selected and pressed", async () => {
      await screen.ok(["scroll", "--to", "Far away words"]);
      await becomes(last("scrolled"), true);
      await screen.ok(["scroll", "--to", "Shipping"]);
      await becomes(last("scrolled"), false);
      await screen.ok(["click-element", "Edit", "--within", "Dee"]);
      await becomes(last("click"), "dee");
      await screen.ok(["select", "The quick"]);
      await becomes(last("selected"), "The quick");
    });
  });
}
