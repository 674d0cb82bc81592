// Window managers and toolkits believe that there is one focus. These put them right where that does harm.
import { NEVER_ABORTED } from "../../../os/wait.ts";
import type { Connection } from "../connection.ts";
import { listDevices } from "../input/devices.ts";
import { EVENT, EVENT_MASK, getInputFocus, NO_FOCUS, setInputFocus } from "../requests.ts";
import { ancestry, takeSurvey } from "../windows/survey.ts";
import { Body, eventCode, GENERIC_EVENT, query, request, unlessGone } from "../wire.ts";

const PURPOSE = "An agent's own focus";
const NONLINEAR_VIRTUAL = 4;
const XI_FOCUS_OUT = 10;
/** The focus has left a window and all that is inside it: to an ancestor, or to another window. */
const LEAVING_DETAILS = [0, 1, 3, 4];
const [GRAB_MODE, UNGRAB_MODE] = [1, 2];

/**
 * Openbox takes the window that last got any focus for the active one, and would aim the person's alt+F4 at the agent's.
 * So it is told again where the person's is. `shared` is a connection with the person's devices.
 */
export async function remindManager(shared: Connection, signal: AbortSignal): Promise<void> {
  const survey = await takeSurvey(shared, signal);
  if (survey.manager?.name !== "Openbox") return;
  const chain = await unlessGone(ancestry(survey, survey.focus)) ?? [];
  const frame = chain.at(-1);
  if (frame === undefined || !chain.some((window) => survey.listed.has(window))) return;
  const event = new Body().u32(frame, EVENT_MASK.focus).u8(EVENT.focusIn, NONLINEAR_VIRTUAL, 0, 0).u32(frame).skip(24);
  await unlessGone(shared.run([request("SendEvent", 25, 0, event)], signal));
}

/**
 * When the person's focus leaves a window, GTK takes it that no keyboard is there any more, and stops saying which field
 * has the focus. So the agent's is given to it anew. This gives the way to watch a window for that.
 */
export async function renewFocusAfterPerson(
  x11: Connection,
  shared: Connection,
  signal: AbortSignal,
): Promise<(window: number) => void> {
  const { opcode } = await x11.requireExtension("XInputExtension", PURPOSE, signal);
  await x11.ask(query("XIQueryVersion", opcode, 47, new Body().u16(2, 0), () => {}), signal);
  const persons = (await listDevices(x11, PURPOSE, signal)).find(({ kind }) => kind === "master keyboard")?.id ?? 0;
  const renew = async (window: number): Promise<void> => {
    if (await x11.ask(getInputFocus(), NEVER_ABORTED) !== window) return;
    await x11.run([NO_FOCUS, window].map((focus) => setInputFocus(focus, NO_FOCUS)), NEVER_ABORTED);
    await remindManager(shared, NEVER_ABORTED);
  };
  x11.listen((event) => {
    if (eventCode(event) !== GENERIC_EVENT || event.u8(1) !== opcode || event.u16(8) !== XI_FOCUS_OUT) return;
    if ([GRAB_MODE, UNGRAB_MODE].includes(event.u8(18)) || !LEAVING_DETAILS.includes(event.u8(19))) return;
    // It fails when the window is closing, which is often why the focus left.
    renew(event.u32(24)).catch(() => {});
  });
  return (window) => {
    x11.send(request("XISelectEvents", opcode, 46, new Body().u32(window, 1).u16(persons, 1).u32(1 << XI_FOCUS_OUT)));
  };
}
