// KWin 5.27 tells a new client nothing of an empty selection. wl-paste then waits for ever, and both it and wl-copy
// take the primary selection for unsupported. All that needs no descriptor is therefore asked of KWin directly.
import type { Offer, Selection } from "../../types.ts";
import type { Wayland } from "../wayland/client.ts";
import { Selections, type SelectionStore } from "../wayland/clipboard.ts";
import type { Session } from "./session.ts";

const MANAGER = { createSource: 0, getDevice: 1, destroy: 2 } as const;
const DEVICE = { setClipboard: 0, destroy: 1, setPrimary: 2 } as const;
const DEVICE_EVENT = { offer: 0, clipboard: 1, primary: 3 } as const;
/** Of a source, and of an offer. */
const DESTROY = 1;
const PURPOSE = "Using the clipboard";

/** A look at both selections. */
class DataDevice implements Disposable {
  readonly types: Record<Selection, string[]> = { clipboard: [], primary: [] };
  readonly #offers = new Map<number, string[]>();
  readonly #made = new DisposableStack();
  readonly #manager: number;
  readonly #id: number;

  constructor(private readonly wayland: Wayland, seat: number) {
    // The two protocols differ only in name.
    const standard = wayland.find("ext_data_control_manager_v1");
    this.#manager = standard ? wayland.bind(standard, 1) : wayland.require("zwlr_data_control_manager_v1", 2, PURPOSE);
    this.#made.defer(() => wayland.send(this.#manager, MANAGER.destroy));
    this.#id = wayland.newId((event) => {
      if (event.opcode === DEVICE_EVENT.offer) this.#follow(event.uint());
      if (event.opcode === DEVICE_EVENT.clipboard) this.types.clipboard = this.#offers.get(event.uint()) ?? [];
      if (event.opcode === DEVICE_EVENT.primary) this.types.primary = this.#offers.get(event.uint()) ?? [];
    });
    wayland.send(this.#manager, MANAGER.getDevice, this.#id, seat);
    this.#made.defer(() => wayland.send(this.#id, DEVICE.destroy));
  }

  #follow(offer: number): void {
    if (this.#made.disposed) return this.wayland.send(offer, DESTROY);
    const types: string[] = [];
    this.#offers.set(offer, types);
    this.wayland.listen(offer, (event) => types.push(event.string()));
    this.#made.defer(() => this.wayland.send(offer, DESTROY));
  }

  /** With `placeholder`, it is owned but offers nothing, until disposal. */
  empty(selection: Selection, { placeholder = false } = {}): void {
    const source = placeholder ? this.wayland.newId() : 0;
    if (placeholder) {
      this.wayland.send(this.#manager, MANAGER.createSource, source);
      this.#made.defer(() => this.wayland.send(source, DESTROY));
    }
    this.wayland.send(this.#id, selection === "primary" ? DEVICE.setPrimary : DEVICE.setClipboard, source);
  }

  [Symbol.dispose](): void {
    this.#made.dispose();
  }
}

export class KdeSelections implements SelectionStore {
  readonly #helpers: Selections;
  #seat: number | undefined;

  constructor(private readonly session: Session) {
    this.#helpers = new Selections(session.address.env);
  }

  async #withDevice<Result>(
    use: (device: DataDevice, sync: () => Promise<void>) => Promise<Result>,
    signal: AbortSignal,
  ): Promise<Result> {
    const wayland = await this.session.wayland();
    using device = new DataDevice(wayland, this.#seat ??= wayland.require("wl_seat", 1, PURPOSE));
    await wayland.sync(signal);
    return await use(device, () => wayland.sync(signal));
  }

  types(selection: Selection, signal: AbortSignal): Promise<string[]> {
    return this.#withDevice((device) => Promise.resolve(device.types[selection]), signal);
  }

  read(selection: Selection, type: string, signal: AbortSignal): Promise<Uint8Array> {
    return this.#helpers.read(selection, type, signal);
  }

  write(selection: Selection, offer: Offer | null, signal: AbortSignal): Promise<void> {
    return this.#withDevice(async (device, sync) => {
      if (!offer) device.empty(selection);
      else if (selection === "primary" && device.types.primary.length === 0) {
        device.empty(selection, { placeholder: true });
      }
      await sync();
      await (offer ? this.#helpers.write(selection, offer, signal) : this.session.xwayland.disown(selection, signal));
    }, signal);
  }
}
