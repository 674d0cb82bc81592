// What an app tells of, unasked, while one of its elements is being pressed. It covers the time between two looks.
import type { Message } from "../dbus/bus.ts";
import { contains, type Point } from "../geometry.ts";
import type { News, NewsFeed } from "../types.ts";
import type { Frame } from "./frames.ts";
import { Objects, type Reference } from "./objects.ts";
import { toScreen } from "./placement.ts";
import { has } from "./roles.ts";

export const OBJECT_EVENTS = ["state-changed", "children-changed", "property-change"];
/** With more, asking where each is takes longer than a new look at the window. */
const MOST_PLACED = 8;

/** `worded` are the objects whose names make up the element's. */
export async function listenForNews(frame: Frame, path: string, worded: string[]): Promise<NewsFeed> {
  const { directory, remote, remote: { app, signal }, coordinates, placement } = frame;
  const heard = { shown: new Set<string>(), names: [] as News["names"], wasDisabled: false, hasFlashed: false };
  const onEvent = ({ path: source = "", member, body = [] }: Message): void => {
    const [detail, isOn, , value] = body;
    const event = `${member}:${detail}`;
    if (event === "StateChanged:showing" && isOn) heard.shown.add(source);
    if (event === "StateChanged:showing" && !isOn && heard.shown.has(source)) heard.hasFlashed = true;
    if (event.startsWith("ChildrenChanged:add") && Array.isArray(value)) {
      heard.shown.add(remote.pathOf(value as Reference) ?? source);
    }
    if (/^StateChanged:(sensitive|enabled)$/.test(event) && !isOn && source === path) heard.wasDisabled = true;
    if (event === "PropertyChange:accessible-name" && worded.includes(source)) {
      heard.names.push(typeof value === "string" ? value : null);
    }
  };
  const mayLieAt = async (point: Point, shown: string): Promise<boolean> => {
    const [extents, states] = await Promise.all([remote.extents(shown, coordinates), remote.states(shown)]);
    if (extents) return contains(toScreen(extents, placement), point);
    // It has gone again, or is still to be laid out.
    if (states && has(states, "visible")) heard.shown.add(shown);
    return true;
  };
  const filter = { sender: app.name, interface: "org.a11y.atspi.Event.Object" };
  if (app.toolkit.tellsOnlyListeners) await directory.askForEvents(OBJECT_EVENTS, signal);
  const subscription = await directory.bus.subscribe(filter, onEvent, signal);
  // Events come by the bus, where an answer on the app's own socket would overtake them.
  const byBus = new Objects({ ...app, link: app.bus }, signal);
  return {
    async latest(point?: Point): Promise<News> {
      await byBus.role(path);
      const { shown, ...told } = heard;
      Object.assign(heard, { shown: new Set(), names: [], wasDisabled: false, hasFlashed: false });
      const mayBeCovered = !point || shown.size > MOST_PLACED
        ? shown.size > 0
        : (await Promise.all([...shown].map((each) => mayLieAt(point, each)))).includes(true);
      return { hasShown: shown.size > 0, mayBeCovered, ...told };
    },
    [Symbol.dispose]: () => subscription[Symbol.dispose](),
  };
}
