// Edits of JSON with comments that leave every other byte alone. The library's own `modify` would do, but it reformats
// the lines around an entry, and takes the comments of its neighbour along when it removes one.
import * as jsonc from "jsonc-parser";
import { usageError } from "../../backends/errors.ts";

const SPACE_AND_COMMENTS = /(?:\s|\/\/[^\r\n]*|\/\*[^]*?\*\/)*/y;

function afterComments(text: string, offset: number): number {
  SPACE_AND_COMMENTS.lastIndex = offset;
  return offset + SPACE_AND_COMMENTS.exec(text)![0].length;
}

function endOf(node: jsonc.Node): number {
  return node.offset + node.length;
}

function splice(text: string, from: number, to: number, inserted = ""): string {
  return text.slice(0, from) + inserted + text.slice(to);
}

/** A config file's text. Each edit gives a new one. */
export class JsonFile {
  readonly #root: jsonc.Node | undefined;

  constructor(readonly path: string, readonly text: string) {
    const errors: jsonc.ParseError[] = [];
    // A space in place of the byte order mark keeps the offsets.
    this.#root = jsonc.parseTree(text.replace(/^\ufeff/, " "), errors, {
      allowTrailingComma: true,
      allowEmptyContent: true,
    });
    if (errors.length > 0) this.#refuse(errors[0].offset, jsonc.printParseErrorCode(errors[0].error));
  }

  #refuse(offset: number, cause: string): never {
    const line = this.text.slice(0, offset).split("\n").length;
    const hint = "Mend that line, then run this again.";
    throw usageError(`Cannot understand ${this.path}, so it was left alone: ${cause} on line ${line}`, hint);
  }

  /** The nodes from the root down along `keys`, as far as they exist. */
  #walk(keys: string[]): jsonc.Node[] {
    const nodes = this.#root ? [this.#root] : [];
    for (const key of keys) {
      const parent = nodes.at(-1);
      if (!parent) break;
      if (parent.type !== "object") this.#refuse(parent.offset, "an object is expected");
      // Parsers disagree on which of two counts.
      const twin = parent.children!.filter((property) => property.children![0].value === key)[1];
      if (twin) this.#refuse(twin.offset, `a second "${key}"`);
      const child = jsonc.findNodeAtLocation(parent, [key]);
      if (!child) break;
      nodes.push(child);
    }
    return nodes;
  }

  get(keys: string[]): unknown {
    const node = this.#walk(keys)[keys.length];
    return node && jsonc.getNodeValue(node);
  }

  /** How many of the objects along `keys` exist, the root included. */
  depth(keys: string[]): number {
    return this.#walk(keys).length;
  }

  /** Whether that object holds nothing, not even a comment. */
  isEmpty(keys: string[]): boolean {
    const node = this.#walk(keys)[keys.length];
    return node !== undefined && /^\{\s*\}$/.test(this.text.slice(node.offset, endOf(node)));
  }

  set(keys: string[], value: unknown): JsonFile {
    const newline = this.text.includes("\r\n") ? "\r\n" : "\n";
    const nodes = this.#walk(keys);
    if (nodes.length === 0) {
      const gap = /[^\n\ufeff]$/.test(this.text) ? newline : "";
      return new JsonFile(this.path, `${this.text}${gap}{}${newline}`).set(keys, value);
    }
    const unit = this.text.match(/^[ \t]+(?=")/m)?.[0] ?? "  ";
    const lineAt = (depth: number): string => newline + unit.repeat(depth);
    const print = (content: unknown, depth: number): string =>
      JSON.stringify(content, null, unit).replaceAll("\n", lineAt(depth));
    const node = nodes.at(-1)!;
    const depth = nodes.length;
    if (depth > keys.length) {
      return new JsonFile(this.path, splice(this.text, node.offset, endOf(node), print(value, keys.length)));
    }
    const nested = keys.slice(depth).reduceRight((inner, key) => ({ [key]: inner }), value);
    const property = `${lineAt(depth)}${JSON.stringify(keys[depth - 1])}: ${print(nested, depth)}`;
    const ending = node.children!.length > 0 ? "," : node.length === 2 ? lineAt(depth - 1) : "";
    return new JsonFile(this.path, splice(this.text, node.offset + 1, node.offset + 1, property + ending));
  }

  remove(keys: string[]): JsonFile {
    const property = this.#walk(keys)[keys.length]?.parent;
    if (!property) return this;
    const object = property.parent!;
    const before = object.children![object.children!.indexOf(property) - 1];
    const next = afterComments(this.text, endOf(property));
    const hasComma = this.text[next] === ",";
    let text = hasComma ? splice(this.text, next, next + 1) : this.text;
    // Its line break goes too, unless that is what ends a comment above and something else follows on its line.
    const lead = text.slice(0, property.offset).match(/(\r?\n)?[ \t]*$/)![0];
    const isFirst = property.offset - lead.length === object.offset + 1;
    const endsLine = /^[ \t]*\r?\n/.test(text.slice(endOf(property)));
    text = splice(text, property.offset - (isFirst || endsLine ? lead.length : 0), endOf(property));
    if (before && !hasComma) {
      const comma = afterComments(text, endOf(before));
      text = splice(text, comma, comma + 1);
    }
    return new JsonFile(this.path, text.slice(0, object.offset) + text.slice(object.offset).replace(/^\{\s*\}/, "{}"));
  }
}
