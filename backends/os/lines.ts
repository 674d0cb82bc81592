import { usageError } from "../errors.ts";

/** Each line of a stream as soon as it has ended, without its line break. */
export async function* linesOf(stream: ReadableStream<BufferSource>, maxCharacters: number): AsyncGenerator<string> {
  let pending = "";
  for await (const text of stream.pipeThrough(new TextDecoderStream())) {
    const lines = text.split("\n");
    lines[0] = pending + lines[0];
    pending = lines.pop() ?? "";
    yield* lines.map((line) => line.replace(/\r$/, ""));
    if (pending.length > maxCharacters) {
      throw usageError(`A line is over the limit of ${maxCharacters} characters`, "Split it.");
    }
  }
  if (pending !== "") yield pending;
}
