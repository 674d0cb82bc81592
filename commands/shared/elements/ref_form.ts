// Apart from the store of refs, which a command that only finds a window must not have to load.

export function isRef(text: string): boolean {
  return /^e\d+$/.test(text);
}
