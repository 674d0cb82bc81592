import { DeskError } from "../../errors.ts";
import type { Monitor } from "../../types.ts";

/**
 * The control socket of the compositor that has these monitors. The environment may name a dead one, after a restart,
 * or that of the compositor around this one. `monitorsAt` gives undefined where nothing answers.
 */
export async function findControlSocket(
  named: string | undefined,
  others: () => string[],
  monitors: Monitor[],
  monitorsAt: (path: string) => Promise<string[] | undefined>,
): Promise<string | undefined> {
  const isOurs = async (path: string): Promise<boolean> => {
    const names = await monitorsAt(path);
    return !!names && monitors.every(({ name }) => names.includes(name));
  };
  if (named && await isOurs(named)) return named;
  const found: string[] = [];
  for (const path of others()) if (path !== named && await isOurs(path)) found.push(path);
  if (found.length < 2) return found[0];
  throw new DeskError("unavailable", `${found.length} running compositors could be this desktop's`, {
    hint: "Set SWAYSOCK or HYPRLAND_INSTANCE_SIGNATURE as a terminal on it has them.",
  });
}
