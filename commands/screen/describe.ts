import type { Size } from "../../backends/geometry.ts";
import { findAccessibilityRegistry } from "../../backends/screens/bus.ts";
import { isRunning, type ScreenOptions, type ScreenState } from "../../backends/screens/state_file.ts";
import type { Context } from "../kit/define.ts";

export interface ScreenSummary {
  name: string;
  display: string;
  size: Size;
  state: "running" | "crashed";
  /** It ends with the process that started it. */
  temporary: boolean;
  wm: string;
  server: string;
  /** The cap in force, or null. */
  memory: string | null;
  home: string;
  logs: string;
  started_at: string;
}

export function summarise(screen: ScreenState): ScreenSummary {
  const { name, display, wm, home, logs, options } = screen;
  return {
    name,
    display,
    size: options.size,
    state: isRunning(screen) ? "running" : "crashed",
    temporary: !screen.lasting,
    wm,
    server: options.server,
    memory: screen.capWords.length > 0 ? options.memory : null,
    home,
    logs,
    started_at: screen.startedAt,
  };
}

export function describe({ name, display, size, server }: ScreenSummary): string {
  return `${name} on ${server === "wayland" ? "Wayland and " : ""}${display}, ${size.width}x${size.height}`;
}

export function describeAll(screens: ScreenSummary[]): string {
  const lines = screens.map((screen) =>
    `${describe(screen)} [${screen.state}${screen.temporary ? ", temporary" : ""}]`
  );
  return lines.join("\n") || "No private screen is running";
}

/** Says where a new screen falls short of what was asked or expected. */
export function noteShortfalls(screen: ScreenState, given: Partial<ScreenOptions>, context: Context): void {
  if (screen.options.server === "wayland") {
    if (!screen.display.startsWith(":")) context.note("Xwayland is not installed, so X11 apps cannot start.");
  } else if (screen.options.wm === "auto" && screen.wm !== "openbox") {
    const instead = screen.wm === "none" ? "no window manager" : `${screen.wm}, with its own key bindings`;
    context.note(`openbox is not installed, so the screen has ${instead}.`);
  }
  if (given.memory && given.memory !== "none" && screen.capWords.length === 0) {
    context.note("Its memory is not capped: that needs systemd-run and a systemd user session.");
  }
  if (!findAccessibilityRegistry()) context.note("at-spi2-core is not installed, so its apps will have no tree.");
}
