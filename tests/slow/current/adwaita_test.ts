import { adwaita } from "../../matrix/adwaita.ts";

Deno.test("an app made with libadwaita", adwaita);
