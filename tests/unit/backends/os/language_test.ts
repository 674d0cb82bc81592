import { assertEquals } from "@std/assert";
import { systemLanguage } from "../../../../backends/os/language.ts";

Deno.test("the language is that of messages, with English for those that ccdesk does not speak", () => {
  assertEquals(systemLanguage({ LANG: "tr_TR.UTF-8" }), "tr");
  assertEquals(systemLanguage({ LANG: "tr_TR.UTF-8", LC_MESSAGES: "en_GB.UTF-8" }), "en");
  assertEquals(systemLanguage({ LANG: "en_US.UTF-8", LANGUAGE: "de:tr:en" }), "tr");
  assertEquals(systemLanguage({ LANG: "trv_TW" }), "en");
  assertEquals(systemLanguage({ LANG: "C.UTF-8" }), undefined);
});
