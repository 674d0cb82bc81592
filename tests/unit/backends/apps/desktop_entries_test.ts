import { assertEquals, assertThrows } from "@std/assert";
import { commandOf, findEntry, parseEntry } from "../../../../backends/apps/desktop_entries.ts";
import { DeskError } from "../../../../backends/errors.ts";

function entry(id: string, ...lines: string[]) {
  return {
    id,
    path: `/apps/${id}.desktop`,
    isUsers: false,
    keys: parseEntry(["[Desktop Entry]", ...lines].join("\n")),
  };
}

Deno.test("only the main group of an entry counts", () => {
  const keys = parseEntry(
    "# note\r\n[Desktop Entry]\r\n\r\nName = A\\sB \r\n#Exec=no\r\n[Desktop Action new]\r\nExec=other\r\n",
  );
  assertEquals([...keys], [["Name", "A B"]]);
});

Deno.test("field codes are filled in or dropped, and a file's name stays one word", () => {
  const editor = entry(
    "edit",
    "Name=My $Editor",
    "Icon=pen",
    'Exec="/opt/my app/edit" %i --name=%c "\\\\$x" %F --last %d',
  );
  const start = ["/opt/my app/edit", "--icon", "pen", "--name=My $Editor", "$x"];
  assertEquals(commandOf(editor), [...start, "--last"]);
  assertEquals(commandOf(editor, ["a %c.txt", "b"]), [...start, "a %c.txt", "b", "--last"]);
  assertEquals(commandOf(entry("plain", "Exec=plain"), ["a"]), ["plain", "a"]);
});

Deno.test("an id beats a name, a whole name beats a part, and several are an error", () => {
  const entries = [
    entry("files", "Name=Archive"),
    entry("org.gnome.Nautilus", "Name=Files", "Name[de]=Dateien"),
    entry("writer", "Name=Office Writer"),
    entry("writer-import", "Name=Office Writer", "NoDisplay=true"),
    entry("calc", "Name=Office Calc"),
  ];
  const found = ["FILES.desktop", "nautilus", "dateien", "office writer", "ice cal"].map((query) =>
    findEntry(query, entries).id
  );
  assertEquals(found, ["files", "org.gnome.Nautilus", "org.gnome.Nautilus", "writer", "calc"]);
  assertEquals(assertThrows(() => findEntry("office", entries), DeskError).name, "ambiguous");
  assertEquals(assertThrows(() => findEntry(" ", entries), DeskError).name, "not_found");
});
