import type { WindowInfo } from "../../backends/types.ts";
import type { Context } from "../kit/define.ts";
import type { Frame } from "./screen_change.ts";

export class Observer implements Disposable {
  constructor(readonly showsChange: boolean) {}
  beforeAction(_context: Context, _receiver: WindowInfo | null): Promise<Frame | undefined> {
    return Promise.resolve(undefined);
  }
  finish(_context: Context): Promise<{ text: string; data: object } | undefined> {
    return Promise.resolve(undefined);
  }
  [Symbol.dispose](): void {}
}
