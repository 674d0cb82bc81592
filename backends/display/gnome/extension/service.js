// ccdesk's D-Bus service inside GNOME Shell. Any program of the user's can call it.
/* global Gio, GLib, Keyboard, Main, Meta, Shell, BUS_NAME, OBJECT_PATH, PROTOCOL */
import { arrange, viewWorkspace, workspaces } from "./arrange.js";
import { isX11, pause, scene, shell, SHELL_PID, shellHasKeys, whenStill } from "./scene.js";

const TRANSFER_LIMIT_MS = 3000;
const FRAME_WAIT_MS = 1000;
const IBUS_RELEASE = 1 << 30;
const THREADS = "/proc/self/task";
const WINDOW_SIGNALS = ["position-changed", "size-changed", "notify::title", "notify::minimized", "shown", "unmanaged"];
const DISPLAY_SIGNALS = ["notify::focus-window", "restacked"];

function selectionType(name) {
  return name === "primary" ? Meta.SelectionType.SELECTION_PRIMARY : Meta.SelectionType.SELECTION_CLIPBOARD;
}

/** What `write` puts in a stream. It hands its callback on to an asynchronous call, and `finish` ends that. */
async function bytesOf(write, finish) {
  const stream = Gio.MemoryOutputStream.new_resizable();
  finish(await new Promise((resolve) => write(stream, (_source, result) => resolve(result))));
  stream.close(null);
  return stream.steal_as_bytes();
}

/** Whether the app with the keys has said that a text field of its own has the focus. */
function takesText() {
  const focus = shell.display.focus_window;
  return !!Main.inputMethod.currentFocus && (shellHasKeys() || !!focus && !isX11(focus));
}

/** Such as "7 (gmain) S 1 …". Empty for a thread that has ended. */
function statusOf(thread) {
  try {
    return new TextDecoder().decode(GLib.file_get_contents(`${THREADS}/${thread}/stat`)[1]);
  } catch {
    return "";
  }
}

/** Mutter's input thread is among them: an older GLib leaves it with the program's name, which idle helpers have too. */
function findInputThreads() {
  const folder = Gio.File.new_for_path(THREADS).enumerate_children("standard::name", 0, null);
  const threads = [];
  for (let entry; (entry = folder.next_file(null));) threads.push(Number(entry.get_name()));
  return threads.filter((thread) => thread !== SHELL_PID && /\((Mutter Input|gnome-shell\))/.test(statusOf(thread)));
}

let inputThreads;

/** Mutter answers for input once it has woken its input thread, which sleeps again when it has passed all on. */
async function drainInput() {
  inputThreads ??= findInputThreads();
  const isAwake = (thread) => /\) [^S] /.test(statusOf(thread));
  const deadline = Date.now() + TRANSFER_LIMIT_MS;
  while (inputThreads.some(isAwake) && Date.now() < deadline) await pause(1);
  await pause(0);
}

/** Keys for a text field go round by IBus, which answers in order. So when it has answered this, they are back. */
async function drainKeys() {
  await drainInput();
  const { _context: ibus, currentFocus } = Main.inputMethod;
  if (!ibus || !currentFocus) return;
  await new Promise((resolve) => ibus.process_key_event_async(0, 0, IBUS_RELEASE, TRANSFER_LIMIT_MS, null, resolve));
  await pause(0);
}

const frames = { count: 0, wakers: [] };

function countFrame() {
  frames.count++;
  for (const wake of frames.wakers.splice(0)) wake();
}

/** How many frames have been painted, once that differs from `known` or a while has passed. */
async function nextFrame(known) {
  if (known === frames.count) {
    await Promise.race([new Promise((wake) => frames.wakers.push(wake)), pause(FRAME_WAIT_MS)]);
  }
  return frames.count;
}

/** Each takes the call's JSON and its bytes, and gives JSON or bytes. */
const METHODS = {
  Protocol: () => PROTOCOL,
  Scene: scene,
  Still: whenStill,
  Arrange: ({ id, request }) => arrange(id, request),
  Workspaces: workspaces,
  ViewWorkspace: viewWorkspace,
  async Seat() {
    await drainInput();
    const [x, y, modifiers] = shell.get_pointer();
    const source = Keyboard.getInputSourceManager().currentSource;
    return { pointer: { x, y }, modifiers, source: source && [source.type, source.id] };
  },
  DrainKeys: drainKeys,
  CommitText(text) {
    if (!takesText()) return false;
    Main.inputMethod.commit(text);
    return true;
  },
  async Picture({ x, y, width, height }) {
    await whenStill();
    const camera = new Shell.Screenshot();
    return bytesOf(
      (stream, done) => camera.screenshot_area(x, y, width, height, stream, done),
      (result) => camera.screenshot_area_finish(result),
    );
  },
  NextFrame: nextFrame,
  SelectionTypes: (name) => shell.display.get_selection().get_mimetypes(selectionType(name)),
  ReadSelection({ name, type }) {
    const [selection, cancel] = [shell.display.get_selection(), new Gio.Cancellable()];
    let timer = GLib.timeout_add(GLib.PRIORITY_DEFAULT, TRANSFER_LIMIT_MS, () => (timer = 0, cancel.cancel(), false));
    return bytesOf(
      (stream, done) => selection.transfer_async(selectionType(name), type, -1, stream, cancel, done),
      (result) => selection.transfer_finish(result),
    ).finally(() => timer && GLib.source_remove(timer));
  },
  WriteSelection({ name, type }, bytes) {
    const selection = shell.display.get_selection();
    const source = Meta.SelectionSourceMemory.new(type ?? "", bytes);
    selection.set_owner(selectionType(name), source);
    if (type === null) selection.unset_owner(selectionType(name), source);
  },
};

function interfaceXml() {
  const args = ["in", "out"].map((way) => `<arg type="s" direction="${way}"/><arg type="ay" direction="${way}"/>`);
  const methods = Object.keys(METHODS).map((name) => `<method name="${name}">${args.join("")}</method>`);
  return `<node><interface name="${BUS_NAME}">${methods.join("")}<signal name="Changed"/></interface></node>`;
}

async function answer(run, invocation) {
  try {
    const call = invocation.get_parameters();
    const [json] = call.get_child_value(0).get_string();
    const result = await run(JSON.parse(json), call.get_child_value(1).get_data_as_bytes());
    const isBytes = result instanceof GLib.Bytes;
    invocation.return_value(GLib.Variant.new_tuple([
      GLib.Variant.new_string(JSON.stringify(isBytes ? null : result ?? null)),
      GLib.Variant.new_from_bytes(new GLib.VariantType("ay"), isBytes ? result : new GLib.Bytes([]), true),
    ]));
  } catch (error) {
    invocation.return_dbus_error(`${BUS_NAME}.Failed`, String(error.message));
  }
}

export class Service {
  enable() {
    // A connection of its own: a sandboxed app that may talk to one name of the Shell's reaches all on that connection.
    const flags = Gio.DBusConnectionFlags.AUTHENTICATION_CLIENT | Gio.DBusConnectionFlags.MESSAGE_BUS_CONNECTION;
    const address = Gio.dbus_address_get_for_bus_sync(Gio.BusType.SESSION, null);
    this.connection = Gio.DBusConnection.new_for_address_sync(address, flags, null, null);
    const handlers = Object.entries(METHODS).map(([name, run]) => [`${name}Async`, (_, call) => answer(run, call)]);
    this.object = Gio.DBusExportedObject.wrapJSObject(interfaceXml(), Object.fromEntries(handlers));
    this.object.export(this.connection, OBJECT_PATH);
    this.name = Gio.bus_own_name_on_connection(this.connection, BUS_NAME, Gio.BusNameOwnerFlags.NONE, null, null);

    const announce = () => this.object.emit_signal("Changed", null);
    const follow = (source, signals) => source.connectObject(...signals.flatMap((name) => [name, announce]), this);
    const followWindow = (window) => {
      follow(window, WINDOW_SIGNALS);
      window.connectObject("unmanaged", () => window.disconnectObject(this), this);
    };
    shell.display.list_all_windows().forEach(followWindow);
    shell.display.connectObject("window-created", (_, window) => followWindow(window), this);
    follow(shell.display, DISPLAY_SIGNALS);
    shell.stage.connectObject("after-paint", countFrame, this);
    follow(Main.overview, ["showing", "hidden"]);
  }

  disable() {
    for (const source of [...shell.display.list_all_windows(), shell.display, shell.stage, Main.overview]) {
      source.disconnectObject(this);
    }
    Gio.bus_unown_name(this.name);
    this.object.unexport();
    this.connection.close(null, null);
    this.object = this.connection = null;
  }
}
