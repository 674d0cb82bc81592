// The panel's end of safety/person/panel_link.ts.
import { DeskError, explaining, toDeskError } from "../../backends/errors.ts";
import { removeIfThere } from "../../backends/os/files.ts";
import { runProgram } from "../../backends/os/programs.ts";
import { NEVER_ABORTED, withDeadline } from "../../backends/os/wait.ts";
import {
  LINK_REQUEST,
  type LinkReply,
  type LinkRequest,
  panelSocketPath,
  readLine,
  sendLine,
} from "../../safety/person/panel_link.ts";
import { newCode } from "../shared/input/terminal_code.ts";
import type { Questions } from "./questions.ts";

/** Gives the panel's address. */
type Show = (request: Extract<LinkRequest, { type: "show" }>) => Promise<string>;

const PROOF_MS = 120_000;

/** The panel writes the code itself, so that to reach this socket is not enough. */
async function linkFor(terminal: string, socket: Deno.Conn, newLink: () => string): Promise<LinkReply> {
  const refusal = new DeskError(
    "denied",
    "A new link is only for a person who types the code that their terminal shows",
  );
  if (!/^(pts\/|tty[A-Z]*)\d+$/.test(terminal)) throw refusal;
  const code = newCode();
  const input = new TextEncoder().encode(`For a new link to the panel, type ${code} and Enter:\n`);
  const show = ["-c", 'test -c "$1" && cat >"$1"', "sh", `/dev/${terminal}`];
  if ((await runProgram("/bin/sh", show, { signal: NEVER_ABORTED, input })).code !== 0) throw refusal;
  await sendLine(socket, {});
  const typed = await withDeadline(readLine(socket, LINK_REQUEST), PROOF_MS, NEVER_ABORTED, () => refusal);
  if (typed?.type === "code" && typed.code === code) return { url: newLink() };
  throw refusal;
}

async function replyTo(socket: Deno.Conn, questions: Questions, show: Show, newLink: () => string): Promise<LinkReply> {
  const request = await readLine(socket, LINK_REQUEST);
  if (request?.type === "show") return { url: await show(request) };
  if (request?.type === "link") return await linkFor(request.terminal, socket, newLink);
  if (request?.type !== "ask") throw new DeskError("usage", "The panel does not know this request");
  // Whatever the asker sends next, or its hanging up, withdraws the question.
  return { allowed: await questions.ask(request.question, readLine(socket, LINK_REQUEST)) === "allowed" };
}

function listen(path: string): Deno.Listener {
  return explaining(
    `Cannot listen on ${path}`,
    "Set CCDESK_RUNTIME_DIR to a writable folder with a short path.",
    () => {
      // Only the holder of the panel's lock comes here, so a socket that is there is a dead panel's.
      removeIfThere(path);
      return Deno.listen({ transport: "unix", path });
    },
  );
}

export function listenForCalls(questions: Questions, show: Show, newLink: () => string): Disposable {
  const path = panelSocketPath();
  const listener = listen(path);
  const attend = async (socket: Deno.Conn): Promise<void> => {
    using _socket = socket;
    const reply = await replyTo(socket, questions, show, newLink).catch((error: unknown) => {
      const { message, hint } = toDeskError(error);
      return { failure: { message, hint } };
    });
    await sendLine(socket, reply).catch(() => {});
  };
  (async () => {
    for await (const socket of listener) attend(socket);
  })();
  return {
    [Symbol.dispose]() {
      listener.close();
      removeIfThere(path);
    },
  };
}
