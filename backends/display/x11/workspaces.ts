import { type Box, intersect } from "../../geometry.ts";
import { until } from "../../os/wait.ts";
import type { Workspaces, WorkspaceState } from "../../types.ts";
import type { Connection } from "./connection.ts";
import { decodeUtf8 } from "./encodings.ts";
import { windowAtoms } from "./windows/atoms.ts";
import { GRACE_MS, managerCaughtUp, managerMessage } from "./windows/manager.ts";
import { readScene } from "./windows/scene.ts";
import { readProperty, type Survey, takeSurvey } from "./windows/survey.ts";

/** Any client can write the count, and each workspace costs a name. */
const MAX_WORKSPACES = 1024;

export function createWorkspaces(x11: Connection): Workspaces {
  return {
    state: (signal) => readState(x11, signal),
    async perform(request, signal) {
      const atoms = await windowAtoms(x11, signal);
      const message = request.type === "view"
        ? managerMessage(x11, x11.root, atoms._NET_CURRENT_DESKTOP, [request.workspace - 1])
        : managerMessage(x11, x11.root, atoms._NET_NUMBER_OF_DESKTOPS, [request.count]);
      await x11.run([message], signal);
      await managerCaughtUp(x11, signal);
      await until(async () => {
        const state = await readState(x11, signal);
        if (!state) return true;
        return (request.type === "view" ? state.current === request.workspace : state.count === request.count) ||
          undefined;
      }, { limitMs: GRACE_MS, signal });
    },
  };
}

async function readState(x11: Connection, signal: AbortSignal): Promise<WorkspaceState | null> {
  const survey = await takeSurvey(x11, signal);
  const { atoms, manager, screen } = survey;
  const [current, total, names, areas] = await Promise.all(
    [atoms._NET_CURRENT_DESKTOP, atoms._NET_NUMBER_OF_DESKTOPS, atoms._NET_DESKTOP_NAMES, atoms._NET_WORKAREA]
      .map((property) => readProperty(survey, x11.root, property)),
  );
  const [[index], [count]] = [current.numbers, total.numbers];
  if (!manager || index === undefined || !count) return null;
  const given = decodeUtf8(names.bytes).split("\0");
  const [x, y, width, height] = areas.numbers.slice(4 * index);
  return {
    current: index + 1,
    count,
    names: Array.from({ length: Math.min(count, MAX_WORKSPACES) }, (_, at) => given[at] || String(at + 1)),
    workArea: height && intersect({ x, y, width, height }, screen) || await screenLessPanels(survey),
  };
}

/** For the tiling managers, which publish no work area. */
async function screenLessPanels(survey: Survey): Promise<Box> {
  const { screen } = survey;
  let [left, top, right, bottom] = [0, 0, screen.width, screen.height];
  for (const { role, isDrawn, info: { frame } } of await readScene(survey)) {
    if (role !== "shell" || !isDrawn) continue;
    const isBar = frame.width > frame.height && frame.height < screen.height / 4;
    const isSideBar = frame.width <= frame.height && frame.width < screen.width / 4;
    if (isBar && frame.y <= 0) top = Math.max(top, frame.y + frame.height);
    if (isBar && frame.y + frame.height >= screen.height) bottom = Math.min(bottom, frame.y);
    if (isSideBar && frame.x <= 0) left = Math.max(left, frame.x + frame.width);
    if (isSideBar && frame.x + frame.width >= screen.width) right = Math.min(right, frame.x);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}
