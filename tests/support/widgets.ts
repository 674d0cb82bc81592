// Starts a witness of fixtures/widgets: the same widgets under the same names in each toolkit, logging their signals.
import { browserCommand } from "../fixtures/pads.ts";
import { FIXTURES, PYTHON, type Sandbox } from "./sandbox.ts";

export const TOOLKITS = ["gtk3", "gtk4", "qt5", "qt6", "swing", "chromium", "firefox"] as const;
export type Toolkit = typeof TOOLKITS[number];
export const TITLE = "Witness";

export interface Signal {
  widget: string;
  /** The toolkit's own name for it. */
  signal: string;
  value: string | number | boolean | null;
}

function startPage(desktop: Sandbox, browser: "chromium" | "firefox") {
  let lines = "";
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    if (new URL(request.url).pathname !== "/log") {
      const page = Deno.readFileSync(`${FIXTURES}/widgets/page.html`);
      return new Response(page, { headers: { "content-type": "text/html" } });
    }
    const { socket, response } = Deno.upgradeWebSocket(request);
    socket.onmessage = ({ data }) => lines += data;
    return response;
  });
  desktop.cleanUp.defer(() => server.shutdown());
  const url = `http://127.0.0.1:${server.addr.port}/`;
  const flags = ["--force-renderer-accessibility", "--test-type", "--window-size=1100,760", `--app=${url}`];
  desktop.spawn([...browserCommand(desktop, browser), ...browser === "chromium" ? flags : [url]]);
  return () => lines;
}

function startScript(desktop: Sandbox, toolkit: Toolkit) {
  if (toolkit === "swing") return desktop.spawn(["java", `${FIXTURES}/widgets/Witness.java`]).output;
  const script = toolkit.startsWith("qt") ? `${FIXTURES}/widgets/qt.py` : `${FIXTURES}/widgets/gtk.py`;
  return desktop.spawn([PYTHON, "-B", script, toolkit.at(-1)!], { env: { GSK_RENDERER: "cairo" } }).output;
}

/** Gives a reader of all the signals so far. */
export function startWitness(desktop: Sandbox, toolkit: Toolkit): () => Signal[] {
  const isPage = toolkit === "chromium" || toolkit === "firefox";
  const output = isPage ? startPage(desktop, toolkit) : startScript(desktop, toolkit);
  return () => output().split("\n").slice(0, -1).map((line) => JSON.parse(line));
}
