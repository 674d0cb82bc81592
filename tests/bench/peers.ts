// Each everyday job beside the fastest peer for it, at 1920x1080 with gtk3-widget-factory and a small GTK 3 form open.
// A run ends when the tool has answered and the app has the input. After a job comes its floor, beside the same peer.
// Usage: peers.ts [WORD]    (only the jobs with that word)
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { openAccessibility } from "../../backends/atspi/accessibility.ts";
import { Frames } from "../../backends/atspi/frames.ts";
import { objectOf } from "../../backends/atspi/inspect.ts";
import { NEVER_ABORTED } from "../../backends/os/wait.ts";
import { denoBundle } from "../../scripts/bundle.ts";
import { readPicture } from "../fixtures/pictures.ts";
import { startScreen } from "../support/desktop.ts";
import { startForm } from "../support/form.ts";
import { startMcp } from "../support/mcp.ts";
import { becomes, eventually } from "../support/sandbox.ts";
import { compare, type Contender, printHeading } from "./measure.ts";
import { openDrivers } from "./peers/floor.ts";
import { converse, installPeers, PEERS } from "./peers/programs.ts";

const TEXT = "The quick brown fox, 42 years old, jumps over (the) LAZY dog! ".repeat(5).slice(0, 300);
const CLICKS = 50;

await installPeers();
await using screen = await startScreen("--size", "1920x1080");
const { window: factory } = await screen.json(["launch", "--timeout", "60", "--", "gtk3-widget-factory"]);
const openForm = () => startForm(screen, { at: "1500,600" });
let form = await openForm();
let { pid, id } = form.state();
const mcp = await startMcp(screen);
const startPeers = () => converse(["node", `${import.meta.dirname}/peers/resident.mjs`, PEERS], screen.appEnv);
await using peers = startPeers();

await using drivers = await openDrivers(screen.appEnv);
await using accessibility = openAccessibility(drivers.address);
const windows = await drivers.windows();
const windowOf = (wanted: string) => windows.find((each) => each.id === wanted)!;
const treeOf = async (id: string) =>
  (await accessibility.of(windowOf(id), () => Promise.resolve(windows)).tree({}, NEVER_ABORTED)).elements;
await denoBundle("--output", `${screen.dir}/floor.js`, `${import.meta.dirname}/peers/floor.ts`);
const deno = [Deno.execPath(), "run", "--no-config", "--no-lock", "--allow-all"];
const [floorProcess, guardedProcess] = ["-", `${screen.dir}/floor.log`].map((log) => (...args: string[]) =>
  screen.witness([...deno, `${screen.dir}/floor.js`, log, ...args])
);
const GUARDED = "the same, with a look at the windows and a log";

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

async function untilAppHas(has: () => boolean) {
  for (const end = performance.now() + 20_000; !has(); await pause(1)) {
    assert(performance.now() < end, `The app never came to ${has}`);
  }
}

async function race(ours: Contender, peer: Contender, options: Parameters<typeof compare>[2], ...floors: Contender[]) {
  if (!ours.name.includes(Deno.args[0] ?? "")) return;
  await compare(ours, peer, options);
  for (const floor of floors) await compare({ ...floor, name: `Floor: ${floor.name}` }, peer, options);
}

printHeading("Beside the fastest peer");

let pictures = 0;
function picturing(name: string, width: number, take: () => Promise<Uint8Array | string>): Contender {
  let taken: Uint8Array | string;
  return {
    name,
    // So that no picture is the last one again.
    before: () => screen.ok(["set-value", "Email", `picture ${pictures++}`, "--window", id]),
    run: async () => taken = await take(),
    verify() {
      assertEquals(readPicture(taken).width, width);
      if (typeof taken === "string") Deno.removeSync(taken);
    },
  };
}
const ownPicture = async () => (await mcp.call("screenshot")).images[0];
const peersPicture = async () => Uint8Array.fromBase64(await peers.ask({ job: "xa11y screenshot" }));
await race(
  picturing("MCP `screenshot`", 1456, ownPicture),
  picturing("xa11y", 1920, peersPicture),
  { mark: 0.33, warmUps: 5 },
);
let shade = 0;
const recolouring = (contender: Contender): Contender => ({
  ...contender,
  before: () => screen.witness(["xsetroot", "-solid", `#${(0x202020 + shade++).toString(16)}`]),
});
await race(
  recolouring(picturing("The same, with every row changed", 1456, ownPicture)),
  recolouring(picturing("xa11y", 1920, peersPicture)),
  { warmUps: 5 },
);
const shot = `${screen.dir}/shot.png`;
await race(
  picturing("CLI `screenshot`", 1920, () => screen.ok(["screenshot", shot]).then(() => shot)),
  picturing("`scrot`", 1920, () => screen.witness(["scrot", shot]).then(() => shot)),
  { mark: 0.8 },
  picturing("a process that only saves it", 1920, () => floorProcess("screenshot", shot).then(() => shot)),
  picturing(GUARDED, 1920, () => guardedProcess("screenshot", shot).then(() => shot)),
);

function listing(name: string, list: () => Promise<string>): Contender {
  let tree = "";
  return { name, run: async () => tree = await list(), verify: () => assert(tree.split("\n").length > 60, tree) };
}
await race(
  listing("MCP `ui_tree`", () => mcp.ok("ui_tree", { window: factory.id })),
  listing("Cua Driver", () => peers.ask({ job: "cua tree", pid: factory.pid, window_id: Number(factory.id) })),
  { mark: 0.05, warmUps: 5 },
  listing("the questions alone", async () => (await treeOf(factory.id)).map(({ role }) => role).join("\n")),
);

function toggling(name: string, toggle: () => Promise<unknown>, says?: string): Contender {
  let [was, answer]: unknown[] = [];
  return {
    name,
    // The last press sets off an animation, and two clicks too close together are a double click.
    before: () => pause(300).then(() => was = form.state().terms),
    async run() {
      answer = await toggle();
      await untilAppHas(() => form.state().terms !== was);
    },
    verify: () => says && assertStringIncludes(String(answer), says),
  };
}
const TERMS = "I accept the terms";
const [x, y] = form.middleOf("terms").map(String);
const clickAndLook = async () => {
  await treeOf(id);
  await drivers.click(Number(x), Number(y));
  await drivers.caughtUp(id);
  return JSON.stringify(await treeOf(id));
};
await race(
  toggling("MCP `click_element`, with its changes", () => mcp.ok("click_element", { ref: TERMS, window: id }), "\n~ "),
  toggling("xa11y's press and dump", () => peers.ask({ job: "xa11y press", pid, selector: "check_box" }), TERMS),
  { mark: 0.2, warmUps: 8 },
  toggling("a tree, a click and a tree", clickAndLook, TERMS),
);
await race(
  toggling("CLI `click`", () => screen.ok(["click", x, y])),
  toggling("`xdotool`", () => screen.witness(["xdotool", "mousemove", x, y, "mousedown", "1", "mouseup", "1"])),
  { mark: 5 },
  toggling("a process that only clicks", () => floorProcess("click", `${x},${y}`)),
  toggling(GUARDED, () => guardedProcess("click", `${x},${y}`)),
  { name: "an empty Deno program", run: () => screen.witness([...deno, screen.write("empty.js", "")]) },
);

function filling(name: string, fill: () => Promise<unknown>, prepare?: () => Promise<unknown>): Contender {
  return {
    name,
    async before() {
      await screen.ok(["set-value", "Name", "", "--window", id]);
      await becomes(() => [form.state().name, form.state().focus], ["", "Name"]);
      await prepare?.();
    },
    run: () => fill().then(() => untilAppHas(() => form.state().name === TEXT)),
  };
}
// After the jobs above, Cua Driver may give no tree of the form any more.
await using writer = startPeers();
let token = "";
using frames = new Frames(drivers.address);
const frame = await frames.find(windowOf(id), NEVER_ABORTED);
assert("remote" in frame);
const field = await objectOf(frame, (await treeOf(id)).find(({ role }) => role === "text field")!.id);
await race(
  filling("MCP `set_value`, 300 characters", () => mcp.ok("set_value", { ref: "Name", text: TEXT, window: id })),
  filling(
    "Cua Driver",
    () => writer.ask({ job: "cua write", pid, window_id: Number(id), element_token: token, value: TEXT }),
    // Now and then its tree comes back empty.
    async () => token = await eventually(() => writer.ask({ job: "cua first field", pid, window_id: Number(id) })),
  ),
  { mark: 0.5, warmUps: 5 },
  filling("one D-Bus call", () => frame.remote.request(field!, "EditableText", "SetTextContents", "s", TEXT)),
  filling("a tree, that call and a tree", async () => {
    await treeOf(id);
    await frame.remote.request(field!, "EditableText", "SetTextContents", "s", TEXT);
    await treeOf(id);
  }),
);

const points = Array.from({ length: CLICKS }, (_, at) => `${1504 + at % 2 * 4} ${Number(y) - 50 + 2 * at}`);
function clicking(name: string, play: () => Promise<unknown>): Contender {
  let before = 0;
  return {
    name,
    before: () => Promise.resolve(before = form.state().clicks.length),
    run: () => play().then(() => untilAppHas(() => form.state().clicks.length === before + CLICKS)),
  };
}
const pairs = points.map((at) => at.replace(" ", ","));
const script = points.map((point) => `xdotool mousemove ${point} mousedown 1 mouseup 1`).join("\n");
await race(
  clicking("50 clicks by `repl`", () => screen.ok(["repl"], { stdin: points.map((at) => `click ${at}`).join("\n") })),
  clicking("50 `xdotool` calls", () => screen.witness(["sh", "-c", script])),
  { mark: 0.75, runs: 7, warmUps: 1 },
  clicking("a process that only clicks", () => floorProcess("click", ...pairs)),
  clicking(GUARDED, () => guardedProcess("click", ...pairs)),
);

// The form keeps every click and key, and grows slower at saving them.
await form.process.stop();
form = await openForm();
({ pid, id } = form.state());
await race(
  filling("MCP `type_text`, 300 characters", () => mcp.ok("type_text", { text: TEXT, window: id })),
  filling("`xdotool type --delay 0`", () => screen.witness(["xdotool", "type", "--delay", "0", TEXT])),
  { mark: 0.8, runs: 7, warmUps: 1 },
  filling("the keys, with a wait before each Space", () => drivers.type(TEXT, (index) => TEXT[index] === " ")),
  filling("the keys alone", () => drivers.type(TEXT)),
);
