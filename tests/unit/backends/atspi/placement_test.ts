import { assertEquals } from "@std/assert";
import { fit, matchToplevels, placePopover, toScreen } from "../../../../backends/atspi/placement.ts";

const box = (x, y, width, height) => ({ x, y, width, height });
const geometry = box(300, 150, 600, 450);
const window = {
  title: "Twin",
  active: false,
  geometry,
  frame: box(299, 130, 602, 475),
  buffer: box(274, 126, 652, 502),
};
const toplevel = (own, more = {}) => ({ title: "Twin", active: false, relative: false, box: own, ...more });

Deno.test("a box becomes screen pixels however the toolkit counts", () => {
  const cases = [
    ["with the frame", toplevel(window.frame), box(330, 180, 60, 30)],
    ["scaled by 1.5", toplevel(box(200, 100, 400, 300)), box(220, 120, 40, 20)],
    ["from its content", toplevel(box(0, 0, 600, 450), { relative: true }), box(30, 30, 60, 30)],
    ["from inside its border", toplevel(box(0, 0, 590, 440), { relative: true }), box(25, 25, 60, 30)],
    ["the same, scaled", toplevel(box(0, 0, 290, 215), { relative: true }), box(10, 10, 30, 15)],
    ["moved back by its border", toplevel(box(-5, -5, 600, 450), { relative: true }), box(20, 20, 60, 30)],
    ["from its shadow, scaled", toplevel(box(0, 0, 326, 251), { relative: true }), box(28, 27, 30, 15)],
  ];
  for (const [how, own, inside] of cases) assertEquals(toScreen(inside, fit(own, window)), box(330, 180, 60, 30), how);
});

Deno.test("a window never gets the tree of its twin", () => {
  const [own, twin] = [toplevel(geometry), toplevel(box(700, 150, 600, 450))];
  assertEquals(matchToplevels([twin, own], window, false), { matches: [own], sure: true });
  assertEquals(matchToplevels([twin], window, false).matches, []);
  assertEquals(matchToplevels([own, toplevel(geometry)], window, false).matches.length, 2);
  assertEquals(matchToplevels([toplevel(geometry, { active: true }), own], window, false), {
    matches: [own],
    sure: false,
  });
  assertEquals(matchToplevels([toplevel(geometry, { title: "Vault" })], window, true).matches, []);
});

Deno.test("a popover is placed by the one popup of its size, or not at all", () => {
  const [popover, placement] = [box(80, 170, 300, 120), { scale: 1, offset: geometry }];
  const placed = placePopover(popover, placement, [box(0, 0, 40, 20), box(500, 400, 300, 126)]);
  assertEquals(toScreen(popover, placed), box(500, 403, 300, 120));
  assertEquals(placePopover(popover, placement, [box(0, 0, 300, 126), box(500, 400, 300, 126)]), undefined);
});
