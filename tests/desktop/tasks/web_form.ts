import { browserCommand } from "../../fixtures/pads.ts";
import { becomes, FIXTURES, type Sandbox } from "../../support/sandbox.ts";
import type { Task } from "./task.ts";

export type Browser = "chromium" | "firefox";

/** Serves pages on the loopback address until the sandbox ends, and gives the address of the first. */
export function serve(sandbox: Sandbox, answer: (request: Request) => string | Promise<string>) {
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    return new Response(await answer(request), { headers: { "content-type": "text/html; charset=utf-8" } });
  });
  sandbox.cleanUp.defer(() => server.shutdown());
  return `http://127.0.0.1:${server.addr.port}/`;
}

export function browserAt(sandbox: Sandbox, browser: Browser, url: string, ...flags: string[]) {
  const own = browser === "chromium" ? ["--force-renderer-accessibility"] : [];
  return [...browserCommand(sandbox, browser), ...own, ...flags, url];
}

/** Submits a form with text, a select, a radio button, a check box, a date, an iframe and a field below the fold. */
export function orderInBrowser(sandbox: Sandbox, browser: Browser): Task {
  const orders: unknown[] = [];
  const url = serve(sandbox, async (request) => {
    if (request.method !== "POST") return Deno.readTextFileSync(`${FIXTURES}/web/order.html`);
    orders.push(Object.fromEntries(await request.formData()));
    return "<title>Thanks</title><h1>Order received</h1>";
  });
  return {
    launch: browserAt(sandbox, browser, url),
    steps: [
      { tool: "set-value", ref: "Full name", text: "Zoë 🐸 Ünal" },
      { tool: "set-value", ref: "Country", text: "Niger" },
      { tool: "click-element", ref: "Large" },
      { tool: "set-value", ref: "Gift wrap", text: "true" },
      { tool: "set-value", ref: "Delivery", text: "2031-03-09" },
      { tool: "set-value", ref: "Copies", text: "7" },
      { tool: "set-value", ref: "Volume", text: "33" },
      { tool: "set-value", ref: "Coupon", text: "X1" },
      { tool: "set-value", ref: "Notes", text: "Ring twice\nthen wait" },
      { tool: "click-element", ref: "button:Send" },
    ],
    check: () =>
      becomes(() => orders, [{
        name: "Zoë 🐸 Ünal",
        code: "",
        pin: "",
        country: "ne",
        size: "large",
        gift: "on",
        delivery: "2031-03-09",
        copies: "7",
        volume: "33",
        coupon: "X1",
        notes: "Ring twice\r\nthen wait",
      }]),
  };
}

export function uploadInBrowser(sandbox: Sandbox, browser: Browser): Task {
  const received: string[] = [];
  const url = serve(sandbox, async (request) => {
    if (request.method !== "POST") {
      return `<title>Claim</title><form method=post enctype=multipart/form-data>
        <label>Receipt <input type=file name=receipt></label> <button>Send</button></form>`;
    }
    const file = (await request.formData()).get("receipt") as File;
    received.push(file.name, await file.text());
    return "<title>Thanks</title><h1>Claim received</h1>";
  });
  return {
    launch: browserAt(sandbox, browser, url),
    steps: [
      { tool: "set-value", ref: "Receipt", text: sandbox.write("papers/taxi ride.txt", "12.50") },
      { tool: "click-element", ref: "button:Send" },
    ],
    check: () => becomes(() => received, ["taxi ride.txt", "12.50"]),
  };
}
