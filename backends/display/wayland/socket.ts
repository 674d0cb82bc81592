// What a compositor's sockets have in common: its own, and those that control it.
import { DeskError } from "../../errors.ts";
import { withDeadline } from "../../os/wait.ts";

const ANSWER_LIMIT_MS = 10_000;

/** Undefined when nothing listens there. */
export function connectTo(path: string): Promise<Deno.UnixConn | undefined> {
  return Deno.connect({ transport: "unix", path }).catch(() => undefined);
}

export function closeQuietly(socket: Deno.UnixConn): void {
  try {
    socket.close();
  } catch { /* It is closed already. */ }
}

export function compositorGone(cause = "it closed the connection"): DeskError {
  return new DeskError("unavailable", `The compositor has gone: ${cause}`, {
    hint: "If it was restarted, try again: ccdesk then connects anew.",
  });
}

export function answerOf<Answer>(question: Promise<Answer>, signal: AbortSignal): Promise<Answer> {
  return withDeadline(question, ANSWER_LIMIT_MS, signal, () => {
    return new DeskError("timeout", `The compositor has not answered for ${ANSWER_LIMIT_MS / 1000} s`, {
      hint: "It is frozen or very busy. Try again.",
    });
  });
}
