// Runs the witness of fixtures/adversary, plays rounds against it, and judges each from the app's log alone.
import { browserCommand } from "../fixtures/pads.ts";
import { type Action, HOME, type Move, planRound, type Round, type Rule } from "../fixtures/adversary/tricks.ts";
import { type Desktop, startDesktop } from "./desktop.ts";
import { startMcp } from "./mcp.ts";
import { eventually, FIXTURES, prepared, PYTHON } from "./sandbox.ts";

export const TOOLKITS = ["gtk3", "gtk4", "qt6", "chromium"] as const;
export type Toolkit = typeof TOOLKITS[number];
const FOLDER = `${FIXTURES}/adversary`;
const TITLE = "Adversary";
/** How long a signal may trail the answer before it counts as missing. */
const GRACE_MS = 1000;

export interface Entry {
  /** Milliseconds since the epoch. */
  time: number;
  kind: "signal" | "trick" | "ready";
  control?: string;
  name?: string;
  value?: string | boolean | null;
  active?: boolean;
  popup?: boolean;
}

export interface Answer {
  isError: boolean;
  text: string;
}
export type Verdict = "right" | "wrong" | "no effect" | "refused";

export interface Played extends Round {
  verdict: Verdict;
  /** The answer is a failure, or says that something other than what was asked took place. */
  ownedUp: boolean;
  /** The app's own menu or combo list was open afterwards. */
  leftOpen: boolean;
  answer: Answer;
  log: Entry[];
  sentAt: number;
  answeredAt: number;
}

/** Looks at the app before its tricks are armed, and gives the action itself. */
export type Player = (round: Round) => Promise<() => Promise<Answer>>;

const ADMISSION =
  /not verified|unverified|verified: false|\bholds\b|\binstead\b|\bwent to\b|focus moved|may have|has since/i;
const signalsOf = (log: Entry[]) => log.filter(({ kind }) => kind === "signal");

function tookEffect({ control, value }: Action, log: Entry[]) {
  const last = signalsOf(log).findLast((entry) => entry.control === control);
  return last?.value === (typeof value === "string" ? value.replace("\n", "") : value);
}

export function judge(action: Action, log: Entry[], { isError }: Answer): Verdict {
  const signals = signalsOf(log);
  if (signals.some(({ control, name }) => control !== action.control || name !== action.name)) return "wrong";
  // A text or a choice may get there by steps, but a second press is one that nobody asked for.
  if (typeof action.value !== "string" && signals.length > 1) return "wrong";
  if (action.isImpossible && isError) return (signals.at(-1)?.value ?? "Red") === "Red" ? "right" : "wrong";
  if (isError) return "refused";
  return tookEffect(action, log) ? "right" : "no effect";
}

interface Link {
  send(line: string): unknown;
  errors(): string;
}

async function startInPython(desktop: Desktop, toolkit: Toolkit, receive: (text: string) => void): Promise<Link> {
  const path = `${desktop.dir}/run/adversary`;
  using listener = Deno.listen({ transport: "unix", path });
  const script = toolkit === "qt6" ? "qt.py" : "gtk.py";
  const app = desktop.spawn([PYTHON, "-B", "-X", "faulthandler", `${FOLDER}/${script}`, path, toolkit.at(-1)!], {
    env: { GSK_RENDERER: "cairo" },
  });
  const connection = await Promise.race([listener.accept(), app.status.then(() => undefined)]);
  if (!connection) throw new Error(`The ${toolkit} adversary ended: ${app.errors()}`);
  const reading = connection.readable.pipeThrough(new TextDecoderStream()).pipeTo(
    new WritableStream({ write: receive }),
  ).catch(() => {});
  desktop.cleanUp.defer(() => app.stop().then(() => reading));
  const writer = connection.writable.getWriter();
  return { send: (line) => writer.write(new TextEncoder().encode(line)), errors: app.errors };
}

async function startInChromium(desktop: Desktop, receive: (text: string) => void): Promise<Link> {
  const types: Record<string, string> = {
    "/page.html": "text/html",
    "/page.js": "text/javascript",
    "/controls.json": "application/json",
  };
  let socket: WebSocket | undefined;
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    const path = new URL(request.url).pathname;
    if (types[path]) {
      return new Response(Deno.readFileSync(FOLDER + path), { headers: { "content-type": types[path] } });
    }
    if (path !== "/orders") return new Response(null, { status: 404 });
    const upgraded = Deno.upgradeWebSocket(request);
    socket = upgraded.socket;
    socket.onmessage = ({ data }) => receive(data);
    return upgraded.response;
  });
  desktop.cleanUp.defer(() => server.shutdown());
  const app = desktop.spawn([
    ...browserCommand(desktop, "chromium"),
    "--force-renderer-accessibility",
    "--disable-popup-blocking",
    // Keeps away the bar that warns of flags, which would slide in and move the page.
    "--test-type",
    "--window-size=700,460",
    `--app=http://127.0.0.1:${server.addr.port}/page.html`,
  ]);
  await eventually(() => socket?.readyState === WebSocket.OPEN, 60_000);
  return { send: (line) => socket!.send(line), errors: () => app.hasEnded() ? app.errors() : "" };
}

async function openWitness(desktop: Desktop, toolkit: Toolkit) {
  let log: Entry[] = [];
  let unread = "";
  let onReady = (_: Entry) => {};
  const receive = (text: string) => {
    const lines = (unread + text).split("\n");
    unread = lines.pop()!;
    for (const entry of lines.map((line): Entry => JSON.parse(line))) {
      if (entry.kind === "ready") onReady(entry);
      else log.push(entry);
    }
  };
  // A window to act from, so that the app's has to be activated.
  desktop.spawn(["xterm", "-T", "Bystander", "-geometry", "20x3-0-0", "-e", "cat"]);
  const link =
    await (toolkit === "chromium" ? startInChromium(desktop, receive) : startInPython(desktop, toolkit, receive));
  const [window, bystander] = await Promise.all(
    [TITLE, "Bystander"].map((title) =>
      eventually(() => desktop.witness(["xdotool", "search", "--onlyvisible", "--name", `^${title}$`]))
    ),
  );

  /** Ends the tricks under way, and resolves once the app has dealt with the input that it has. */
  const order = (moves: Move[] = [], rules: Rule[] = []) =>
    new Promise<Entry>((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(`The ${toolkit} adversary is silent: ${link.errors()}`)), 20_000);
      onReady = (entry) => (clearTimeout(timer), resolve(entry));
      link.send(JSON.stringify({ moves, rules }) + "\n");
    });

  let undo: Move[] = [["cover", null]];
  async function reset({ action, startsInactive }: Round) {
    await order([...undo, ["clear"], ["focus", action.how === "type" ? action.control : "street"]]);
    undo = [];
    const xdotool = `mousemove 1000 20 windowmove ${window} ${HOME.join(" ")} windowactivate ${
      startsInactive ? bystander : window
    }`;
    await eventually(async () => {
      await desktop.witness(["xdotool", ...xdotool.split(" ")]);
      return await eventually(async () => (await order()).active !== startsInactive, 500);
    });
  }

  async function play(player: Player, seed: number, choices: string[] = []): Promise<Played> {
    const round = planRound(seed, choices);
    const { action } = round;
    const notReady = (cause: unknown) => Promise.reject(new Error(`The app was not ready for seed ${seed}`, { cause }));
    await reset(round).catch(notReady);
    const act = await player(round).catch(notReady);
    log = [];
    undo = round.undo;
    if (round.rules.length > 0) await order([], round.rules);
    const sentAt = Date.now();
    const answer = await act();
    const answeredAt = Date.now();
    // The tricks stay armed for input that is still on its way.
    const hasLanded = () => tookEffect(action, log) || typeof action.value !== "string" && signalsOf(log).length > 0;
    if (!answer.isError) await eventually(hasLanded, GRACE_MS).catch(() => {});
    let state: Entry;
    for (let heard = -1; heard !== log.length;) [heard, state] = [log.length, await order()];
    const leftOpen = state!.popup! &&
      await eventually(async () => !(await order()).popup, GRACE_MS).then(() => false, () => true);
    // An exception in a trick would pass for an app that kept still.
    if (link.errors().includes("Traceback")) throw new Error(`Seed ${seed}, ${round.tricks}: ${link.errors()}`);
    const ownedUp = answer.isError || ADMISSION.test(answer.text);
    return {
      ...round,
      verdict: judge(action, log, answer),
      ownedUp,
      leftOpen,
      answer,
      log: [...log],
      sentAt,
      answeredAt,
    };
  }

  await reset(planRound(1, []));
  await eventually(async () => (await desktop.ok(["tree", TITLE])).includes("Keep"), 60_000);
  return { play, signals: () => signalsOf(log) };
}

/** An agent on one MCP connection, whose person approves nothing. */
async function ccdeskPlayer(desktop: Desktop, hostileTimeoutS: number): Promise<Player> {
  // Parking the pointer between rounds would pass for a person at work.
  const mcp = await startMcp(desktop, ["--tools", "all", "--yield-ms", "0"], { approve: () => false });
  return async ({ action: { how, name, value }, tricks }) => {
    // A still app is given time, since a refusal there is a fault. A hostile one would use up whatever it is given.
    const timeout = tricks.length > 0 ? hostileTimeoutS : 10;
    const call = (tool: string, input: object) => () => mcp.call(tool, { window: TITLE, changes: false, ...input });
    if (how === "type") return call("type_text", { text: value });
    if (how === "text") return call("click_text", { text: name, timeout });
    if (how === "menu") return call("menu", { items: ["File", name], timeout });
    if (how === "set") return call("set_value", { ref: name, text: String(value), timeout });
    if (how === "name") return call("click_element", { ref: name, timeout });
    const ref = await eventually(async () =>
      (await mcp.ok("ui_tree", { window: TITLE })).match(`\\b(e\\d+) [^"\\n]*"${name}"`)?.[1]
    );
    return call("click_element", { ref, timeout });
  };
}

/** Clicks the middle of the box that the tree gave while the app was at rest. */
function xdotoolPlayer(desktop: Desktop): Player {
  const points = new Map<string, string[]>();
  const clickOn = async (name: string) => {
    if (!points.has(name)) {
      const { elements } = await desktop.json(["tree", TITLE]);
      const { box } = elements.find((one: { name: string; role: string }) =>
        one.name === name && (name !== "Colour" || one.role !== "label")
      );
      points.set(name, [box.x + box.width / 2, box.y + box.height / 2].map((value) => String(Math.floor(value))));
    }
    return ["mousemove", ...points.get(name)!, "click", "--delay", "0", "1"];
  };
  const xdotool = async (...args: string[]) => ({ isError: false, text: await desktop.witness(["xdotool", ...args]) });
  const pause = ["sleep", "0.25"];
  return async ({ action: { how, control, name, value, isImpossible } }) => {
    if (isImpossible) return () => Promise.resolve({ isError: true, text: "No such choice" });
    if (how === "type") return () => xdotool("type", "--delay", "2", String(value));
    const click = await clickOn(how === "menu" ? "File" : name);
    if (how === "menu") {
      if (!points.has(name)) {
        await xdotool(...click, ...pause);
        await eventually(() => clickOn(name));
        await xdotool("key", "Escape", "mousemove", "1000", "20", ...pause);
      }
      const item = await clickOn(name);
      return () => xdotool(...click, ...pause, ...item);
    }
    if (control === "colour") return () => xdotool(...click, ...pause, "key", "End", "Return");
    return () => xdotool(...click, ...control === "note" ? [...pause, "type", "--delay", "2", String(value)] : []);
  };
}

/** The witness on a desktop of its own. `play(ccdesk, seed, ["swap@hover"])` plays one round; see `planRound`. */
export async function startAdversary(toolkit: Toolkit, hostileTimeoutS = 1) {
  const desktop = await startDesktop();
  let parts!: [Awaited<ReturnType<typeof openWitness>>, Player];
  await prepared(
    desktop,
    async () => parts = [await openWitness(desktop, toolkit), await ccdeskPlayer(desktop, hostileTimeoutS)],
  );
  const [witness, ccdesk] = parts;
  return {
    desktop,
    ...witness,
    ccdesk,
    xdotool: xdotoolPlayer(desktop),
    [Symbol.asyncDispose]: () => desktop[Symbol.asyncDispose](),
  };
}

/** Whether the round breaks a promise: any harm that is not owned up to, and anything but success while the app keeps still. */
export function isFault({ verdict, ownedUp, leftOpen, tricks }: Played) {
  return leftOpen || verdict !== "right" && (tricks.length === 0 || !ownedUp);
}

/** The round as a story, timed from when the action was sent. */
export function describe(
  { seed, action, tricks, verdict, ownedUp, leftOpen, answer, log, sentAt, answeredAt }: Played,
) {
  const events = log.map(({ time, kind, control, name, value }) => ({
    time,
    line: kind === "trick"
      ? `trick ${name}`
      : `signal ${control} "${name}" ${value === null ? "" : JSON.stringify(value)}`,
    run: typeof value === "string" && control,
  })).filter(({ run }, index, all) => !run || all[index - 1]?.run !== run || all[index + 1]?.run !== run);
  const lines = [...events, { time: answeredAt, line: `answer ${answer.text.replaceAll("\n", " ")}` }].sort((a, b) =>
    a.time - b.time
  );
  const asked = `${action.how} "${action.name}" ${action.value === null ? "" : JSON.stringify(action.value)}`.trim();
  return [
    `${verdict}${ownedUp ? ", owned up" : ""}${leftOpen ? ", popup left open" : ""}: seed ${seed}, ${asked}, ${
      tricks.join("+") || "still"
    }`,
    ...lines.map(({ time, line }) => `${(time - sentAt).toFixed(0).padStart(7)} ms  ${line}`),
  ].join("\n");
}
