// The values of a D-Bus message's body. dbus-native's codec loads Node's buffers, which costs a command about 35 ms.
// A variant is read as its plain value and written as `["s", "text"]`. A dictionary is read as an object, and written
// from an object or a list of entries. Bytes are a Uint8Array, and 64 bits a bigint.

interface Type {
  code: string;
  /** An array's element, or the members of a struct or a dictionary's entry. */
  parts: Type[];
}

/** The bytes of each number, and the name that DataView has for it. */
const NUMBERS: Record<string, [size: number, name: NumberName] | undefined> = {
  y: [1, "Uint8"],
  n: [2, "Int16"],
  q: [2, "Uint16"],
  b: [4, "Uint32"],
  i: [4, "Int32"],
  u: [4, "Uint32"],
  h: [4, "Uint32"],
  d: [8, "Float64"],
};
type NumberName = "Uint8" | "Int16" | "Uint16" | "Int32" | "Uint32" | "Float64";

/** The protocol's own limit. */
const MAX_DEPTH = 64;
const REMEMBERED_SIGNATURES = 256;
const signatures = new Map<string, Type[]>();
const utf8 = { encoder: new TextEncoder(), decoder: new TextDecoder("utf-8", { ignoreBOM: true }) };

export function align(offset: number, size: number): number {
  return Math.ceil(offset / size) * size;
}

function alignmentOf({ code }: Type): number {
  return NUMBERS[code]?.[0] ?? ("({xt".includes(code) ? 8 : "vg".includes(code) ? 1 : 4);
}

function parseSignature(signature: string): Type[] {
  let at = 0;
  const next = (): Type => {
    const code = signature[at++] ?? "?";
    const parts: Type[] = code === "a" ? [next()] : [];
    if (code === "(" || code === "{") {
      while (signature[at] !== (code === "(" ? ")" : "}")) parts.push(next());
      at++;
    }
    const isSound = code === "{" ? parts.length === 2 : parts.length > 0 || "ynqbiuhdxtsogv".includes(code);
    if (!isSound) throw new TypeError(`${JSON.stringify(signature)} is no D-Bus signature`);
    return { code, parts };
  };
  const types: Type[] = [];
  while (at < signature.length) types.push(next());
  return types;
}

function typesOf(signature: string): Type[] {
  let types = signatures.get(signature);
  if (types) return types;
  if (signatures.size >= REMEMBERED_SIGNATURES) signatures.clear();
  signatures.set(signature, types = parseSignature(signature));
  return types;
}

class Reader {
  constructor(
    private readonly bytes: Uint8Array,
    private readonly view: DataView,
    private at: number,
    private readonly isLittle: boolean,
  ) {}

  /** Steps over an aligned value, and gives where it starts. */
  #take(size: number, alignment = size): number {
    const start = align(this.at, alignment);
    if ((this.at = start + size) > this.bytes.length) throw new RangeError("a D-Bus value runs past its message");
    return start;
  }

  #length(): number {
    return this.view.getUint32(this.#take(4), this.isLittle);
  }

  #text(length: number): string {
    const { bytes } = this;
    const start = this.#take(length + 1, 1);
    return length === 0 ? "" : utf8.decoder.decode(bytes.subarray(start, start + length));
  }

  #array(element: Type, depth: number): unknown {
    const length = this.#length();
    const start = this.#take(length, alignmentOf(element));
    if (element.code === "y") return this.bytes.slice(start, start + length);
    const items: unknown[] = [];
    for (this.at = start; this.at < start + length;) items.push(this.value(element, depth));
    return element.code === "{" ? Object.fromEntries(items as [string, unknown][]) : items;
  }

  value(type: Type, depth: number): unknown {
    if (depth > MAX_DEPTH) throw new RangeError("a D-Bus value is nested too deeply");
    const { view, isLittle } = this;
    switch (type.code) {
      case "s":
      case "o":
        return this.#text(this.#length());
      case "g":
        return this.#text(this.bytes[this.#take(1)]);
      case "u":
        return this.#length();
      case "i":
        return view.getInt32(this.#take(4), isLittle);
      case "b":
        return this.#length() !== 0;
      case "x":
        return view.getBigInt64(this.#take(8), isLittle);
      case "t":
        return view.getBigUint64(this.#take(8), isLittle);
      case "a":
        return this.#array(type.parts[0], depth + 1);
      case "v": {
        const types = typesOf(this.#text(this.bytes[this.#take(1)]));
        if (types.length !== 1) throw new TypeError("a D-Bus variant holds one value");
        return this.value(types[0], depth + 1);
      }
    }
    const number = NUMBERS[type.code];
    if (number) return view[`get${number[1]}`](this.#take(number[0]), isLittle);
    this.#take(0, 8);
    return type.parts.map((part) => this.value(part, depth + 1));
  }
}

/** Reads from `start`, a multiple of 8, to the end of the message. Throws for one that is malformed. */
export function readValues(signature: string, message: Uint8Array, start: number, isLittle: boolean): unknown[] {
  const reader = new Reader(message, new DataView(message.buffer, message.byteOffset, message.length), start, isLittle);
  return typesOf(signature).map((type) => reader.value(type, 0));
}

function misfit({ code }: Type, value: unknown): TypeError {
  return new TypeError(`A value of type ${typeof value} does not fit the D-Bus type ${code}`);
}

/** Little-endian. The bus hangs up on a message that is malformed, so each value is checked. */
export class Writer {
  length = 0;
  #bytes = new Uint8Array(4096);
  #view = new DataView(this.#bytes.buffer);

  /** Makes room for an aligned value, and gives where it starts. */
  #take(size: number, alignment = size): number {
    const start = align(this.length, alignment);
    if ((this.length = start + size) > this.#bytes.length) {
      const larger = new Uint8Array(2 * this.length);
      larger.set(this.#bytes);
      this.#bytes = larger;
      this.#view = new DataView(larger.buffer);
    }
    return start;
  }

  alignTo(size: number): void {
    this.#take(0, size);
  }

  byte(value: number): void {
    const at = this.#take(1);
    this.#bytes[at] = value;
  }

  /** Gives its place, for `setCount`. */
  count(value = 0): number {
    const at = this.#take(4);
    this.setCount(at, value);
    return at;
  }

  setCount(at: number, value: number): void {
    this.#view.setUint32(at, value, true);
  }

  text(code: string, value: string): void {
    if (value.includes("\0")) throw new TypeError("A D-Bus string cannot hold a null character");
    const lengthAt = code === "g" ? this.#take(1) : this.#take(4);
    const start = this.#take(3 * value.length + 1, 1);
    const bytes = this.#bytes;
    let length = 0;
    // Names and paths are short and ASCII, and a call of the encoder costs more than copying them.
    for (let unit; length < value.length && (unit = value.charCodeAt(length)) < 0x80;) bytes[start + length++] = unit;
    if (length < value.length) length = utf8.encoder.encodeInto(value, bytes.subarray(start)).written;
    this.length = start + length + 1;
    if (code === "g") bytes[lengthAt] = length;
    else this.setCount(lengthAt, length);
  }

  values(signature: string, values: unknown[]): void {
    this.#members(typesOf(signature), values);
  }

  /** What has been written. The writer is then empty again. */
  finish(): Uint8Array {
    const written = this.#bytes.slice(0, this.length);
    this.#bytes.fill(0, 0, this.length);
    this.length = 0;
    return written;
  }

  #members(types: Type[], values: unknown): void {
    if (!Array.isArray(values) || values.length !== types.length) {
      throw new TypeError(`The D-Bus signature asks for ${types.length} values`);
    }
    types.forEach((type, index) => this.#value(type, values[index]));
  }

  #array(element: Type, value: object): void {
    const lengthAt = this.count();
    const start = this.#take(0, alignmentOf(element));
    if (element.code === "y" && value instanceof Uint8Array) {
      this.#take(value.length, 1);
      this.#bytes.set(value, start);
    } else if (Array.isArray(value) || element.code === "{") {
      for (const item of Array.isArray(value) ? value : Object.entries(value)) this.#value(element, item);
    } else throw misfit({ code: "a", parts: [] }, value);
    this.setCount(lengthAt, this.length - start);
  }

  #value(type: Type, value: unknown): void {
    const { code, parts } = type;
    const number = NUMBERS[code];
    if (number && (typeof value === "number" || code === "b" && typeof value === "boolean")) {
      const at = this.#take(number[0]);
      this.#view[`set${number[1]}`](at, Number(value), true);
      if (code !== "d" && this.#view[`get${number[1]}`](at, true) !== Number(value)) throw misfit(type, value);
    } else if ("sog".includes(code) && typeof value === "string") this.text(code, value);
    else if ("xt".includes(code) && (typeof value === "bigint" || typeof value === "number")) {
      const at = this.#take(8);
      this.#view.setBigUint64(at, BigInt(value), true);
    } else if (code === "a" && typeof value === "object" && value !== null) this.#array(parts[0], value);
    else if (code === "v" && Array.isArray(value) && typeof value[0] === "string") {
      this.text("g", value[0]);
      this.values(value[0], [value[1]]);
    } else if (code === "(" || code === "{") {
      this.alignTo(8);
      this.#members(parts, value);
    } else throw misfit(type, value);
  }
}
