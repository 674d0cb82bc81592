// The page's line to the panel. The token stays in this module: no storage, cookie or address ever holds it.
type Fields = Record<string, unknown>;

const RELOAD_CODE = "reload-code";
const RELOAD_TRIES = 10;

let token = "";

function failure({ message, hint }: { message: string; hint: string }): Error {
  return new Error(`${message}. ${hint}`.trim(), { cause: message });
}

async function request(path: string, init: RequestInit): Promise<Response> {
  const response = await fetch(path, { ...init, headers: { authorization: `Bearer ${token}` } });
  if (!response.ok) throw failure((await response.json()).error);
  return response;
}

export function get(path: string, fields: Fields = {}, signal?: AbortSignal): Promise<Response> {
  const query = new URLSearchParams(Object.entries(fields).map(([name, value]) => [name, String(value)]));
  return request(`/api/${path}?${query}`, { signal });
}

export async function post<Result>(path: string, fields: object = {}, init: RequestInit = {}): Promise<Result> {
  return await (await request(`/api/${path}`, { method: "POST", body: JSON.stringify(fields), ...init })).json();
}

/** Gives the lines of a lasting answer, those that came together as one list. Returns when the panel ends it. */
export async function follow<Line>(
  path: string,
  fields: Fields,
  signal: AbortSignal,
  onLines: (lines: Line[]) => void,
): Promise<void> {
  const reader = (await get(path, fields, signal)).body!.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", chunk; !(chunk = await reader.read()).done;) {
    const texts = (rest + chunk.value).split("\n");
    rest = texts.pop() ?? "";
    const lines = texts.filter(Boolean).map((text) => JSON.parse(text));
    const error = lines.find((line) => line.error)?.error;
    if (error) throw failure(error);
    if (lines.length > 0) onLines(lines);
  }
}

async function trade(code: string): Promise<boolean> {
  const response = await fetch("/enter", { method: "POST", body: JSON.stringify({ code }) });
  if (response.ok) token = (await response.json()).token;
  return response.ok;
}

/** Trades the link's code, or the one that this page left before a reload, for the token. */
export async function enter(linkCode: string | null): Promise<boolean> {
  const left = sessionStorage.getItem(RELOAD_CODE);
  sessionStorage.removeItem(RELOAD_CODE);
  let isIn = linkCode !== null && await trade(linkCode);
  // The old page's last request may still be on its way.
  for (let tries = 0; left && !isIn && tries < RELOAD_TRIES; tries++) {
    await new Promise((resolve) => setTimeout(resolve, 30 * tries));
    isIn = await trade(left);
  }
  if (!isIn) return false;
  addEventListener("pagehide", () => {
    const code = crypto.randomUUID().replaceAll("-", "");
    sessionStorage.setItem(RELOAD_CODE, code);
    post("reload", { code }, { keepalive: true }).catch(() => {});
  });
  return true;
}
