// KWin hands its pixels over through a descriptor, and only to programs that it trusts. Spectacle is one.
import { DeskError } from "../../errors.ts";
import { removeIfThere } from "../../os/files.ts";
import { requireProgram } from "../../os/packages.ts";
import { runProgram } from "../../os/programs.ts";
import { oneLine, shorten } from "../../text.ts";
import type { Capture, Pixels } from "../../types.ts";
import { crop } from "../../vision/pixels.ts";
import { resize } from "../../vision/scale.ts";
import { decodePpm } from "../wlroots/capture.ts";
import type { Session } from "./session.ts";

const LIMIT_MS = 20_000;

async function runSpectacle({ address }: Session, signal: AbortSignal): Promise<Pixels> {
  const spectacle = requireProgram("spectacle", "Taking a picture");
  const folder = Deno.makeTempDirSync({ dir: address.stateDir, prefix: "spectacle-" });
  try {
    // PPM costs no compression. A new instance leaves the person's own Spectacle alone, and so does a config of its own,
    // without their settings that copy each picture to the clipboard or draw the pointer in it.
    const path = `${folder}/screen.ppm`;
    const args = ["--new-instance", "--background", "--nonotify", "--fullscreen", "--output", path];
    const env = { ...address.env, QT_QPA_PLATFORM: "wayland", XDG_CONFIG_HOME: folder };
    const { stderr } = await runProgram(spectacle, args, { signal, env, limitMs: LIMIT_MS });
    const pixels = decodePpm(await Deno.readFile(path).catch(() => new Uint8Array()));
    if (pixels) return pixels;
    const said = shorten(oneLine(stderr.trim().split("\n").at(-1) ?? ""), 300) || "it did not say why";
    throw new DeskError("unavailable", `Spectacle gave no picture: ${said}`, {
      hint: "Run spectacle by hand on this desktop to see more.",
    });
  } finally {
    removeIfThere(folder);
  }
}

/** Without it KWin never answers, and Spectacle waits for ever. */
async function requireOpenGl({ kwin }: Session, signal: AbortSignal): Promise<void> {
  const type = await kwin.property<string>("/Compositor", "org.kde.kwin.Compositing", "compositingType", signal);
  if (type !== "qpainter") return;
  throw new DeskError("unavailable", "KWin takes pictures only while it draws with OpenGL, and here it does not", {
    hint: "Install a graphics driver, or use a private screen. Trees and input work all the same.",
  });
}

export function createCapture(session: Session): Capture {
  return {
    async grab(box, signal) {
      await Promise.all([session.kwin.requireUnlocked(signal), requireOpenGl(session, signal)]);
      const [whole, { size }] = await Promise.all([runSpectacle(session, signal), session.layout(signal)]);
      // It is in real pixels, at the largest scale among the monitors.
      const scale = whole.width / size.width;
      if (Math.abs(whole.height - size.height * scale) > 2 * scale) {
        const sizes = `${whole.width}x${whole.height}, unlike the desktop's ${size.width}x${size.height}`;
        throw new DeskError("unavailable", `Spectacle's picture has the shape ${sizes}`, {
          hint: "Its points would not be the screen's. Try again, or give all monitors the same scale.",
        });
      }
      return crop(scale === 1 ? whole : resize(whole, size), box);
    },
  };
}
