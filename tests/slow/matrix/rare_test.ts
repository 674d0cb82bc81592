// What the rows of the matrix leave out: rarer controls of a page, and the rest of what a long list needs.
import { assert, assertEquals, assertMatch } from "@std/assert";
import { PATIENCE } from "../../desktop/tasks/task.ts";
import { startScreen } from "../../support/desktop.ts";
import { becomes } from "../../support/sandbox.ts";
import { startPage, startWitness, TITLE } from "../../support/widgets.ts";

for (const browser of ["chromium", "firefox"] as const) {
  Deno.test(`${browser}: rich text, grouped choices, times, suggestions and spanning cells`, async () => {
    await using screen = await startScreen();
    const output = startPage(screen, browser, undefined, "rare.html");
    const run = (...args: string[]) => screen.ok([PATIENCE, ...args, "--window", TITLE]);
    assertEquals((await run("table", "table:Spans", "--csv")).trim().split(/\s+/), [
      "A,B,C",
      "wide,wide,c",
      "tall,d,e",
      "tall,f,g",
    ]);
    await run("expect", "--element", "Letter", "--value", "one two\nthree");

    const values = {
      Letter: "first\nsecond",
      Land: "New Zealand",
      Hour: "14:30",
      Stamp: "2031-03-09T00:05",
      Search: "rain",
    };
    for (const [name, value] of Object.entries(values)) await run("set-value", name, value);
    const signals = () => output().split("\n").slice(0, -1).map((line) => JSON.parse(line));
    // With no "Searched": a suggestion is not pressed where the bare text stays.
    await becomes(() => Object.fromEntries(signals().map(({ widget, value }) => [widget, value])), values);
  });
}

for (const toolkit of ["gtk3", "gtk4", "qt6", "swing"] as const) {
  Deno.test(`${toolkit}: a table has its headers, and a tree's row is collapsed and expanded`, async () => {
    await using screen = await startScreen("--size", "1280x1000");
    await startWitness(screen, toolkit);
    const run = (...args: string[]) => screen.ok([PATIENCE, ...args, "--window", TITLE]);
    await run("expect", "--element", "Nut");
    const last = (await screen.json(["tree", "--query", "table"])).elements.findLast(({ role }) => role === "table");
    assertEquals((await run("table", last.ref, "--csv")).split(/\s+/).slice(0, 2), ["Part,Price", "Bolt,2"]);
    if (toolkit === "swing" || toolkit === "gtk4") return;
    await run("click-element", "Pizza", "--action", "collapse");
    await run("expect", "Olives", "--gone");
    await run("click-element", "Pizza", "--action", "expand");
    await run("expect", "Olives", "--ocr");
  });
}

for (const toolkit of ["gtk4", "qt6"] as const) {
  Deno.test(`${toolkit}: a far row is found, a list that lacks one is put back, and elements tell their details`, async () => {
    await using screen = await startScreen("--size", "1280x1000");
    const signals = await startWitness(screen, toolkit);
    const tree = () => screen.json(["tree", TITLE]);
    const firstRow = async () => (await tree()).elements.find(({ name }) => name.startsWith("Row ")).name;
    await screen.ok([PATIENCE, "expect", "--element", "Row 1", "--window", TITLE]);

    assertMatch((await screen.fails(7, ["--timeout=0", "expect", "--element", "Row 5000"])).message, /more rows/);
    await screen.fails(6, ["--timeout=3s", "click-element", "Row 20000"]);
    assertEquals([await firstRow(), signals()], ["Row 1", []]);
    await screen.ok([PATIENCE, "click-element", "Row 5000"]);
    await becomes(() => signals().at(-1)?.value, "Row 5000");

    const { elements } = await tree();
    const [count, row] = ["Count", "Row 5000"].map((name) => elements.find((each) => each.name === name));
    assertEquals([count.min, count.max], [0, 99]);
    assert(["list", "table"].includes(elements.find(({ ref }) => ref === row.parent).role));

    await screen.ok([PATIENCE, "focus", "Done"]);
    await screen.ok(["key", "space"]);
    await becomes(() => signals().at(-1)?.widget, "Done");
  });
}
