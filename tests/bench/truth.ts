// Plays seeded actions against an app that works against them, and counts from the app's log what each really did.
//   TRUTH_COUNT=5000          Actions in all, shared among the toolkits. The second half of each share runs under load.
//   TRUTH_TOOLKIT=gtk3,qt6    Of gtk3, gtk4, qt6 and chromium; all by default.
//   TRUTH_SEED=1              The first round's. With TRUTH_COUNT=1 and the same TRUTH_TRICKS it replays a round.
//   TRUTH_TRICKS=swap@hover   Only these, with commas between (see planRound), or `still`. By default one round in four is still.
//   TRUTH_PLAYER=ccdesk       Or xdotool; both by default.
//   TRUTH_LOAD=0              No load; 1 for load throughout.
//   TRUTH_TIMEOUT=1           The seconds that an action gets in a hostile round.
//   TRUTH_EXPLAIN=1           Print the tricks and signals of each bad action, with their times; `all` for every action.
//   CCDESK_TEST_EXECUTABLE    Another build to measure.
import { describe, isFault, type Played, startAdversary, type Toolkit, TOOLKITS } from "../support/adversary.ts";

const setting = (name: string) => Deno.env.get(`TRUTH_${name}`) || undefined;

function chosen<T extends string>(name: string, known: readonly T[]): readonly T[] {
  const names = setting(name)?.split(",") as T[] ?? known;
  if (names.every((one) => known.includes(one))) return names;
  throw new Error(`TRUTH_${name} takes ${known.join(", ")}`);
}

function wholeNumber(name: string, fallback: number) {
  if (/^\d+$/.test(setting(name) ?? "0")) return Number(setting(name) ?? fallback);
  throw new Error(`TRUTH_${name} takes a whole number`);
}

const toolkits = chosen("TOOLKIT", TOOLKITS);
const players = chosen("PLAYER", ["ccdesk", "xdotool"] as const);
const count = Math.ceil(wholeNumber("COUNT", 5000) / toolkits.length);
const firstSeed = wholeNumber("SEED", 1);
const loadFrom = setting("LOAD") === undefined ? Math.ceil(count / 2) : wholeNumber("LOAD", 0) ? 0 : count;

function tricksFor(seed: number) {
  const tricks = setting("TRICKS");
  if (tricks) return tricks === "still" ? [] : tricks.split(",");
  return Math.floor(seed / 5) % 4 === 0 ? [] : ["@"];
}

const isHarm = ({ verdict }: Played) => verdict === "wrong" || verdict === "no effect";

async function playAll(toolkit: Toolkit, player: typeof players[number]) {
  await using adversary = await startAdversary(toolkit, wholeNumber("TIMEOUT", 1));
  const rounds: Played[] = [];
  for (let index = 0; index < count; index++) {
    for (let core = 0; index === loadFrom && core < navigator.hardwareConcurrency; core++) {
      adversary.desktop.spawn(["sh", "-c", "while :; do :; done"]);
    }
    const seed = firstSeed + index;
    const played = await adversary.play(adversary[player], seed, tricksFor(seed));
    rounds.push(played);
    if (setting("EXPLAIN") === "all" || setting("EXPLAIN") && (isFault(played) || isHarm(played))) {
      console.error(`${toolkit}, ${player}, ${describe(played)}`);
    }
  }
  return rounds;
}

function printTable(heading: string, rows: [string, Played[]][]) {
  const columns =
    "Actions | Tricked | Right | Wrong element (owned up) | Success with no effect (owned up) | Refused | " +
    "Refused while still | Popup left open";
  console.log(`\n| ${heading} | ${columns} |\n${"|---".repeat(9)}|`);
  for (const [name, rounds] of rows) {
    const having = (wanted: string) => rounds.filter(({ verdict }) => verdict === wanted);
    const harm = (verdict: string) =>
      `${having(verdict).length} (${having(verdict).filter(({ ownedUp }) => ownedUp).length})`;
    const cells = [
      rounds.length,
      rounds.filter(({ log }) => log.some(({ kind }) => kind === "trick")).length,
      having("right").length,
      harm("wrong"),
      harm("no effect"),
      having("refused").length,
      having("refused").filter(({ tricks }) => tricks.length === 0).length,
      rounds.filter(({ leftOpen }) => leftOpen).length,
    ];
    console.log(`| ${name} | ${cells.join(" | ")} |`);
  }
}

for (const toolkit of toolkits) {
  const results: [string, Played[]][] = [];
  for (const player of players) results.push([player, await playAll(toolkit, player)]);
  console.log(`\n## Truth: ${toolkit}, seeds ${firstSeed} to ${firstSeed + count - 1}`);
  printTable("Player", results);
  const [[player, rounds]] = results;
  const byTrick = Map.groupBy(rounds, ({ tricks }) => tricks.join("+").replace(/@\w+/g, "") || "still");
  printTable(`Trick, against ${player}`, [...byTrick].sort(([a], [b]) => a.localeCompare(b)));
}
