// The core protocol's requests that ccdesk uses, other than those for keys.
import type { Box, Point } from "../../geometry.ts";
import { Body, type Packet, type Query, query, type Request, request } from "./wire.ts";

export const EVENT_MASK = {
  structure: 1 << 17,
  substructure: 1 << 19,
  substructureRedirect: 1 << 20,
  focus: 1 << 21,
  property: 1 << 22,
} as const;

export const EVENT = {
  focusIn: 9,
  focusOut: 10,
  create: 16,
  destroy: 17,
  unmap: 18,
  map: 19,
  reparent: 21,
  configure: 22,
  gravity: 24,
  circulate: 26,
  property: 28,
  selection: 31,
  message: 33,
} as const;

/** Atoms that every server has, under these numbers. */
export const ATOM = {
  ATOM: 4,
  CARDINAL: 6,
  STRING: 31,
  WM_NAME: 39,
  WM_NORMAL_HINTS: 40,
  WM_CLASS: 67,
  WM_TRANSIENT_FOR: 68,
} as const;

function named(name: string): Body {
  const bytes = new TextEncoder().encode(name);
  return new Body().u16(bytes.length, 0).bytes(bytes);
}

export function readBox(packet: Packet, at: number): Box {
  return { x: packet.i16(at), y: packet.i16(at + 2), width: packet.u16(at + 4), height: packet.u16(at + 6) };
}

export interface Extension {
  opcode: number;
  firstEvent: number;
}

export function queryExtension(name: string): Query<Extension | null> {
  return query("QueryExtension", 98, 0, named(name), (reply) => {
    return reply.u8(8) ? { opcode: reply.u8(9), firstEvent: reply.u8(10) } : null;
  });
}

export function internAtom(name: string): Query<number> {
  return query("InternAtom", 16, 0, named(name), (reply) => reply.u32(8));
}

export function getAtomName(atom: number): Query<string> {
  return query("GetAtomName", 17, 0, new Body().u32(atom), (reply) => reply.latin1(32, reply.u16(8)));
}

export const NO_FOCUS = 0;
/** Keys go to whichever window the pointer is in. */
export const POINTER_ROOT = 1;

export function getInputFocus(): Query<number> {
  return query("GetInputFocus", 43, 0, new Body(), (reply) => reply.u32(8));
}

/** `revertTo` is the focus once that window has gone. */
export function setInputFocus(window: number, revertTo: typeof NO_FOCUS | typeof POINTER_ROOT = POINTER_ROOT): Request {
  return request("SetInputFocus", 42, revertTo, new Body().u32(window, 0));
}

export interface PointerState {
  point: Point;
  /** The child of the asked window that the pointer is in, or 0. */
  child: number;
  /** The modifiers and buttons that are down. */
  mask: number;
}

export function queryPointer(window: number): Query<PointerState> {
  return query("QueryPointer", 38, 0, new Body().u32(window), (reply) => {
    return { point: { x: reply.i16(16), y: reply.i16(18) }, child: reply.u32(12), mask: reply.u16(24) };
  });
}

export function changeEventMask(window: number, mask: number): Request {
  return request("ChangeWindowAttributes", 2, 0, new Body().u32(window, 1 << 11, mask));
}

export interface Attributes {
  /** It and all its ancestors are mapped. */
  viewable: boolean;
  /** The window manager leaves it alone: a menu, a tooltip, a lock screen. */
  overrideRedirect: boolean;
  inputOnly: boolean;
}

export function getAttributes(window: number): Query<Attributes> {
  return query("GetWindowAttributes", 3, 0, new Body().u32(window), (reply) => {
    return { viewable: reply.u8(26) === 2, overrideRedirect: reply.u8(27) !== 0, inputOnly: reply.u16(12) === 2 };
  });
}

/** The position is that of the border's corner in the parent; the size leaves the border out. */
export interface Geometry extends Box {
  border: number;
}

export function getGeometry(window: number): Query<Geometry> {
  return query("GetGeometry", 14, 0, new Body().u32(window), (reply) => {
    return { ...readBox(reply, 12), border: reply.u16(20) };
  });
}

/** The children come lowest first. */
export function queryTree(window: number): Query<{ parent: number; children: number[] }> {
  return query("QueryTree", 15, 0, new Body().u32(window), (reply) => {
    return { parent: reply.u32(12), children: reply.u32s(32, reply.u16(16)) };
  });
}

/** `child` is the child of `to` that takes input at that point, by its shape too, or 0. */
export function translate(from: number, to: number, point: Point): Query<{ point: Point; child: number }> {
  return query("TranslateCoordinates", 40, 0, new Body().u32(from, to).u16(point.x, point.y), (reply) => {
    return { point: { x: reply.i16(12), y: reply.i16(14) }, child: reply.u32(8) };
  });
}

export interface Property {
  /** 0 when the window has no such property. */
  type: number;
  bytes: Uint8Array;
  /** Its items, when they are 32 bits wide; else none. */
  numbers: number[];
}

export function getProperty(window: number, property: number, maxBytes = 16_384): Query<Property> {
  return query("GetProperty", 20, 0, new Body().u32(window, property, 0, 0, maxBytes / 4), (reply) => {
    const [bits, count] = [reply.u8(1), reply.u32(16)];
    const numbers = bits === 32 ? reply.u32s(32, count) : [];
    return { type: reply.u32(8), bytes: reply.slice(32, count * (bits >> 3)), numbers };
  });
}

/** Sends a ClientMessage about `window` to those who listen on `to` with that mask; with mask 0, to its maker. */
export function sendMessage(to: number, mask: number, window: number, type: number, data: number[]): Request {
  const body = new Body().u32(to, mask).u8(EVENT.message, 32, 0, 0).u32(window, type, ...data).skip(
    4 * (5 - data.length),
  );
  return request("SendEvent", 25, 0, body);
}

export function setNumbers(window: number, property: number, type: number, numbers: number[]): Request {
  return request("ChangeProperty", 18, 0, new Body().u32(window, property, type, 32, numbers.length, ...numbers));
}

export function setBytes(window: number, property: number, type: number, bytes: Uint8Array): Request {
  return request("ChangeProperty", 18, 0, new Body().u32(window, property, type, 8, bytes.length).bytes(bytes));
}

export function deleteProperty(window: number, property: number): Request {
  return request("DeleteProperty", 19, 0, new Body().u32(window, property));
}

/** A window that takes no room and is never mapped, to receive events and properties. */
export function createHiddenWindow(id: number, parent: number): Request {
  const inputOnly = 2;
  return request("CreateWindow", 1, 0, new Body().u32(id, parent).u16(-1, -1, 1, 1, 0, inputOnly).u32(0, 0));
}

export function destroyWindow(window: number): Request {
  return request("DestroyWindow", 4, 0, new Body().u32(window));
}

/**
 * Whether another client has grabbed the device. A grab on an unmapped window always fails, so no app sees a thing,
 * but the server looks for a rival grab first and says which it was.
 */
export function isGrabbed(device: "keyboard" | "pointer", unmapped: number): Query<boolean> {
  const alreadyGrabbed = (reply: Packet): boolean => reply.u8(1) === 1;
  return device === "keyboard"
    ? query("GrabKeyboard", 31, 0, new Body().u32(unmapped, 0).u8(1, 1), alreadyGrabbed)
    : query("GrabPointer", 26, 0, new Body().u32(unmapped).u8(0, 0, 1, 1).u32(0, 0, 0), alreadyGrabbed);
}

export function mapWindow(window: number): Request {
  return request("MapWindow", 8, 0, new Body().u32(window));
}

export function placeWindow(window: number, box: Box): Request {
  const body = new Body().u32(window).u16(0b1111, 0).u32(box.x, box.y, box.width, box.height);
  return request("ConfigureWindow", 12, 0, body);
}

export function raiseWindow(window: number): Request {
  return request("ConfigureWindow", 12, 0, new Body().u32(window).u16(1 << 6, 0).u32(0));
}

/** Closes the connection of the client that made the window. */
export function killClient(window: number): Request {
  return request("KillClient", 113, 0, new Body().u32(window));
}

export function getSelectionOwner(selection: number): Query<number> {
  return query("GetSelectionOwner", 23, 0, new Body().u32(selection), (reply) => reply.u32(8));
}

/** The pixels, in the server's own format. */
export function getImage(window: number, box: Box): Query<Uint8Array> {
  const body = new Body().u32(window).u16(box.x, box.y, box.width, box.height).u32(0xffffffff);
  return query("GetImage", 73, 2, body, (reply) => reply.bytes.subarray(32));
}

/** Asks a selection's owner to write it, as `target`, into that property of `requestor`. */
export function convertSelection(requestor: number, selection: number, target: number, property: number): Request {
  return request("ConvertSelection", 24, 0, new Body().u32(requestor, selection, target, property, 0));
}
