// What an app that publishes no tree was made with, by the libraries that it has loaded, and what would give it one.
import { passOver } from "../../errors.ts";
import { findSystemProgram, runProgram } from "../../os/programs.ts";

export interface Maker {
  name: string;
  library: string;
  /** It has no way to publish a tree. */
  never?: true;
  /** It needs this library too, which that advice gives it. */
  bridge?: { library: string; advice: string };
  /** It looks for the accessibility bus only when that is announced while it runs. */
  awaitsAnnouncement?: true;
}

/** The first that matches. Java and Tk may load a toolkit for its theme, and Qt may load GTK. */
const MAKERS: Maker[] = [
  {
    name: "Swing",
    library: "libawt_xawt",
    bridge: {
      library: "libatk-wrapper",
      advice: "Install Java's ATK wrapper (libatk-wrapper-java-jni on Debian). Outside a private screen, also set " +
        "assistive_technologies=org.GNOME.Accessibility.AtkWrapper in ~/.accessibility.properties.",
    },
  },
  { name: "Tk", library: "libtk8", never: true },
  { name: "Qt 6", library: "libQt6Gui", awaitsAnnouncement: true },
  { name: "Qt 5", library: "libQt5Gui", awaitsAnnouncement: true },
  {
    name: "GTK 2",
    library: "libgtk-x11-2",
    bridge: {
      library: "libatk-bridge",
      advice: "Install its gail and atk-bridge modules (libgail-common and libatk-adaptor on Debian). Outside a " +
        "private screen, also set GTK_MODULES=gail:atk-bridge.",
    },
  },
  { name: "GTK 4", library: "libgtk-4" },
  { name: "GTK 3", library: "libgtk-3" },
];

/** Without its `bridge` where that is loaded. /proc is closed to ccdesk's permission set, so `grep` is asked. */
export async function makerOf(pid: number | null, signal: AbortSignal): Promise<Maker | undefined> {
  const grep = findSystemProgram("grep");
  if (pid === null || !grep) return undefined;
  const patterns = MAKERS.flatMap(({ library, bridge }) => [library, bridge?.library ?? library]);
  const args = ["-oF", ...patterns.flatMap((pattern) => ["-e", pattern]), `/proc/${pid}/maps`];
  const loaded = new Set((await runProgram(grep, args, { signal }).catch(passOver(signal)))?.text.split("\n"));
  const maker = MAKERS.find(({ library }) => loaded.has(library));
  return maker?.bridge && loaded.has(maker.bridge.library) ? { ...maker, bridge: undefined } : maker;
}
