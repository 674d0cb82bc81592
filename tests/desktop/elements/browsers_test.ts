import { assert, assertEquals, assertMatch } from "@std/assert";
import { startScreen } from "../../support/desktop.ts";
import { becomes, FIXTURES } from "../../support/sandbox.ts";
import { longPage } from "../../fixtures/web/long_page.ts";
import { PATIENCE, runFromShell } from "../tasks/task.ts";
import { orderInBrowser, serve } from "../tasks/web_form.ts";

for (const browser of ["chromium", "firefox"] as const) {
  Deno.test(browser, async (t) => {
    await using screen = await startScreen();
    const json = (...args: string[]) => screen.json([PATIENCE, ...args]);
    const reports: string[] = [];
    const site = serve(screen, async (request) => {
      const page = new URL(request.url).pathname.slice(1);
      if (page === "report") return (reports.push(await request.text()), "");
      if (page === "long") return longPage(5000);
      return page.endsWith(".html") ? Deno.readTextFileSync(`${FIXTURES}/web/${page}`) : "";
    });
    const open = async (page: string, title: string) => {
      await json("key", "ctrl+l");
      // Firefox now and then drops the selection that the key has made.
      await json("type", "--replace", "--submit", site + page);
      await json("expect", "--element", `document:${title}`);
    };

    await t.step("submits a form", async () => {
      await runFromShell(screen, orderInBrowser(screen, browser));
      // A page that loads takes the focus from the address bar, and the next address would be typed into it.
      await json("expect", "--element", "heading:Order received");
    });

    await t.step("--page is the document alone, in the same words as the other browser's", async () => {
      await open("order.html", "Order form");
      await json("expect", "--element", "Coupon");
      const { elements, omitted } = await json("tree", "--page");
      // The parts of a date field are each browser's own.
      const lines = elements.filter(({ role, name }) =>
        role !== "document" && !/^(Month|Day|Year|Calendar|Show date)/.test(name)
      )
        .map(({ role, name, value }) => `${role}:${name}${value === null ? "" : `=${value}`}`);
      assertEquals(lines, [
        "heading:Your order",
        "label:Read the terms first.",
        "link:terms",
        "text field:Full name=old text",
        "text field:Code=",
        "password field:PIN",
        "combo box:Country=Choose",
        "group:Size",
        "radio button:Small",
        "radio button:Large",
        "check box:Gift wrap",
        "date field:Delivery",
        "spin button:Copies=1",
        "slider:Volume=10",
        "text field:Coupon=",
      ]);
      assertMatch(omitted.join(), /out of view/);
      const { elements: [notes] } = await json("tree", "--query", "notes");
      assertEquals([notes.role, notes.states, notes.box], ["text field", ["offscreen"], null]);
    });

    await t.step("a value that the page cuts short is exit 17, with what it holds", async () => {
      assertEquals((await screen.fails(17, [PATIENCE, "set-value", "Code", "123456"])).value, "1234");
      assertMatch((await screen.fails(17, [PATIENCE, "set-value", "Country", "Nige"])).hint, /"Niger", "Nigeria"/);
    });

    await t.step("awkward pages", async () => {
      await open("awkward.html", "Awkward");
      await json("set-value", "PIN", "s3cret");
      await json("click-element", "Under the veil");
      await json("click-element", "Thirty levels down");
      await json("click-element", "a link that wraps", "--button", "middle");
      await json("set-value", "Fruit", "Pear");
      await json("click-element", "Last in the box");
      const expected = ["pin s3cret", "veil", "deep", "link", "fruit Pear", "last"];
      await becomes(() => reports.filter((report) => !/^pin (?!s3cret$)/.test(report)).toSorted(), expected.toSorted());
      assertEquals((await json("table")).rows, [["Part", "Price"], ["Bolt M4", "2"], ["", "=3"]]);
      assert((await json("tree", "--page")).elements.some(({ name }) => name === "Pinned from the footer"));
    });

    await t.step("of a long page only what is in view is read, and a far button is still found", async () => {
      await open("long", "Long page");
      await json("expect", "--element", "button:Pick 1");
      const before = (await json("tree", "--page")).elements;
      assert(before.length > 20 && before.length < 200, `${before.length} elements`);
      await json("click-element", "button:Pick 990");
      await becomes(() => reports.at(-1), "990");
      const names = (await json("tree", "--page")).elements.map(({ name }) => name);
      assert(names.includes("Pick 990") && !names.includes("Pick 1"), names.join());
    });
  });
}
