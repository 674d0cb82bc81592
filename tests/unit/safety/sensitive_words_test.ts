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
    "J’achète",
    "Bestellung abschliessen",
    "계정을 삭제합니다",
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
    "取消支付",
    "결제 취소",
    "購入をキャンセル",
    "Midnight Commander",
    "",
  ];
  assertEquals(sensitive.filter((label) => !isSensitiveLabel(label, { added: [], isAgent: true })), []);
  assertEquals(harmless.filter((label) => isSensitiveLabel(label, { added: [], isAgent: true })), []);
  assertEquals(
    ["Jetzt kaufen", "Verkaufen"].map((label) => isSensitiveLabel(label, { added: ["Kaufen"], isAgent: true })),
    [true, false],
  );
});

Deno.test("a checkout is known by its title", () => {
  const titles = ["Checkout — Shop", "Secure payment", "Ödeme | Mağaza", "Checkouts of the year", "Inbox"];
  assertEquals(titles.map((title) => isCheckoutTitle(title, { added: [], isAgent: true })), [
    true,
    true,
    true,
    false,
    false,
  ]);
  const others = ["git-checkout(1)", "actions/checkout: Action", "Check out this cat", "Check out - Shop"];
  assertEquals(others.map((title) => isCheckoutTitle(title, { added: [], isAgent: true })), [
    false,
    false,
    false,
    true,
  ]);
});

Deno.test("each language's words hold for an agent and not for a script, and its refusals for neither", () => {
  const presses = [
    "Zahlungspflichtig bestellen",
    "Passer la commande",
    "Comprar ahora",
    "Excluir conta",
    "Acquista ora",
    "Nu betalen",
    "Kupuję i płacę",
    "Оплатить",
    "注文を確定する",
    "立即购买",
    "결제하기",
  ];
  const refusals = [
    "Nicht erlauben",
    "Ne pas autoriser",
    "No permitir",
    "Niet toestaan",
    "Nie zezwalaj",
    "許可しない",
    "不允许",
    "허용 안 함",
    "Verkaufen",
  ];
  const flagged = (labels: string[], isAgent: boolean) =>
    labels.filter((label) => isSensitiveLabel(label, { added: [], isAgent }));
  assertEquals([flagged(presses, true), flagged(presses, false), flagged(refusals, true)], [presses, [], []]);
  assertEquals(isSensitiveLabel("購入する", { added: ["購入"], isAgent: false }), true);
});
