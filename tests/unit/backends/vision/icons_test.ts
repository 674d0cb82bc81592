import { assertEquals } from "@std/assert";
import { matchIcon } from "../../../../backends/vision/icons/match.ts";
import { opaqueTemplate, templateOf } from "../../../../backends/vision/icons/template.ts";
import { paste } from "../../../../backends/vision/pixels.ts";
import { resize, scaledSize } from "../../../../backends/vision/scale.ts";
import { box, painted } from "./samples.ts";

/** A framed minus, or with `isPlus` a framed plus: they differ in 16 pixels of 400. */
function sign(ink: number, paper: number, isPlus = true) {
  const strokes = [box(5, 9, 10, 2), ...isPlus ? [box(9, 5, 2, 10)] : []];
  return painted(
    20,
    20,
    paper,
    [box(1, 1, 18, 18), ink],
    [box(3, 3, 14, 14), paper],
    ...strokes.map((each) => [each, ink]),
  );
}

function found(template, background: number, ...icons) {
  const screen = painted(50 * icons.length, 60, background);
  icons.forEach((icon, index) => paste(screen, icon, 50 * index + 3, 7));
  return matchIcon(screen, template).map((match) => [(match.box.x - 3) / 50, match.box.width]);
}

const doubled = (icon) => resize(icon, scaledSize(icon, 2));
const PLUS = sign(0x202020, 0xf0f0f0);

Deno.test("an icon is found tinted and doubled, and not in a look-alike, a faint copy or a negative", () => {
  const others = [sign(0x202020, 0xf0f0f0, false), sign(0xc0c0c0, 0xf0f0f0), sign(0xf0f0f0, 0x202020)];
  const matches = found(opaqueTemplate(PLUS), 0xf0f0f0, PLUS, sign(0x284060, 0xb8d0f0), doubled(PLUS), ...others);
  assertEquals(matches, [[0, 20], [1, 20], [2, 40]]);
  assertEquals(found(opaqueTemplate(doubled(PLUS)), 0xf0f0f0, ...others, PLUS), [[3, 20]]);
});

Deno.test("an icon is found at 125% and 150% wherever it begins within a pixel, and its look-alike is not", () => {
  for (const scale of [1.25, 1.5]) {
    for (let start = 0; start < 4; start++) {
      const screen = painted(80, 32, 0xf0f0f0);
      paste(screen, sign(0x202020, 0xf0f0f0, false), 4 + start, 4);
      paste(screen, PLUS, 44 + start, 4 + start);
      const matches = matchIcon(resize(screen, scaledSize(screen, scale)), opaqueTemplate(PLUS));
      assertEquals(matches.map(({ box }) => Math.abs(box.x / scale - 44 - start) < 1), [true], `${scale}, ${start}`);
    }
  }
});

Deno.test("the same shape in another colour is another icon", () => {
  assertEquals(
    found(opaqueTemplate(sign(0xd02020, 0xffffff)), 0xffffff, sign(0x20a020, 0xffffff), sign(0xd02020, 0xffffff)),
    [[1, 20]],
  );
});

Deno.test("a transparent icon is found on light, dark and coloured backgrounds", () => {
  const template = templateOf(sign(0xffe07020, 0x00123456));
  for (const paper of [0xffffff, 0x101010, 0x2050c0]) {
    assertEquals(found(template, paper, sign(0xe07020, paper, false), sign(0xe07020, paper)), [[1, 20]], `${paper}`);
  }
});

Deno.test("an icon is found in each corner, and one larger than the screen nowhere", () => {
  const screen = painted(70, 60, 0xf0f0f0);
  const corners = [box(0, 0, 20, 20), box(50, 0, 20, 20), box(0, 40, 20, 20), box(50, 40, 20, 20)];
  for (const { x, y } of corners) paste(screen, PLUS, x, y);
  assertEquals(matchIcon(screen, opaqueTemplate(PLUS), 1).map((match) => match.box), corners);
  assertEquals(matchIcon(painted(8, 8, 0), opaqueTemplate(PLUS)), []);
});

Deno.test("an icon of level stripes, which has no upright edge, is found", () => {
  const stripes = painted(12, 12, 0xffffff, [box(0, 2, 12, 2), 0], [box(0, 7, 12, 3), 0]);
  assertEquals(found(opaqueTemplate(stripes), 0xffffff, PLUS, stripes), [[1, 12]]);
});

Deno.test("a pale icon is found on a darker background, and its look-alike is not", () => {
  const page = (paper: number, ...lines: number[]) =>
    painted(
      22,
      22,
      paper,
      [box(4, 3, 14, 16), 0xc8c8c8],
      [box(5, 4, 12, 14), 0xf0f0f0],
      ...lines.map((y) => [box(7, y, 8, 1), 0xb0b0b0]),
    );
  const template = opaqueTemplate(page(0xf4f4f4, 6, 9, 12, 15));
  assertEquals(found(template, 0xa8a8a8, page(0xa8a8a8, 6, 9), page(0xa8a8a8, 6, 9, 12, 15)), [[1, 22]]);
});
