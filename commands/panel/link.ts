// The panel's end of safety/person/panel_link.ts.
import { DeskError, explaining, toDeskError } from "../../backends/errors.ts";
import { removeIfThere } from "../../backends/os/files.ts";
import {
  LINK_REQUEST,
  type LinkReply,
  type LinkRequest,
  panelSocketPath,
  readLine,
  sendLine,
} from "../../safety/person/panel_link.ts";
import type { Questions } from "./questions.ts";

/** Gives the panel's address. */
type Show = (request: Extract<LinkRequest, { type: "show" }>) => Promise<string>;

async function replyTo(socket: Deno.Conn, questions: Questions, show: Show): Promise<LinkReply> {
  const request = await readLine(socket, LINK_REQUEST);
  if (request?.type === "show") return { url: await show(request) };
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

export function listenForCalls(questions: Questions, show: Show): Disposable {
  const path = panelSocketPath();
  const listener = listen(path);
  const attend = async (socket: Deno.Conn): Promise<void> => {
    using _socket = socket;
    const reply = await replyTo(socket, questions, show).catch((error: unknown) => {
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
