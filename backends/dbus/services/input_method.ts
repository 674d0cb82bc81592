// Switches an input method off while a text goes out. It would turn the keys into other text, and say nothing.
import { DeskError, messageOf } from "../../errors.ts";
import { ifThere, listFolder } from "../../os/files.ts";
import { findSystemProgram, runProgram } from "../../os/programs.ts";
import { NEVER_ABORTED, sleep } from "../../os/wait.ts";
import { Bus, type CallOptions, sessionBusAddress } from "../bus.ts";

type Environment = Record<string, string>;

/** One that is turning keys into other text now. */
interface Composer {
  name: string;
  switchOff(): Promise<unknown>;
  switchOn(): Promise<unknown>;
}

const ANSWER_MS = 1000;
/** Loading an engine takes its time, and nothing tells when an app has heard of a switch or its keys have gone through. */
const [SWITCH_MS, SETTLE_MS] = [5000, 100];
const FCITX = { destination: "org.fcitx.Fcitx5", path: "/controller", interface: "org.fcitx.Fcitx.Controller1" };
const IBUS = { destination: "org.freedesktop.IBus", path: "/org/freedesktop/IBus", interface: "org.freedesktop.IBus" };
/** In an engine's description. */
const ENGINE_NAME = 2;
const UNABORTED = { signal: NEVER_ABORTED, limitMs: SWITCH_MS };

async function fcitx(env: Environment, held: DisposableStack, options: CallOptions): Promise<Composer | undefined> {
  const address = sessionBusAddress(env);
  if (!address) return undefined;
  const bus = held.use(await Bus.connect(address, options));
  if (!await bus.hasOwner(FCITX.destination, options)) return undefined;
  const current = async (): Promise<string> =>
    (await bus.call<[string]>({ ...FCITX, member: "CurrentInputMethod" }, options))[0];
  const isPlain = (name: string): boolean => name === "" || name.startsWith("keyboard-");
  const name = await current();
  return isPlain(name) ? undefined : {
    name,
    async switchOff() {
      await bus.call({ ...FCITX, member: "Deactivate" }, UNABORTED);
      if (!isPlain(await current())) throw new Error("the first input method of its group is no plain keyboard");
    },
    switchOn: () => bus.call({ ...FCITX, member: "Activate" }, UNABORTED),
  };
}

/** Its daemon leaves a file for each display, named MACHINE-unix-DISPLAY. */
function ibusAddress(env: Environment): string | undefined {
  const folder = `${env.XDG_CONFIG_HOME || `${env.HOME}/.config`}/ibus/bus`;
  const display = env.WAYLAND_DISPLAY || env.DISPLAY?.match(/:(\d+)/)?.[1];
  const file = listFolder(folder).find((name) => name.endsWith(`-unix-${display}`));
  return env.IBUS_ADDRESS ||
    file && ifThere(() => Deno.readTextFileSync(`${folder}/${file}`))?.match(/^IBUS_ADDRESS=(.*)$/m)?.[1];
}

/** IBus's panel gives the keyboard the layout of each engine that is chosen, so it must be the one in use. */
async function plainEngine(bus: Bus, env: Environment, { signal }: CallOptions): Promise<string> {
  const setxkbmap = findSystemProgram("setxkbmap");
  const settings = setxkbmap ? (await runProgram(setxkbmap, ["-query"], { env, signal })).text : "";
  const [layout = "us", variant = ""] = ["layout", "variant"].map((key) =>
    settings.match(new RegExp(`^${key}: *([^,\\n]*)`, "m"))?.[1]
  );
  const engines = await bus.property<string[][]>(IBUS, "Engines", { signal, limitMs: SWITCH_MS });
  const name = engines.map((each) => each[ENGINE_NAME]).find((each) => each.startsWith(`xkb:${layout}:${variant}:`));
  if (!name) throw new Error(`it has no plain engine for the layout ${layout}`);
  return name;
}

async function ibus(env: Environment, held: DisposableStack, options: CallOptions): Promise<Composer | undefined> {
  const address = ibusAddress(env);
  if (!address) return undefined;
  const bus = held.use(await Bus.connect(address, options));
  const name = (await bus.property<string[]>(IBUS, "GlobalEngine", options))[ENGINE_NAME];
  const choose = (engine: string): Promise<unknown> =>
    bus.call({ ...IBUS, member: "SetGlobalEngine", signature: "s", body: [engine] }, UNABORTED);
  return name.startsWith("xkb:") ? undefined : {
    name,
    switchOff: async () => await choose(await plainEngine(bus, env, options)),
    switchOn: () => choose(name),
  };
}

/** Until disposal. One that cannot be asked counts as off, and one that cannot be switched off is an error. */
export async function withoutInputMethod(env: Environment, signal: AbortSignal): Promise<AsyncDisposable> {
  await using pause = new AsyncDisposableStack();
  const held = pause.use(new DisposableStack());
  const options = { signal, limitMs: ANSWER_MS };
  // Fcitx first, since it also answers in IBus's place.
  const found = await Promise.all([fcitx, ibus].map((look) => look(env, held, options).catch(() => undefined)));
  const composer = found.find(Boolean);
  if (!composer) return pause.move();
  pause.defer(() => sleep(SETTLE_MS, NEVER_ABORTED).then(composer.switchOn).then(() => {}, () => {}));
  await composer.switchOff().catch((cause: unknown) => {
    const message = `The input method ${composer.name} would change the text, and stays on: ${messageOf(cause)}`;
    throw new DeskError("unavailable", message, {
      hint: "Switch to a plain keyboard, or use `ccdesk set-value`.",
      cause,
    });
  });
  await sleep(SETTLE_MS, signal);
  return pause.move();
}
