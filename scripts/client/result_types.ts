// The type of each command's `--json` fields, as the compiler infers it from the command's `run`.
import ts from "typescript";
import { removeIfThere } from "../../backends/os/files.ts";

const ROOT = Deno.realPathSync(`${import.meta.dirname}/../..`);
const PRIMITIVE = ts.TypeFlags.StringLike | ts.TypeFlags.NumberLike | ts.TypeFlags.BooleanLike | ts.TypeFlags.Null |
  ts.TypeFlags.Undefined | ts.TypeFlags.Never;

/** With no names in it but the language's own. `outer` has the types that it is inside of. */
function spelt(type: ts.Type, checker: ts.TypeChecker, outer: ts.Type[] = []): string {
  const inner = (each: ts.Type): string => spelt(each, checker, [...outer, type]);
  if (type.flags & ts.TypeFlags.Boolean) return "boolean";
  if (type.isUnion()) {
    return [...new Set(type.types.map(inner))].sort().join(" | ").replace(/\bfalse \| (.*)true\b/, "$1boolean");
  }
  if (type.flags & PRIMITIVE) return checker.typeToString(type);
  if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection)) || outer.includes(type)) return "unknown";
  const items = checker.isArrayLikeType(type)
    ? checker.getTypeArguments(type as ts.TypeReference).map(inner)
    : undefined;
  if (items) return checker.isTupleType(type) ? `[${items.join(", ")}]` : `Array<${items[0]}>`;
  const fields = type.getProperties().filter(({ name }) => !name.startsWith("__@")).flatMap((field) => {
    const kinds = inner(checker.getTypeOfSymbol(field));
    const present = kinds.replace(/^undefined( \| |$)| \| undefined$/, "");
    return present === "" ? [] : [`${JSON.stringify(field.name)}${present === kinds ? "" : "?"}: ${present}`];
  });
  const index = type.getStringIndexType();
  return `{ ${[...fields, ...index ? [`[key: string]: ${inner(index)}`] : []].join("; ")} }`;
}

/** By the command's name. */
export async function resultTypes(): Promise<Map<string, string>> {
  const denoTypes = Deno.makeTempFileSync({ suffix: ".d.ts" });
  Deno.writeFileSync(denoTypes, (await new Deno.Command(Deno.execPath(), { args: ["types"] }).output()).stdout);
  const zod = new URL(import.meta.resolve("zod/mini"));
  const program = ts.createProgram([`${ROOT}/commands/registry.ts`, `${ROOT}/std.d.ts`, denoTypes], {
    strict: true,
    noEmit: true,
    allowImportingTsExtensions: true,
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    types: [],
    paths: { "zod/mini": [zod.pathname] },
  });
  removeIfThere(denoTypes);
  const checker = program.getTypeChecker();
  const types = new Map<string, string>();
  for (
    const { expression } of program.getSourceFiles().flatMap(({ statements }) =>
      statements.filter(ts.isExportAssignment)
    )
  ) {
    if (!ts.isCallExpression(expression) || expression.expression.getText() !== "defineCommand") continue;
    const [definition] = checker.getResolvedSignature(expression)!.getParameters();
    const [, result] = checker.getTypeArguments(checker.getTypeOfSymbol(definition) as ts.TypeReference);
    types.set(expression.getText().match(/name: "(.+?)"/)![1], spelt(result, checker));
  }
  return types;
}
