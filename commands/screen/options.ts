import { usageError } from "../../backends/errors.ts";
import type { Size } from "../../backends/geometry.ts";
import type { ScreenOptions } from "../../backends/screens/state_file.ts";
import { quote } from "../../backends/text.ts";
import * as arg from "../kit/args.ts";
import type { ArgsOf, Context } from "../kit/define.ts";

const LONGEST_SIDE = 16_384;

function readSize(given: unknown): Size | undefined {
  const [width, height] = String(given).trim().match(/^(\d+) ?[x×] ?(\d+)$/i)?.slice(1).map(Number) ?? [0, 0];
  return [width, height].every((side) => side >= 1 && side <= LONGEST_SIDE) ? { width, height } : undefined;
}

function readMemory(given: unknown): string | undefined {
  const text = String(given).trim().toUpperCase();
  return text === "NONE" ? "none" : text.match(/^([1-9]\d*(?:\.\d+)?[MGT])(?:I?B)?$/)?.[1];
}

export const screenName: arg.Arg<string | undefined> = arg.optional(
  arg.name("The screen's name; by default that of --screen"),
);

export const startOptions = {
  size: arg.optional(arg.custom(
    { type: "string", description: "Its size in pixels; 1280x800 by default", placeholder: "WxH" },
    `a size such as 1280x800, with sides from 1 to ${LONGEST_SIDE}`,
    readSize,
  )),
  gl: arg.toggle("OpenGL for its apps. It is on; --no-gl halves an idle screen's memory"),
  wm: arg.optional(
    arg.text("Its window manager, or none; by default openbox, else another that is installed", "PROGRAM"),
  ),
  workspaces: arg.optional(arg.integer("How many workspaces; 4 by default", { min: 1, max: 32 })),
  server: arg.optional(
    arg.choice("Its server; xvfb by default. wayland is sway, with Xwayland", ["xvfb", "xvnc", "wayland"]),
  ),
  share_home: arg.toggle("Give its apps your HOME instead of the screen's own"),
  pass_env: arg.optional(arg.list("Let a variable of your session through, such as SSH_AUTH_SOCK", "NAME")),
  memory: arg.optional(arg.custom(
    {
      type: "string",
      description: "Its memory cap where systemd can set one, or none; 4G by default",
      placeholder: "SIZE",
    },
    "a size such as 512M or 4G, or none",
    readMemory,
  )),
};

export function givenOptions(args: ArgsOf<typeof startOptions>): Partial<ScreenOptions> {
  const { size, gl, wm, workspaces, server, memory } = args;
  return { size, gl, wm, workspaces, server, memory, shareHome: args.share_home, passEnv: args.pass_env };
}

export function chosenWindowManager({ wm }: ArgsOf<typeof startOptions>): string[][] {
  return wm === undefined || wm === "auto" || wm === "none" ? [] : [[wm]];
}

export function sharedData({ share_home, pass_env = [] }: ArgsOf<typeof startOptions>): string[] {
  return [...share_home ? ["your home folder"] : [], ...pass_env.map((name) => `your variable ${quote(name)}`)];
}

export function chosenName(name: string | undefined, context: Context): string {
  const chosen = name ?? context.options.screen;
  if (chosen) return chosen;
  const hint = "Give its name, such as work. `ccdesk screen list` shows those that are running.";
  throw usageError("No screen was named", hint);
}

export const portOption = {
  port: arg.optional(
    arg.integer("The port on 127.0.0.1; by default the first free one from 5900", { min: 1024, max: 65_535 }),
  ),
};
