// The npm build of Deno's standard library has no types, so all that is imported from it would be `any`.

declare module "@std/bytes/concat" {
  export function concat(parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer>;
}

declare module "@std/cli/parse-args" {
  export interface ParseOptions {
    "--": true;
    string: string[];
    collect: string[];
    negatable: string[];
    stopEarly: boolean;
    unknown(word: string, key?: string): unknown;
  }
  /** With `collect` for every flag, each is a list of texts, or false where it was last negated. */
  export function parseArgs(
    words: string[],
    options: ParseOptions,
  ): { _: string[]; "--": string[] } & Record<string, string[] | false>;
}

declare module "@std/csv/parse" {
  export function parse(text: string, options: { separator: string }): string[][];
}

declare module "@std/encoding/base64" {
  export function encodeBase64(data: ArrayBuffer | Uint8Array | string): string;
  export function decodeBase64(text: string): Uint8Array<ArrayBuffer>;
}

declare module "@std/encoding/hex" {
  export function encodeHex(data: ArrayBuffer | Uint8Array | string): string;
}

declare module "@std/path/posix" {
  export function basename(path: string, suffix?: string): string;
  export function dirname(path: string): string;
  export function fromFileUrl(url: URL | string): string;
  export function isAbsolute(path: string): boolean;
  export function join(base: string, ...paths: string[]): string;
  export function relative(from: string, to: string): string;
  export function toFileUrl(path: string): URL;
  export function resolve(base: string, ...paths: string[]): string;
}

// V8 has it, and TypeScript's own library lacks it.
interface JSON {
  rawJSON(source: string): object;
  isRawJSON(value: unknown): value is { rawJSON: string };
}
