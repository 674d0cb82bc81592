// An icon in the tray, with a menu: org.kde.StatusNotifierItem and com.canonical.dbusmenu.
import { type Bus, BUS_DAEMON, DBusError, type Method, PROPERTIES, type Variants } from "../bus.ts";
import { until } from "../../os/wait.ts";

export interface IconPicture {
  side: number;
  /** Four bytes a pixel: alpha, red, green, blue. */
  argb: Uint8Array;
}

export interface Look {
  text: string;
  pictures: IconPicture[];
  needsAttention: boolean;
  /** An item with nothing to run is greyed out. Items keep their places, since a place is an item's id. */
  menu: { label: string; run?(): void }[];
}

const ITEM = { path: "/StatusNotifierItem", interface: "org.kde.StatusNotifierItem" } as const;
const MENU = { path: "/MenuBar", interface: "com.canonical.dbusmenu" } as const;
const WATCHER = {
  destination: "org.kde.StatusNotifierWatcher",
  path: "/StatusNotifierWatcher",
  interface: "org.kde.StatusNotifierWatcher",
} as const;
const ROOT_ID = 0;
const STARTING_MS = 10_000;

const MENU_PROPERTIES: Variants = {
  Version: ["u", 3],
  Status: ["s", "normal"],
  TextDirection: ["s", "ltr"],
  IconThemePath: ["as", []],
};

function propertyMethods(all: () => Variants): Record<string, Method> {
  const get = ([, name]: unknown[]): unknown[] => {
    if (Object.hasOwn(all(), String(name))) return [all()[String(name)]];
    throw new DBusError("org.freedesktop.DBus.Error.UnknownProperty", `No property ${name}`);
  };
  return { Get: { returns: "v", run: get }, GetAll: { returns: "a{sv}", run: () => [all()] } };
}

/** It lasts as long as its bus connection. */
export class StatusIcon {
  #look: Look = { text: "", pictures: [], needsAttention: false, menu: [] };
  #revision = 1;

  constructor(private readonly bus: Bus, private readonly id: string, onActivate: () => void) {
    const ignored = { run() {} };
    bus.serve(ITEM.path, PROPERTIES, propertyMethods(() => this.#properties()));
    bus.serve(ITEM.path, ITEM.interface, {
      Activate: { run: onActivate },
      SecondaryActivate: ignored,
      ContextMenu: ignored,
      Scroll: ignored,
      ProvideXdgActivationToken: ignored,
    });
    bus.serve(MENU.path, PROPERTIES, propertyMethods(() => MENU_PROPERTIES));
    bus.serve(MENU.path, MENU.interface, this.#menuMethods());
  }

  show(look: Look): void {
    const before = this.#look;
    this.#look = look;
    if (look.text !== before.text || look.pictures !== before.pictures) {
      for (const member of ["NewIcon", "NewAttentionIcon", "NewTitle", "NewToolTip"]) {
        this.bus.emit({ ...ITEM, member });
      }
    }
    if (look.needsAttention !== before.needsAttention) {
      this.bus.emit({ ...ITEM, member: "NewStatus", signature: "s", body: [this.#properties().Status[1]] });
    }
    const outline = ({ menu }: Look): string => JSON.stringify(menu.map(({ label, run }) => [label, !run]));
    if (outline(look) === outline(before)) return;
    // Some hosts take an item's label only from the first of these, and others only from the second.
    const items = this.#itemIds().map((id) => [id, this.#item(id)]);
    this.bus.emit({ ...MENU, member: "ItemsPropertiesUpdated", signature: "a(ia{sv})a(ias)", body: [items, []] });
    this.bus.emit({ ...MENU, member: "LayoutUpdated", signature: "ui", body: [++this.#revision, ROOT_ID] });
  }

  /** False while there is no tray. The icon joins each one that starts later, as happens at login and after a crash. */
  async register(signal: AbortSignal): Promise<boolean> {
    // By path and not by a name of its own, since some hosts match its signals only by the connection that registered.
    const call = { ...WATCHER, member: "RegisterStatusNotifierItem", signature: "s", body: [ITEM.path] };
    const join = (): Promise<boolean> => this.bus.call(call, { signal }).then(() => true, () => false);
    await this.bus.subscribe({ interface: BUS_DAEMON.interface, member: "NameOwnerChanged" }, ({ body = [] }) => {
      if (body[0] !== WATCHER.destination || body[2] === "") return;
      // A watcher can have its name before it answers.
      until(async () => await join() || undefined, { limitMs: STARTING_MS, signal, everyMs: 500 }).catch(() => {});
    }, signal);
    return await join();
  }

  #properties(): Variants {
    const { text, pictures, needsAttention } = this.#look;
    const pixmaps = pictures.map(({ side, argb }) => [side, side, argb]);
    return {
      Category: ["s", "ApplicationStatus"],
      Id: ["s", this.id],
      Title: ["s", `${this.id}: ${text}`],
      Status: ["s", needsAttention ? "NeedsAttention" : "Active"],
      WindowId: ["i", 0],
      IconName: ["s", ""],
      IconThemePath: ["s", ""],
      IconPixmap: ["a(iiay)", pixmaps],
      OverlayIconName: ["s", ""],
      OverlayIconPixmap: ["a(iiay)", []],
      AttentionIconName: ["s", ""],
      AttentionIconPixmap: ["a(iiay)", pixmaps],
      AttentionMovieName: ["s", ""],
      ToolTip: ["(sa(iiay)ss)", ["", [], this.id, text]],
      ItemIsMenu: ["b", false],
      Menu: ["o", MENU.path],
    };
  }

  #itemIds(): number[] {
    return this.#look.menu.map((_, index) => index + 1);
  }

  #item(id: number): Variants {
    const item = this.#look.menu[id - 1];
    if (!item) return { "children-display": ["s", "submenu"] };
    return { label: ["s", item.label.replaceAll("_", "__")], enabled: ["b", item.run !== undefined] };
  }

  #menuMethods(): Record<string, Method> {
    const layout = (id: number): unknown[] => {
      const children = id === ROOT_ID ? this.#itemIds().map((each) => ["(ia{sv}av)", layout(each)]) : [];
      return [id, this.#item(id), children];
    };
    const happen = ([id, event]: unknown[]): void => {
      if (event === "clicked") this.#look.menu[Number(id) - 1]?.run?.();
    };
    return {
      GetLayout: { returns: "u(ia{sv}av)", run: ([id]) => [this.#revision, layout(Number(id))] },
      GetGroupProperties: {
        returns: "a(ia{sv})",
        run: ([given]) => {
          const ids = given as number[];
          return [
            (ids.length > 0 ? ids : [ROOT_ID, ...this.#itemIds()]).map((id) => [id, this.#item(id)]),
          ];
        },
      },
      GetProperty: { returns: "v", run: ([id, name]) => [this.#item(Number(id))[String(name)] ?? ["s", ""]] },
      Event: { run: happen },
      EventGroup: { returns: "ai", run: ([events]) => ((events as unknown[][]).forEach(happen), [[]]) },
      AboutToShow: { returns: "b", run: () => [false] },
      AboutToShowGroup: { returns: "aiai", run: () => [[], []] },
    };
  }
}
