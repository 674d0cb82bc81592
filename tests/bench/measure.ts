// Times ccdesk and a peer in turn, so that whatever else the machine is doing slows both alike.

export interface Contender {
  name: string;
  /** The timed part. */
  run(): Promise<unknown>;
  /** Untimed, before each run. */
  before?(): Promise<unknown>;
  /** Untimed, after each run: throws unless it took effect. */
  verify?(): unknown;
}

export interface Timing {
  median: number;
  /** The first and third quartiles. */
  low: number;
  high: number;
}

/** On Wayland, a click that soon follows another first moves the pointer about, for a menu that may just have opened. */
export const apart = () => new Promise((resolve) => setTimeout(resolve, 650));

export function summarise(samples: number[]): Timing {
  const sorted = samples.toSorted((a, b) => a - b);
  const at = (share: number) => sorted[Math.round(share * (sorted.length - 1))];
  return { median: at(0.5), low: at(0.25), high: at(0.75) };
}

function format({ median, low, high }: Timing) {
  const digits = median < 100 ? 1 : 0;
  return `${median.toFixed(digits)} ms (${low.toFixed(digits)} to ${high.toFixed(digits)})`;
}

/** Prints one row: both medians with their spread, and ours as a share of the peer's beside the mark. */
export async function compare(ours: Contender, peer: Contender, { runs = 21, warmUps = 2, mark = NaN } = {}) {
  const samples: number[][] = [[], []];
  for (let round = -warmUps; round < runs; round++) {
    for (const [index, contender] of [ours, peer].entries()) {
      await contender.before?.();
      const start = performance.now();
      await contender.run();
      if (round >= 0) samples[index].push(performance.now() - start);
      await contender.verify?.();
    }
  }
  const [our, their] = samples.map(summarise);
  const share = our.median / their.median;
  const verdict = Number.isNaN(mark) ? "none" : `${mark}: ${share <= mark ? "met" : "MISSED"}`;
  console.log(`| ${ours.name} | ${format(our)} | ${peer.name} | ${format(their)} | ${share.toFixed(2)} | ${verdict} |`);
  return { ours: our, peer: their, share };
}

export function printHeading(title: string) {
  console.log(`\n## ${title}\n\n| ccdesk | Time | Peer | Time | Share | Mark |\n|---|---|---|---|---|---|`);
}
