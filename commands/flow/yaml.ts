// YAML into nodes. Nothing is taken for a number, a date or a truth value.
import { isAlias, isMap, isScalar, isSeq, LineCounter, type ParsedNode, parseDocument } from "yaml";
import { oneLine } from "../../backends/text.ts";
import { mistake, type Node, type Place, QUOTE_IT } from "./nodes.ts";

export function parseNodes(text: string, file: string): Node {
  const lineCounter = new LineCounter();
  const options = { schema: "failsafe", lineCounter, prettyErrors: false } as const;
  const { contents, errors, warnings } = parseDocument(text.replace(/\r\n?/g, "\n"), options);
  const placeOf = (offset: number): Place => ({ file, line: Math.max(1, lineCounter.linePos(offset).line) });
  const [problem] = [...errors, ...warnings];
  if (problem && /(^ *|[:-])\u00a0/m.test(text)) {
    const line = text.split("\n").findIndex((each) => /(^ *|[:-])\u00a0/.test(each)) + 1;
    throw mistake({ file, line }, "a no-break space stands where YAML needs a plain one", "Type that space again.");
  }
  if (problem?.code === "MULTIPLE_DOCS") {
    throw mistake(placeOf(problem.pos[0]), "a second document starts here", "Give each flow a file of its own.");
  }
  if (problem) throw mistake(placeOf(problem.pos[0]), `this is not valid YAML (${oneLine(problem.message)})`, QUOTE_IT);

  const convert = (node: ParsedNode | null, outer: Place): Node => {
    const place = node ? placeOf(node.range[0]) : outer;
    // Each of these would swallow a word of an unquoted text.
    if (isAlias(node) || node?.anchor || node?.tag) throw mistake(place, "a value starts with &, * or !", QUOTE_IT);
    if (isSeq(node)) return { ...place, kind: "list", items: node.items.map((item) => convert(item, place)) };
    if (!isMap(node)) {
      const written = String(node?.value ?? "");
      return { ...place, kind: "text", text: written, isBlank: written === "" && (node?.type ?? "PLAIN") === "PLAIN" };
    }
    const entries = new Map<string, Node>();
    for (const { key, value } of node.items) {
      if (!isScalar(key)) throw mistake(place, "a key is not a plain word", QUOTE_IT);
      const keyPlace = placeOf(key.range[0]);
      entries.set(String(key.value), { ...convert(value, keyPlace), ...keyPlace });
    }
    return { ...place, kind: "map", entries };
  };
  return convert(contents, placeOf(0));
}
