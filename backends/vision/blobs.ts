import { type Box, type Size, union } from "../geometry.ts";

export interface Blob {
  box: Box;
  /** How many of the box's pixels are its own. */
  count: number;
}

interface Growing extends Blob {
  /** Set once it has turned out to be a part of another. */
  joined?: Growing;
}

interface Run {
  start: number;
  end: number;
  blob: Growing;
}

function wholeOf(run: Run): Growing {
  while (run.blob.joined) run.blob = run.blob.joined;
  return run.blob;
}

function join(a: Growing, b: Growing): void {
  if (a === b) return;
  const [larger, smaller] = a.count < b.count ? [b, a] : [a, b];
  larger.box = union(a.box, b.box);
  larger.count += smaller.count;
  smaller.joined = larger;
}

/** The groups of touching ones in a mask of ones and zeros, corners included, that `keep` accepts. */
export function blobsOf(mask: Uint8Array, { width, height }: Size, keep: (blob: Blob) => boolean): Blob[] {
  const kept: Blob[] = [];
  let above: Run[] = [];
  // One row past the end, which is empty, finishes those that touch the bottom.
  for (let y = 0; y <= height; y++) {
    const row = mask.subarray(y * width, (y + 1) * width);
    const runs: Run[] = [];
    for (let start = row.indexOf(1), first = 0; start >= 0;) {
      const gap = row.indexOf(0, start), end = gap < 0 ? width : gap;
      const run = { start, end, blob: { box: { x: start, y, width: end - start, height: 1 }, count: end - start } };
      while (first < above.length && above[first].end < start) first++;
      for (let at = first; at < above.length && above[at].start <= end; at++) join(wholeOf(above[at]), wholeOf(run));
      runs.push(run);
      start = row.indexOf(1, end);
    }
    for (const blob of new Set(above.map(wholeOf))) {
      if (blob.box.y + blob.box.height <= y && keep(blob)) kept.push({ box: blob.box, count: blob.count });
    }
    above = runs;
  }
  return kept;
}
