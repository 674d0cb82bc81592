// Hyprland takes Lua when its config is Lua, as it may be from 0.55, and a dispatcher's name and words otherwise.
import type { WindowInfo } from "../../types.ts";
import type { Step } from "../wlroots/tiler.ts";
import { HIDING_PLACE } from "./scene.ts";

export interface Dispatch {
  lua: string;
  words: string[];
}

/** Any text as a Lua string. */
function luaString(text: string): string {
  const escape = (byte: number): string => `\\${String(byte).padStart(3, "0")}`;
  return `"${text.replace(/[^\w :-]/gu, (mark) => Array.from(new TextEncoder().encode(mark), escape).join(""))}"`;
}

export function viewing(workspace: string): Dispatch {
  return { lua: `hl.dsp.focus({ workspace = ${luaString(workspace)} })`, words: [`workspace ${workspace}`] };
}

/** A box is in Hyprland's own coordinates, and `workspaceOf` gives its name for a workspace's number. */
export function dispatchesFor(window: WindowInfo, step: Step, workspaceOf: (number: number) => string): Dispatch[] {
  const target = `address:${window.id}`;
  const own = (name: string, fields: string, ...words: string[]): Dispatch => {
    return { lua: `hl.dsp.${name}({ ${fields}window = ${luaString(target)} })`, words };
  };
  const sending = (to: string): Dispatch =>
    own("window.move", `workspace = ${luaString(to)}, follow = false, `, `movetoworkspacesilent ${to},${target}`);
  switch (step.type) {
    case "focus":
      return [own("focus", "", `focuswindow ${target}`)].concat(
        window.states.includes("floating")
          ? own("window.alter_zorder", 'mode = "top", ', `alterzorder top,${target}`)
          : [],
      );
    case "close":
      return [own("window.close", "", `closewindow ${target}`)];
    case "hide":
      return [sending(HIDING_PLACE)];
    case "send":
      return [sending(workspaceOf(step.workspace))];
    case "float": {
      const [action, name] = step.on ? ["enable", "setfloating"] : ["disable", "settiled"];
      return [own("window.float", `action = "${action}", `, `${name} ${target}`)];
    }
    case "fullscreen": {
      const isMaximized = !step.on && window.states.includes("maximized");
      const fields = `mode = "${isMaximized ? "maximized" : "fullscreen"}", action = "${step.on ? "set" : "unset"}", `;
      // The older dispatcher acts on the active window, and toggles.
      return [own("window.fullscreen", fields, `focuswindow ${target}`, `fullscreen ${Number(isMaximized)}`)];
    }
    case "place": {
      const { x, y, width, height } = step.box;
      return [
        own("window.resize", `x = ${width}, y = ${height}, `, `resizewindowpixel exact ${width} ${height},${target}`),
        own("window.move", `x = ${x}, y = ${y}, `, `movewindowpixel exact ${x} ${y},${target}`),
      ];
    }
  }
}
