import { passOver } from "../../backends/errors.ts";
import { Desktops } from "../../safety/desktop/desktops.ts";
import type { ArgsOf, Context } from "../kit/define.ts";
import { checkPresence, type serverOptions } from "../shared/server_options.ts";

const COLOURS = [0xd81b60, 0x1e63d6, 0x0b8043, 0xe8590c, 0x7b2cbf, 0x00838f, 0xf2b705, 0x8d5524];

/** The same on every run, and different for names that differ by a last digit. */
function colourOf(name: string): number {
  return COLOURS[[...name].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % COLOURS.length];
}

/** A server's connections, with its cursor and its own pointer. A name that is in use ends the server here. */
export async function desktopsFor(args: ArgsOf<typeof serverOptions>, context: Context): Promise<Desktops> {
  const { caller: { name }, options, signal } = context;
  checkPresence(args, name);
  if (name === null) return new Desktops(options.backend);
  const colour = args.cursor ? args.cursor_color ?? colourOf(name) : null;
  const desktops = new Desktops(options.backend, { name, colour, ownPointer: args.own_pointer });
  if (!args.own_pointer || args.headless) return desktops;
  // A desktop that is not there yet is reported by each call, as it is for any server.
  await desktops.connect(options.screen, signal).catch(passOver(signal, "no_screen", "unavailable"));
  return desktops;
}
