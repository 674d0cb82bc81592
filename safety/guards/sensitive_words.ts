import { fold } from "../../backends/text.ts";

const ENGLISH = "buy|pay|purchase|place order|place your order|order now|submit order|confirm order|complete order|" +
  "confirm payment|submit payment|make payment|make a payment|complete payment|send payment|send money|transfer money|" +
  "transfer funds|confirm transfer|donate|place bid|authorize|authorise|allow|grant|approve|delete account|" +
  "delete my account|delete your account|close account|close my account|deactivate account";
const TURKISH = "satın al|hemen al|öde|ödeme yap|ödemeyi yap|ödemeyi tamamla|ödemeyi onayla|sipariş ver|siparişi ver|" +
  "siparişi tamamla|siparişi onayla|alışverişi tamamla|para gönder|havale yap|bağış yap|yetkilendir|yetki ver|izin ver|" +
  "hesabı sil|hesabımı sil|hesabını sil|hesabı kapat|hesabımı kapat";
const CHECKOUT = "checkout|check out|payment|billing|place order|place your order|review your order|confirm order|" +
  "3d secure|ödeme|sipariş onayı|siparişi tamamla";

const NO_SHOP = / (git|svn|sparse|actions) checkout | check out (this|these|my|our|the|what|how) /g;

/** The words of a text with a space on both sides of each, so that a phrase can only match whole words. */
function spaced(text: string): string {
  // A mnemonic's mark sits inside its word: _Pay, P&ay.
  return ` ${fold(text).replace(/[_&]/g, "").split(/[^\p{L}\p{N}]+/u).filter(Boolean).join(" ")} `;
}

function hasPhrase(words: string, phrases: string[]): boolean {
  return phrases.some((phrase) => words.includes(spaced(phrase)));
}

export function isSensitiveLabel(label: string, added: string[]): boolean {
  // To refuse is harmless, and an agent must be able to.
  const words = spaced(label).replace(/^ (don t|dont|do not|never) \S+ /, " ");
  return hasPhrase(words, [...`${ENGLISH}|${TURKISH}`.split("|"), ...added]);
}

export function isCheckoutTitle(title: string, added: string[]): boolean {
  const words = spaced(title).replace(NO_SHOP, " ");
  return hasPhrase(words, [...CHECKOUT.split("|"), ...added]);
}
