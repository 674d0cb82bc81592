import { assertEquals } from "@std/assert";
import { StandIn } from "../../../support/stand_in.ts";

Deno.test("decide takes the screen of a person who has been away, without asking", async () => {
  await using desk = new StandIn();
  desk.connection.address.env.DBUS_SYSTEM_BUS_ADDRESS = `unix:path=${desk.dir}/no-bus`;
  const { exitCode, data } = await desk.command(["decide", "Book a table"]);
  assertEquals([exitCode, data.choice, data.asked, desk.sent], [0, "my_screen", false, []]);
  desk.personIdleMs = () => 29_000;
  assertEquals((await desk.command(["decide", "Book a table"])).exitCode, 20);
});
