import { DeskError, usageError } from "../backends/errors.ts";
import { formatBox, intersect } from "../backends/geometry.ts";
import { oneLine, quote } from "../backends/text.ts";
import type { Box, Monitor } from "../backends/types.ts";
import * as arg from "./kit/args.ts";
import { type ArgsOf, type Context, defineCommand } from "./kit/define.ts";
import { elementLine } from "./shared/elements/describe.ts";
import type { Mark } from "./shared/pictures/marks.ts";
import { windowArg } from "./shared/options.ts";
import { savePicture } from "./shared/pictures/files.ts";
import { checkRegion, regionOptions, resolveRegion } from "./shared/pictures/regions.ts";
import { captureScene, type Scene } from "./shared/pictures/scenes.ts";
import { pictureOf, type Shot } from "./shared/pictures/shots.ts";
import { findWindow, windowSummary } from "./shared/windows/find.ts";
import { MAX_WORKSPACES } from "./shared/windows/workspaces.ts";

const args = {
  path: arg.optional(arg.path("The PNG file, or - for stdout; by default a new file in the cache folder", "PATH")),
  window: windowArg,
  monitor: arg.optional(arg.text("A monitor's name, or its number from 1", "NAME")),
  workspace: arg.optional(
    arg.integer("A workspace; a hidden one only on a private screen", { min: 1, max: MAX_WORKSPACES }),
  ),
  ...regionOptions,
  scale: arg.withDefault(arg.number("Shrink it, or magnify small text", { min: 0.01, max: 4 }), 1),
  marks: arg.flag("Number what can be acted on, and list the numbers as refs"),
};
type Args = ArgsOf<typeof args>;

function isStdout(path: string | undefined): boolean {
  return path === "-" || path === "/dev/stdout";
}

function findMonitor(monitors: Monitor[], wanted: string): Box {
  const monitor = monitors.find(({ name }) => name.toLowerCase() === wanted.toLowerCase()) ??
    monitors[Number(wanted) - 1];
  if (monitor) return { x: monitor.x, y: monitor.y, width: monitor.width, height: monitor.height };
  const known = monitors.map((each, index) => `${index + 1} ${quote(each.name)} at ${formatBox(each)}`).join(", ");
  throw new DeskError("not_found", `There is no monitor ${quote(wanted, 40)}`, { hint: `Choose from: ${known}.` });
}

async function sceneFor(args: Args, context: Context): Promise<Scene> {
  const desk = await context.desk();
  const window = args.window === undefined ? undefined : await findWindow(args.window, context);
  const region = await resolveRegion(context, args, window);
  const monitor = args.monitor === undefined ? undefined : findMonitor(await desk.monitors(), args.monitor);
  const box = region && monitor ? intersect(region, monitor) : region ?? monitor;
  if (box !== null) return await captureScene(desk, { box, window });
  throw new DeskError("outside", "The region is outside that monitor", {
    hint: "A region counts from the top left of all monitors: see `ccdesk monitors`.",
  });
}

async function shoot(args: Args, context: Context): Promise<{ scene: Scene; shot: Shot; marks?: Mark[] }> {
  const desk = await context.desk();
  const scene = await sceneFor(args, context);
  if (args.marks) {
    return { scene, ...await (await import("./shared/pictures/marks.ts")).markedPicture(context, scene, args.scale) };
  }
  const shot = await pictureOf(context, desk, scene, { scale: args.scale });
  if (context.caller.kind === "agent" && !args.region && args.workspace === undefined) {
    await (await import("./shared/changes/cost_notes.ts")).noteOversizedPicture(context, desk, scene, shot.tokens);
  }
  return { scene, shot };
}

/** The path where it was saved, if it was. */
async function deliver(shot: Shot, path: string | undefined, context: Context): Promise<string | null> {
  if (context.caller.via === "mcp") context.attach(shot);
  else if (isStdout(path)) await context.write(shot.png);
  else return savePicture(shot, path);
  return null;
}

export default defineCommand({
  name: "screenshot",
  summary: "Take a picture of the screen, a window or a region",
  details: "A window's picture includes its open menus. Where another window covers it, the picture is grey and that " +
    "window is named; a hidden window is refused. Pass the picture's id as --shot to give a point in its pixels.",
  args,
  positional: ["path"],
  examples: [
    ["out.png"],
    ["--window", "Signup", "form.png"],
    ["--region", "100,200,300,80", "--scale", "3", "detail.png"],
    ["--marks", "--window", "active"],
    ["--monitor", "2", "-"],
  ],
  touches: { looks: true, desktop: ({ workspace }) => workspace !== undefined },
  tool: {
    name: "screenshot",
    standard: true,
    description: "Picture of the screen, a window or a region. ui_tree and read_text cost less.",
    listed: {
      window: "",
      region: "x,y,w,h",
      shot: "picture that region is in",
      scale: "to 4",
      marks: "number targets as refs",
    },
    cliOnly: ["path"],
  },
  check(args) {
    checkRegion(args);
    if (args.path !== undefined && /\.(jpe?g|webp|gif|bmp|tiff?|avif|pdf|svg)$/i.test(args.path)) {
      throw usageError(`Cannot write ${oneLine(args.path)}: pictures are PNG`, "End it with .png.");
    }
  },
  async run(args, context) {
    if (isStdout(args.path) && (context.options.json || args.marks || Deno.stdout.isTerminal())) {
      const hint = "Give a path instead of -.";
      throw usageError("A picture on stdout needs a pipe or a file, and leaves no room for --json or --marks", hint);
    }
    const look = (): ReturnType<typeof shoot> => shoot(args, context);
    const { scene, shot, marks } = args.workspace === undefined
      ? await look()
      : await (await import("./shared/windows/other_workspace.ts")).onWorkspace(context, args.workspace, look);
    return {
      path: await deliver(shot, args.path, context),
      width: shot.width,
      height: shot.height,
      origin: { x: shot.box.x, y: shot.box.y },
      scale: shot.scale,
      shot: shot.id,
      approx_tokens: shot.tokens,
      caption: shot.caption,
      ...scene.subject && { window: windowSummary(scene.subject), covered_by: scene.coveredBy.map(windowSummary) },
      ...marks && { marks },
    };
  },
  text({ path, caption, marks }, args) {
    if (isStdout(args.path)) return "";
    const heading = marks?.length ? "Number N is the ref eN; boxes are in screen pixels:" : "Nothing to mark";
    const legend = marks ? [heading, ...marks.map(elementLine)] : [];
    // Over MCP the caption goes with the picture.
    return [...path === null ? [] : [`Saved ${oneLine(path)}`, caption], ...legend].join("\n");
  },
});
