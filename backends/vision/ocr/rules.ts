import type { Box } from "../../types.ts";
import { ACROSS, DOWN, type Edges, NEAR_RULE, ON_RULE, straightRun } from "./edges.ts";

/** Longer than any straight stroke of a letter. */
const RULE_WIDTH = 48;
const RULE_HEIGHT = 72;
const MAX_RULE_BREAK = 12;

interface Rule {
  from: number;
  length: number;
  direction: number;
}

/** The short pieces that a level rule goes on in, after grid lines or the tails of letters have broken it. */
function continuations(edges: Edges, from: number, length: number): Rule[] {
  const { corners, stride } = edges;
  const isPlain = (at: number) => corners[at] & ACROSS && !((corners[at] | corners[at - stride]) & DOWN);
  const pieces: Rule[] = [];
  for (const [start, step] of [[from - 1, -1], [from + length, 1]]) {
    for (let at = start, gap = 0, run = 0; gap <= MAX_RULE_BREAK && run < RULE_WIDTH; at += step) {
      if (isPlain(at)) {
        run++;
        continue;
      }
      if (run >= 3) pieces.push({ from: (step > 0 ? at - run : at + 1) - 1, length: run + 1, direction: ACROSS });
      [gap, run] = [run >= 3 ? 1 : gap + run + 1, 0];
    }
  }
  return pieces;
}

/** The other side of a thin level rule, which the letters that touch it keep from being straight. */
function otherSides({ corners, stride }: Edges, { from, length }: Rule): Rule[] {
  if (length < RULE_WIDTH / 3) return [];
  return [from - stride, from + stride].filter((start) => {
    let edged = 0;
    for (let at = start; at < start + length; at++) edged += corners[at] & ACROSS;
    return edged >= 0.85 * length;
  }).map((start) => ({ from: start, length, direction: ACROSS }));
}

/** Takes borders, grid lines and underlines out, so that the text they touch stands alone. Gives the upright ones. */
export function removeRules(edges: Edges): Box[] {
  const { corners, stride, starts } = edges;
  const rules: Rule[] = [];
  for (const from of starts) {
    const edge = corners[from];
    if (edge & ACROSS && (!(corners[from - 1] & ACROSS) || (edge | corners[from - stride]) & DOWN)) {
      const length = straightRun(edges, from, ACROSS);
      if (length >= RULE_WIDTH) {
        const pieces = [{ from, length, direction: ACROSS }, ...continuations(edges, from, length)];
        rules.push(...pieces, ...pieces.flatMap((piece) => otherSides(edges, piece)));
      }
    }
    if (edge & DOWN && (!(corners[from - stride] & DOWN) || (edge | corners[from - 1]) & ACROSS)) {
      const length = straightRun(edges, from, DOWN);
      if (length >= RULE_HEIGHT) rules.push({ from, length, direction: DOWN });
    }
  }
  const walls: Box[] = [];
  for (const { from, length, direction } of rules) {
    if (direction === DOWN) {
      for (let step = 0; step < length; step++) corners[from + step * stride] &= ~DOWN;
      walls.push({ x: from % stride, y: Math.floor(from / stride), width: 0, height: length });
    } else {
      for (let at = from; at < from + length; at++) corners[at] = corners[at] & ~ACROSS | ON_RULE | NEAR_RULE;
      corners[from + length] |= ON_RULE;
      // The outline of a faint rounded corner may stop short of the rule that it continues.
      for (let near = 0; near < 25; near++) {
        const offset = (near % 5 - 2) * stride + Math.floor(near / 5) - 2;
        corners[from + offset] |= NEAR_RULE;
        corners[from + length + offset] |= NEAR_RULE;
      }
    }
  }
  return walls;
}
