// The first exchange on a connection, with no I/O.
import { Body, type Packet, padded } from "./wire.ts";

export const COOKIE_PROTOCOL = "MIT-MAGIC-COOKIE-1";

/** How the root window's pixels are laid out in a picture. */
export interface PixelFormat {
  depth: number;
  bitsPerPixel: number;
  /** Each row is padded to a multiple of this many bits. */
  rowPadBits: number;
  bigEndian: boolean;
  /** Red, green and blue. All 0 on a screen with a palette. */
  masks: [number, number, number];
}

export interface Setup {
  root: number;
  /** A resource's id is its client's base, plus bits inside the mask. The mask is the same for every client. */
  idBase: number;
  idMask: number;
  format: PixelFormat;
  /** The visual for windows with an alpha channel, if there is one. */
  alphaVisual?: number;
}

export const DEPTH_WITH_ALPHA = 32;

export type Greeting = { setup: Setup } | { refusal: string } | { screenCount: number };

export function encodeHello(cookie: Uint8Array | undefined): Uint8Array {
  const protocol = new TextEncoder().encode(cookie ? COOKIE_PROTOCOL : "");
  const hello = new Body().u8(0x6c, 0).u16(11, 0, protocol.length, cookie?.length ?? 0, 0);
  return Uint8Array.from(hello.bytes(protocol).align().bytes(cookie ?? []).align().octets);
}

export const GREETING_HEADER_BYTES = 8;

export function greetingLength(header: Packet): number {
  return GREETING_HEADER_BYTES + 4 * header.u16(6);
}

/** The setup of that screen; else why the server refused, or how many screens it has. */
export function decodeGreeting(packet: Packet, screenNumber: number): Greeting {
  if (packet.u8(0) !== 1) {
    return { refusal: packet.latin1(8, packet.bytes.length - 8).replaceAll("\0", "").trim() };
  }
  const screenCount = packet.u8(28);
  if (screenNumber >= screenCount) return { screenCount };
  const formatsAt = 40 + padded(packet.u16(24));
  const formats = packet.list(formatsAt, packet.u8(29), 8, (at) => {
    return { depth: packet.u8(at), bitsPerPixel: packet.u8(at + 1), rowPadBits: packet.u8(at + 2) };
  });
  let screen = decodeScreen(packet, formatsAt + 8 * formats.length);
  for (let index = 0; index < screenNumber; index++) screen = decodeScreen(packet, screen.end);
  const format = formats.find(({ depth }) => depth === screen.depth);
  if (!format) throw new RangeError("The root window's depth has no format");
  return {
    setup: {
      root: screen.root,
      idBase: packet.u32(12),
      idMask: packet.u32(16),
      format: { ...format, bigEndian: packet.u8(30) === 1, masks: screen.masks },
      ...screen.alphaVisual && { alphaVisual: screen.alphaVisual },
    },
  };
}

interface Screen extends Pick<PixelFormat, "depth" | "masks"> {
  root: number;
  alphaVisual: number | undefined;
  end: number;
}

function decodeScreen(packet: Packet, start: number): Screen {
  const rootVisual = packet.u32(start + 32);
  let masks: PixelFormat["masks"] = [0, 0, 0];
  let alphaVisual: number | undefined;
  let at = start + 40;
  for (let depthsLeft = packet.u8(start + 39); depthsLeft > 0; depthsLeft--) {
    const end = at + 8 + 24 * packet.u16(at + 2);
    if (packet.u8(at) === DEPTH_WITH_ALPHA && end > at + 8) alphaVisual = packet.u32(at + 8);
    for (at += 8; at < end; at += 24) {
      if (packet.u32(at) === rootVisual) masks = [packet.u32(at + 8), packet.u32(at + 12), packet.u32(at + 16)];
    }
  }
  return { root: packet.u32(start), depth: packet.u8(start + 38), masks, alphaVisual, end: at };
}
