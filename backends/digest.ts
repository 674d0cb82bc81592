import { encodeHex } from "@std/encoding/hex";

export async function sha256(text: string): Promise<string> {
  return encodeHex(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)));
}
