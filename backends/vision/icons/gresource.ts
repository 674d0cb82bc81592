// The files that GLib's resource compiler has put into a program, such as the icons that GTK brings along.
import { orNothing } from "../../errors.ts";

const SIGNATURE = new TextEncoder().encode("GVariant");
const [ROOT_POINTER, ITEM_BYTES, NO_PARENT] = [16, 24, 0xffffffff];
const COMPRESSED = 1;

/** One archive is a hash table. An item has a part of its path, and the index of the item that has what goes before. */
function filesOf(archive: Uint8Array): [string, Uint8Array][] {
  const view = new DataView(archive.buffer, archive.byteOffset, archive.length);
  const word = (at: number): number => view.getUint32(at, true);
  const [start, end] = [word(ROOT_POINTER), word(ROOT_POINTER + 4)];
  const first = start + 8 + 4 * ((word(start) & 0x7ffffff) + word(start + 4));
  const decoder = new TextDecoder();
  const pathOf = (item: number): string => {
    const [parent, key] = [word(item + 4), word(item + 8)];
    const own = decoder.decode(archive.subarray(key, key + view.getUint16(item + 12, true)));
    return parent === NO_PARENT ? own : pathOf(first + parent * ITEM_BYTES) + own;
  };
  const files: [string, Uint8Array][] = [];
  for (let item = first; item < end; item += ITEM_BYTES) {
    const value = word(item + 16);
    if (String.fromCharCode(archive[item + 14]) !== "v" || word(value + 4) & COMPRESSED) continue;
    files.push([pathOf(item), archive.subarray(value + 8, value + 8 + word(value))]);
  }
  return files;
}

/** By their paths. Those that are compressed are left out, which no PNG is. */
export function resourcesIn(program: Uint8Array): Map<string, Uint8Array> {
  const files: [string, Uint8Array][] = [];
  // An archive is aligned, and has a version of 0 after its signature.
  for (let at = 0; at < program.length; at += 8) {
    if (program[at] !== SIGNATURE[0] || !SIGNATURE.every((byte, index) => program[at + index] === byte)) continue;
    const archive = program.subarray(at);
    if (archive[8] === 0) files.push(...orNothing(() => filesOf(archive)) ?? []);
  }
  return new Map(files);
}
