import { assertEquals, assertRejects } from "@std/assert";
import * as fc from "fast-check";
import { DeskError } from "../../../../../backends/errors.ts";
import { area, intersect } from "../../../../../backends/geometry.ts";
import { LAYOUTS, tileBoxes } from "../../../../../commands/shared/windows/tiles.ts";
import { describeWindow, isDialogOf, matchWindows, targetWindow } from "../../../../../commands/shared/windows/find.ts";

function window(id: string, title: string, more = {}) {
  return {
    id,
    title,
    class: "App",
    instance: "app",
    pid: 1,
    active: false,
    kind: "normal",
    owner: null,
    client: id,
    ...more,
  } as never;
}

const OPEN = [
  window("0x10", "Notes", { pid: 7 }),
  window("0x20", "Notes (2)", { active: true }),
  window("0x30", "Zoë's Café", { class: "XTerm", instance: "xterm" }),
  window("0x40", "/home/zoe/", { class: "XTerminal" }),
  window("0x50", "İSTANBUL 2024"),
];

Deno.test("each way to name a window finds it, and a whole name beats a part", async () => {
  const cases = {
    "0x10": ["0x10"],
    "0X00000010": ["0x10"],
    "32": ["0x20"],
    "2024": ["0x50"],
    "ACTIVE": ["0x20"],
    "notes": ["0x10"],
    "note": ["0x10", "0x20"],
    "cafe": ["0x30"],
    "istanbul": ["0x50"],
    "xterm": ["0x30", "0x40"],
    "class:xterm": ["0x30"],
    "Class:term": ["0x30", "0x40"],
    "title:xterm": [],
    "title:": [],
    "pid:7": ["0x10"],
    "/^notes \\(\\d\\)$/": ["0x20"],
    "/home/zoe/": ["0x40"],
    "0x99": [],
  };
  for (const [selector, ids] of Object.entries(cases)) {
    assertEquals((await matchWindows(selector, OPEN)).map(({ id }) => id), ids, selector);
  }
});

Deno.test("an empty name, a bad pid and a bad pattern are usage errors", async () => {
  for (const selector of ["", " ", "pid:abc", "/(/"]) {
    assertEquals((await assertRejects(() => matchWindows(selector, OPEN), DeskError)).code, 1, selector);
  }
});

Deno.test("an empty title or class does not mean the window that has none", async () => {
  const bare = [window("0x1", "", { class: "", instance: "" })];
  for (const selector of ["title:", "class:", "class: ", "\u0301"]) {
    assertEquals(await matchWindows(selector, bare), []);
  }
});

const PIECES = [
  ..."/\\()[]{}*+?.^$|: \n\0aAİıé\u0301😀\ud800",
  "class:",
  "title:",
  "pid:",
  "0x",
  "10",
  "active",
  "Notes",
];
const names = fc.array(fc.constantFrom(...PIECES), { maxLength: 6 }).map((pieces) => pieces.join(""));

Deno.test("any selector gives some of the windows, or a usage error", async () => {
  await fc.assert(
    fc.asyncProperty(fc.oneof(names, names.map((name) => `/${name}/`)), async (selector) => {
      const found = await matchWindows(selector, OPEN).catch((error) => {
        assertEquals(error.name, "usage", error.message);
        return [];
      });
      assertEquals(found, OPEN.filter((each) => found.includes(each)));
    }),
    { seed: 1, numRuns: 1000 },
  );
});

Deno.test("title: with any whole title means the windows that have it, and no other", async () => {
  await fc.assert(
    fc.asyncProperty(names.filter((name) => name.trim() !== ""), fc.array(names), async (title, others) => {
      const open = [...others, title, `${title} (2)`].map((each, index) => window(`0x${index}`, each));
      assertEquals(await matchWindows(`title:${title}`, open), open.filter((each) => each.title === title));
    }),
    { seed: 1, numRuns: 300 },
  );
});

Deno.test("a title cannot forge a line or a terminal sequence", () => {
  assertEquals(
    describeWindow(window("0x1", 'a"\n0x2 \x1b[2J', { class: "b\n" })),
    '0x1 "a\\"\\n0x2 \\u001b[2J" (b\\n)',
  );
});

Deno.test("a pinned agent means its window's active dialog, and never another app's window", async () => {
  const main = window("0x1", "Main");
  const target = async (...others: never[]) => {
    const desk = { pinned: () => main, windows: () => [...others, main] };
    return (await targetWindow(undefined, { desk: () => desk } as never)).id;
  };
  const dialog = { kind: "dialog", active: true };
  assertEquals(await target(window("0x2", "Other", { active: true })), "0x1");
  assertEquals(await target(window("0x2", "Other's", dialog)), "0x1");
  assertEquals(await target(window("0x2", "Loose", { ...dialog, client: "0x1" })), "0x2");
  assertEquals(
    await target(window("0x3", "Sure?", { ...dialog, owner: "0x2" }), window("0x2", "Save", { owner: "0x1" })),
    "0x3",
  );
  const ring = [window("0x2", "A", { owner: "0x3" }), window("0x3", "B", { owner: "0x2" })];
  assertEquals(isDialogOf(ring[0], main, ring), false);
});

Deno.test("tiles fill their space with no overlap", () => {
  const side = fc.integer({ min: 200, max: 5000 });
  const spaces = fc.record({ x: fc.nat(3000), y: fc.nat(3000), width: side, height: side });
  fc.assert(
    fc.property(spaces, fc.integer({ min: 1, max: 20 }), fc.constantFrom(...LAYOUTS), (space, count, layout) => {
      const tiles = tileBoxes(space, count, layout);
      assertEquals([tiles.length, tiles.reduce((sum, tile) => sum + area(tile), 0)], [count, area(space)]);
      assertEquals(tiles.map((tile) => intersect(tile, space)), tiles);
      assertEquals(tiles.filter((tile) => tiles.some((other) => other !== tile && intersect(tile, other))), []);
    }),
    { seed: 2, numRuns: 100 },
  );
});

Deno.test("a dialog whose owner is never shown belongs to its own app's window", () => {
  const [main, other] = [window("0x1", "Main"), window("0x2", "Other")];
  const dialog = window("0x3", "Properties", { kind: "dialog", owner: "0x9", client: "0x1" });
  assertEquals([main, other].map((each) => isDialogOf(dialog, each, [main, other, dialog])), [true, false]);
});
