import { assertEquals } from "@std/assert";
import { isCheckoutTitle, isSensitiveLabel } from "../../../safety/guards/sensitive_words.ts";

Deno.test("a sensitive word counts only whole, in any case and with or without its accents", () => {
  const sensitive = [
    "Buy",
    "PAY NOW",
    "Pay $5.00",
    "_Pay",
    "P&ay",
    "Place  order",
    "Allow once",
    "Delete account…",
    "SATIN AL",
    "Satin al",
    "İzin Ver",
    "Öde",
    "Ｐａｙ",
    "P\u200bay",
  ];
  const harmless = [
    "Payroll",
    "Play",
    "Buyer",
    "Allowed",
    "Don’t allow",
    "Never allow",
    "Delete",
    "Account",
    "İzin verme",
    "Code",
    "Ödev",
    "",
  ];
  assertEquals(sensitive.filter((label) => !isSensitiveLabel(label, [])), []);
  assertEquals(harmless.filter((label) => isSensitiveLabel(label, [])), []);
  assertEquals(["Jetzt kaufen", "Verkaufen"].map((label) => isSensitiveLabel(label, ["Kaufen"])), [true, false]);
});

Deno.test("a checkout is known by its title", () => {
  const titles = ["Checkout — Shop", "Secure payment", "Ödeme | Mağaza", "Checkouts of the year", "Inbox"];
  assertEquals(titles.map((title) => isCheckoutTitle(title, [])), [true, true, true, false, false]);
  const others = ["git-checkout(1)", "actions/checkout: Action", "Check out this cat", "Check out - Shop"];
  assertEquals(others.map((title) => isCheckoutTitle(title, [])), [false, false, false, true]);
});
