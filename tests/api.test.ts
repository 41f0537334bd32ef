// A line that goes from a snapshot, or changes, may break a program. `npm run docs` writes them anew.
import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { packages, repository } from "./support/packages.js";

const entriesOf = ({ name, folder, exports = {} }) =>
  Object.entries(exports)
    .filter(([entry, { types }]) => types && entry !== "./internal")
    .map(([entry, { types }]) => ({ specifier: name + entry.slice(1), file: join(repository, folder, types) }));

const libraries = packages.filter((each) => entriesOf(each).length > 0);
const program = ts.createProgram(
  libraries.flatMap(entriesOf).map(({ file }) => file),
  { module: ts.ModuleKind.NodeNext, strict: true, types: ["node"], skipLibCheck: true },
);
const checker = program.getTypeChecker();
const FORMAT = ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.UseAliasDefinedOutsideCurrentScope;
const nameOf = (type, flags = 0) => checker.typeToString(type, undefined, FORMAT | flags);
/** The relay's part of the adapter contract is declared in @xcaf/relay, and published by core. */
const foldersOf = ({ name, folder }) => (name === "@xcaf/core" ? [folder, "packages/relay"] : [folder]);
const isDeclaredIn = (library, symbol) =>
  symbol?.declarations?.some((node) =>
    foldersOf(library).some((folder) => node.getSourceFile().fileName.includes(`/${folder}/dist/`)),
  );
const isPublic = (member) => !member.getJsDocTags().some(({ name }) => name === "internal");

/** The exports, then each of the package's own named types that they lead to, exported or not. */
function apiOf(library) {
  const reached = new Set();
  const named = new Map();
  const lineOf = (symbol) => {
    const type = checker.getTypeOfSymbol(symbol);
    reach(type);
    const optional = symbol.flags & ts.SymbolFlags.Optional;
    // The name of a member such as `Symbol.iterator` ends in a number that any other change can move.
    return `${symbol.name.replace(/@\d+$/, "")}${optional ? "?" : ""}: ${optional ? nameOf(type).replace(/ \| undefined$/, "") : nameOf(type)}`;
  };
  function reach(type) {
    if (reached.has(type)) return;
    reached.add(type);
    const isReference = type.objectFlags & ts.ObjectFlags.Reference;
    const inner = [type.types, type.aliasTypeArguments, isReference && checker.getTypeArguments(type)];
    for (const each of inner.flatMap((types) => types || [])) reach(each);
    const symbol = type.aliasSymbol ?? type.symbol;
    if (!isDeclaredIn(library, symbol) || type.isTypeParameter()) return;
    for (const signature of type.getCallSignatures()) {
      signature.parameters.forEach(lineOf);
      reach(signature.getReturnType());
    }
    const hasMembers = !type.isUnion() && type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection);
    const members =
      hasMembers && !checker.isArrayLikeType(type) ? type.getProperties().filter(isPublic).map(lineOf).sort() : [];
    const shape =
      members.length > 0 ? ["", ...members].join("\n  ") : ` = ${nameOf(type, ts.TypeFormatFlags.InTypeAlias)}`;
    if (type.aliasSymbol || symbol.flags & ts.SymbolFlags.Interface) named.set(nameOf(type), shape);
  }

  const sections = entriesOf(library).map(({ specifier, file }) => {
    const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)));
    const lines = exported.map((alias) => {
      const symbol = alias.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : alias;
      if (symbol.flags & ts.SymbolFlags.Value) return lineOf(symbol).replace(symbol.name, alias.name);
      reach(checker.getDeclaredTypeOfSymbol(symbol));
      return `type ${alias.name}`;
    });
    return `# ${specifier}\n\n${lines.sort().join("\n")}\n`;
  });
  return [...sections, ...[...named].map(([name, shape]) => `${name}${shape}\n`).sort()].join("\n");
}

test("the public API is as recorded", async () => {
  const isAdapter = ({ name }) => /adapter-(?!kit)/.test(name);
  const groups = [
    ["adapters", libraries.filter(isAdapter)],
    ...libraries.filter((each) => !isAdapter(each)).map((each) => [each.name.replace("@xcaf/", ""), [each]]),
  ];
  for (const [name, members] of groups)
    await expect(members.map(apiOf).join("\n")).toMatchFileSnapshot(`api/${name}.txt`);
});
