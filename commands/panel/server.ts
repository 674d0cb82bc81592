// The HTTP side: who may ask, and the page's own three files.
import { DeskError, explaining, toDeskError } from "../../backends/errors.ts";
import { readLimited } from "../../backends/os/files.ts";
import { firstSpoken, systemLanguage } from "../../backends/os/language.ts";
import { PANEL_TITLE } from "../../safety/windows/forbidden.ts";
import type { Door } from "./door.ts";
import style from "./page/style.css" with { type: "text" };

export type Fields = Record<string, unknown>;

/** By method and path, such as `POST /api/stop`. The fields are a GET's query or a POST's JSON. */
export type Routes = Record<string, (fields: Fields, signal: AbortSignal) => object | void | Promise<object | void>>;

const MAX_BODY_BYTES = 2 ** 20;

const HEADERS = {
  "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src blob: data:; " +
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  "cache-control": "no-store",
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
};

function html(request: Request): string {
  const language = systemLanguage() ?? firstSpoken(request.headers.get("accept-language")?.split(",") ?? []) ?? "en";
  // The title is the same in each language and on each page: it is what makes this a forbidden window.
  return `<!doctype html><html lang="${language}"><meta charset="utf-8"><title>${PANEL_TITLE}</title>
<meta name="viewport" content="width=device-width"><meta name="google" content="notranslate">
<link rel="icon" href="data:,"><link rel="stylesheet" href="/style.css"><script type="module" src="/page.js"></script>`;
}

/** scripts/bundle.ts leaves it beside the program's own files, inside an executable too. */
async function readScript(): Promise<string> {
  try {
    return await Deno.readTextFile(new URL("panel_page.js", import.meta.url));
  } catch (cause) {
    throw new DeskError("unavailable", "The panel's page has not been built", {
      hint: "Run scripts/build, and start dist/ccdesk.",
      cause,
    });
  }
}

function file(type: string, text: string): Response {
  return new Response(text, { headers: { "content-type": `${type}; charset=utf-8` } });
}

function refusal(status: number, message: string, hint = ""): Response {
  return Response.json({ error: { message, hint } }, { status });
}

async function fieldsOf(request: Request): Promise<Fields> {
  if (request.method === "GET") return Object.fromEntries(new URL(request.url).searchParams);
  const text = request.body && new TextDecoder().decode(await readLimited(request.body, MAX_BODY_BYTES, "The request"));
  try {
    return { ...JSON.parse(text || "{}") };
  } catch {
    throw new DeskError("usage", "The request is not JSON");
  }
}

export async function servePage(
  wantedPort: number | undefined,
  door: Door,
  routes: Routes,
): Promise<{ url: string } & AsyncDisposable> {
  const script = await readScript();
  const closing = new AbortController();

  const answer = async (request: Request): Promise<Response> => {
    // Another site's name that resolves to 127.0.0.1 shows in Host, and another site's page in Origin.
    const [host, origin] = [request.headers.get("host"), request.headers.get("origin")];
    if (!["127.0.0.1", "localhost"].some((name) => host === `${name}:${server.addr.port}`)) {
      return refusal(403, "The panel answers only to its own address");
    }
    if (origin !== null && origin !== `http://${host}`) return refusal(403, "The panel answers only its own page");
    const { pathname } = new URL(request.url);
    const route = `${request.method} ${pathname}`;
    if (route === "GET /") return file("text/html", html(request));
    if (route === "GET /page.js") return file("text/javascript", script);
    if (route === "GET /style.css") return file("text/css", style);
    if (route === "POST /enter") {
      const token = door.enter(String((await fieldsOf(request)).code));
      return token ? Response.json({ token }) : refusal(401, "This link has been used, or is too old");
    }
    if (pathname.startsWith("/api/") && !door.admits(request.headers.get("authorization"))) {
      return refusal(401, "This needs the panel's token", "Open the panel with ccdesk panel.");
    }
    if (!Object.hasOwn(routes, route)) return refusal(404, "There is no such page");
    const result = await routes[route](await fieldsOf(request), closing.signal);
    return result instanceof Response ? result : Response.json(result ?? {});
  };

  const handler = async (request: Request): Promise<Response> => {
    const response = await answer(request).catch((thrown: unknown) => {
      const { name, message, hint } = toDeskError(thrown);
      return refusal(name === "usage" ? 400 : name === "internal" ? 500 : 409, message, hint);
    });
    for (const [name, value] of Object.entries(HEADERS)) response.headers.set(name, value);
    return response;
  };

  const options = { hostname: "127.0.0.1", port: wantedPort ?? 0, signal: closing.signal, onListen() {} };
  const hint = "Choose another with --port, or leave it out.";
  const server = explaining(`Cannot listen on port ${options.port}`, hint, () => Deno.serve(options, handler));
  return {
    url: `http://127.0.0.1:${server.addr.port}/`,
    async [Symbol.asyncDispose]() {
      closing.abort(new DeskError("interrupted", "The panel has ended"));
      await server.finished;
    },
  };
}
