/** Password managers offer this form beside a password, so that clipboard histories leave it out. */
export const SECRET_HINT = "x-kde-passwordManagerHint";

export const MAX_CLIPBOARD_BYTES = 16 * 2 ** 20;
