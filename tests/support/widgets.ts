// Starts a witness of fixtures/widgets: the same widgets under the same names in each toolkit, logging their signals.
import { browserCommand } from "../fixtures/pads.ts";
import { FIXTURES, PYTHON, type Sandbox } from "./sandbox.ts";

export const TOOLKITS = ["gtk3", "gtk4", "qt5", "qt6", "swing", "chromium", "firefox"] as const;
/** Component libraries from npm, each with its file in fixtures/widgets/libraries. */
export const LIBRARIES = { mui: "mui.jsx", aria: "aria.jsx", select2: "select2.js" };
export type Toolkit = typeof TOOLKITS[number];
export type Library = keyof typeof LIBRARIES;
export const TITLE = "Witness";

export interface Signal {
  widget: string;
  /** The toolkit's own name for it. */
  signal: string;
  value: string | number | boolean | null;
}

/** Gives the folder of a page that shows it. */
async function bundled(desktop: Sandbox, library: Library) {
  const [from, folder] = [`${FIXTURES}/widgets/libraries`, `${desktop.dir}/${library}`];
  const head =
    `<!DOCTYPE html><meta charset="utf-8"><title>${TITLE}</title><link rel="stylesheet" href="${library}.css">`;
  desktop.write(`${library}/page.html`, `${head}<body><script type="module" src="${library}.js"></script>`);
  const args = [
    "bundle",
    "--frozen",
    "--minify",
    `--config=${from}/deno.json`,
    "--platform=browser",
    `--outdir=${folder}`,
  ];
  const { success, stderr } = await new Deno.Command(Deno.execPath(), {
    args: [...args, `${from}/${LIBRARIES[library]}`],
  })
    .output();
  if (!success) throw new Error(new TextDecoder().decode(stderr));
  return folder;
}

/** Gives its address, and a reader of its log. */
export function servePage(desktop: Sandbox, folder = `${FIXTURES}/widgets`, page = "page.html") {
  let lines = "";
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    const { pathname } = new URL(request.url);
    if (pathname !== "/log") {
      const headers = { "content-type": `text/${pathname.split(".")[1].replace("js", "javascript")}` };
      return Deno.readFile(folder + pathname).then(
        (file) => new Response(file, { headers }),
        () => new Response(null, { status: 404 }),
      );
    }
    const { socket, response } = Deno.upgradeWebSocket(request);
    socket.onmessage = ({ data }) => lines += data;
    return response;
  });
  desktop.cleanUp.defer(() => server.shutdown());
  return { url: `http://127.0.0.1:${server.addr.port}/${page}`, output: () => lines };
}

export function startPage(desktop: Sandbox, browser: "chromium" | "firefox", folder?: string, page?: string) {
  const { url, output } = servePage(desktop, folder, page);
  const flags = ["--force-renderer-accessibility", "--test-type", "--window-size=1100,760", `--app=${url}`];
  desktop.spawn([...browserCommand(desktop, browser), ...browser === "chromium" ? flags : [url]]);
  return output;
}

function startScript(desktop: Sandbox, toolkit: Toolkit) {
  if (toolkit === "swing") return desktop.spawn(["java", `${FIXTURES}/widgets/Witness.java`]).output;
  const script = toolkit.startsWith("qt") ? `${FIXTURES}/widgets/qt.py` : `${FIXTURES}/widgets/gtk.py`;
  return desktop.spawn([PYTHON, "-B", script, toolkit.at(-1)!], { env: { GSK_RENDERER: "cairo" } }).output;
}

/** Gives a reader of all the signals so far. A `library` is shown by the browser in place of its own controls. */
export async function startWitness(desktop: Sandbox, toolkit: Toolkit, library?: Library): Promise<() => Signal[]> {
  const folder = library && await bundled(desktop, library);
  const isPage = toolkit === "chromium" || toolkit === "firefox";
  const output = isPage ? startPage(desktop, toolkit, folder) : startScript(desktop, toolkit);
  return () => output().split("\n").slice(0, -1).map((line) => JSON.parse(line));
}
