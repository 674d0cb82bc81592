// The token lives in this process and in the page's memory alone. A page gets it for a code that works once, so that
// what stays behind in a browser's arguments, its history or a terminal opens nothing.
import { encodeHex } from "@std/encoding/hex";

function randomText(): string {
  return encodeHex(crypto.getRandomValues(new Uint8Array(24)));
}

/** Takes as long wherever the first difference is. */
function isSame(given: string, secret: string): boolean {
  let difference = given.length ^ secret.length;
  for (let index = 0; index < secret.length; index++) difference |= given.charCodeAt(index) ^ secret.charCodeAt(index);
  return difference === 0;
}

interface Invitation {
  code: string;
  endsAt: number;
  onUse?(): void;
}

export class Door {
  readonly #token = randomText();
  #invitations: Invitation[] = [];

  invite(limitMs: number, onUse?: () => void, code = randomText()): string {
    this.#invitations.push({ code, endsAt: Date.now() + limitMs, onUse });
    return code;
  }

  /** The token, or undefined for a code that is unknown, used or old. */
  enter(code: string): string | undefined {
    const open = this.#invitations.filter(({ endsAt }) => endsAt > Date.now());
    const invitation = open.find((each) => isSame(code, each.code));
    this.#invitations = open.filter((each) => each !== invitation);
    invitation?.onUse?.();
    return invitation && this.#token;
  }

  admits(authorization: string | null): boolean {
    return isSame(authorization ?? "", `Bearer ${this.#token}`);
  }
}
