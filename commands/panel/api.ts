// What the page can ask for, once it has the token.
import { DeskError, toDeskError } from "../../backends/errors.ts";
import { Wakeup } from "../../backends/os/wait.ts";
import { savedIcons } from "../../backends/vision/icons/store.ts";
import { recordsBackwards } from "../../safety/audit/reader.ts";
import * as arg from "../kit/args.ts";
import type { ArgsOf, Shape } from "../kit/define.ts";
import { readArguments } from "../kit/validate.ts";
import type { Board } from "./board.ts";
import type { Calls } from "./calls.ts";
import type { Door } from "./door.ts";
import { actionOf } from "./person_input.ts";
import type { Questions } from "./questions.ts";
import type { Screens } from "./screens.ts";
import type { Fields, Routes } from "./server.ts";
import { changeSetting, readSettings } from "./settings.ts";

const ACTIVITY_LINES = 200;
const SEARCHED_RECORDS = 100_000;
const RELOAD_MS = 10_000;
/** A write is how a page that has gone without a word is noticed. */
const HEARTBEAT_MS = 5000;

function read<S extends Shape>(shape: S, fields: Fields): ArgsOf<S> {
  return readArguments(shape, fields, (key) => key, "");
}

function nameIn(fields: Fields): string {
  return read({ name: arg.name("") }, fields).name;
}

function png(bytes: Uint8Array | undefined, headers: Record<string, string> = {}): Response {
  if (!bytes) throw new DeskError("not_found", "There is no such picture");
  return new Response(bytes as Uint8Array<ArrayBuffer>, { headers: { "content-type": "image/png", ...headers } });
}

/** Lines for as long as the page reads them. `produce` is aborted when it stops, or when the panel ends. */
function lines(
  closing: AbortSignal,
  produce: (send: (text: string) => void, signal: AbortSignal) => Promise<unknown>,
): Response {
  const reading = new AbortController();
  const end = (): void => reading.abort(new DeskError("interrupted", "The page has gone"));
  closing.addEventListener("abort", end, { signal: reading.signal });
  const body = new ReadableStream<Uint8Array>({
    start(stream) {
      const send = (text: string): void => {
        if (!reading.signal.aborted) stream.enqueue(new TextEncoder().encode(text));
      };
      const heartbeat = setInterval(() => send("\n"), HEARTBEAT_MS);
      send("\n");
      produce(send, reading.signal).catch((error: unknown) => {
        const { message, hint } = toDeskError(error);
        send(`${JSON.stringify({ error: { message, hint } })}\n`);
      }).finally(() => {
        clearInterval(heartbeat);
        if (!reading.signal.aborted) stream.close();
        end();
      });
    },
    cancel: end,
  });
  return new Response(body, { headers: { "content-type": "application/x-ndjson" } });
}

async function aborted(signal: AbortSignal): Promise<void> {
  for (;;) await new Wakeup().wait(Infinity, signal);
}

/** For the filters, which must also offer who has been quiet of late. */
function namesInLog(path: string): { agents: string[]; screens: string[] } {
  const [agents, screens] = [new Set<string>(), new Set<string>()];
  for (const { agent, screen } of recordsBackwards(path).take(SEARCHED_RECORDS)) {
    if (agent) agents.add(agent);
    if (screen) screens.add(screen);
  }
  return { agents: [...agents], screens: [...screens] };
}

export function apiRoutes(board: Board, calls: Calls, door: Door, questions: Questions, screens: Screens): Routes {
  return {
    "GET /api/state": (_, closing) =>
      lines(closing, async (send, signal) => {
        using _page = board.subscribe((state) => send(`${JSON.stringify(state)}\n`), "page");
        await aborted(signal);
      }),
    // A page that is being reloaded leaves a code for its next self.
    "POST /api/reload": (fields) => void door.invite(RELOAD_MS, undefined, read({ code: arg.name("") }, fields).code),
    "POST /api/stop": () => (calls.stop(), board.refresh()),
    "POST /api/resume": async () => (await calls.resume(), board.refresh()),

    "GET /api/activity/names": () => namesInLog(calls.logPath),
    "GET /api/activity": (filters, closing) =>
      lines(
        closing,
        (send, signal) => calls.run("log", { ...filters, lines: ACTIVITY_LINES, follow: true }, signal, send),
      ),

    "GET /api/screen/picture": async (fields, signal) => {
      const { width, unless } = read(
        { width: arg.integer("", { min: 16, max: 16_384 }), unless: arg.text("") },
        fields,
      );
      const picture = await screens.picture(nameIn(fields), width, unless, signal);
      return picture ? png(picture.png, { digest: picture.digest }) : new Response(null, { status: 204 });
    },
    "POST /api/screen/stop": async (fields, signal) => {
      await calls.run("screen stop", { name: nameIn(fields) }, signal);
      board.refresh();
    },
    // The screen is the person's for as long as the page keeps this request open.
    "GET /api/screen/take-over": (fields, closing) =>
      lines(closing, async (send, signal) => {
        await using _takeOver = await screens.takeOver(nameIn(fields));
        send("{}\n");
        await aborted(signal);
      }),
    "POST /api/screen/input": (fields, signal) => screens.send(nameIn(fields), actionOf(fields), signal),
    "POST /api/screen/record": (fields, signal) =>
      fields.on === true
        ? screens.startRecording(nameIn(fields), signal)
        : screens.stopRecording(nameIn(fields), signal),

    "GET /api/question/picture": ({ id }) => png(questions.pictureOf(String(id))),
    "POST /api/question/answer": ({ id, allow }) => questions.answer(String(id), allow === true),

    "GET /api/settings": readSettings,
    "GET /api/settings/matches": (_, signal) => screens.windowsByPattern(signal),
    "POST /api/settings": async (fields, signal) => (await changeSetting(fields, calls, signal), readSettings()),
    "GET /api/icon": async (fields) => {
      const icon = savedIcons().find(({ name }) => name === fields.name);
      return png(icon && await Deno.readFile(icon.path));
    },
    "POST /api/icon/remove": async (
      { name },
      signal,
    ) => (await calls.run("icon remove", { name }, signal), readSettings()),

    "GET /api/health": (_, signal) => calls.run("doctor", {}, signal),
  };
}
