import type { Page } from "./page.ts";

const LONG = 4;

function tagsOf(page: Page, offset: number): [tag: number, value: number][] {
  const [width, height, bitsPerSample, compression, photometric] = [256, 257, 258, 259, 262];
  const [stripOffsets, rowsPerStrip, stripByteCounts] = [273, 278, 279];
  return [
    [width, page.width],
    [height, page.height],
    [bitsPerSample, 8],
    [compression, 1],
    [photometric, 1],
    [stripOffsets, offset],
    [rowsPerStrip, page.height],
    [stripByteCounts, page.grey.length],
  ];
}

/** Grey pages as one uncompressed TIFF, the only format in which Tesseract takes many pictures from a pipe. */
export function encodeTiff(pages: Page[]): Uint8Array {
  const directoryBytes = 2 + 12 * tagsOf(pages[0], 0).length + 4;
  const bytesOf = (page: Page) => directoryBytes + page.grey.length + page.grey.length % 2;
  const bytes = new Uint8Array(pages.reduce((sum, page) => sum + bytesOf(page), 8));
  const view = new DataView(bytes.buffer);
  bytes.set([0x49, 0x49, 42, 0]);
  let link = 4;
  let start = 8;
  for (const page of pages) {
    view.setUint32(link, start, true);
    const tags = tagsOf(page, start + directoryBytes);
    view.setUint16(start, tags.length, true);
    tags.forEach(([tag, value], index) => {
      const at = start + 2 + 12 * index;
      view.setUint16(at, tag, true);
      view.setUint16(at + 2, LONG, true);
      view.setUint32(at + 4, 1, true);
      view.setUint32(at + 8, value, true);
    });
    bytes.set(page.grey, start + directoryBytes);
    link = start + directoryBytes - 4;
    start += bytesOf(page);
  }
  return bytes;
}
