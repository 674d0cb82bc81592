import { adwaita } from "./adwaita.ts";

Deno.test("an app made with libadwaita", adwaita);
