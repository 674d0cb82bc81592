import type { DesktopAddress, Display } from "../../types.ts";
import { connectX11 } from "./connect.ts";
import { getGeometry } from "./requests.ts";

export async function openX11(address: DesktopAddress, signal: AbortSignal): Promise<Display> {
  const x11 = await connectX11(address.env, signal);
  return {
    name: "x11",
    get closed() {
      return x11.closed;
    },
    async size(signal) {
      const { width, height } = await x11.ask(getGeometry(x11.root), signal);
      return { width, height };
    },
    capabilities: {},
    [Symbol.asyncDispose]: () => x11[Symbol.asyncDispose](),
  };
}
