// Parses each file as Godot 4 GDScript, and holds it to the engine's style guide and to static
// types. It stands in for gdlint, which Debian does not package.
const { readFileSync } = require("node:fs");
const Parser = require("tree-sitter");

const SNAKE = /^_?[a-z][a-z0-9_]*$/;
const NAMES = {
  function_definition: SNAKE,
  variable_statement: SNAKE,
  signal_statement: SNAKE,
  const_statement: /^[A-Z][A-Z0-9_]*$/,
  class_definition: /^[A-Z][A-Za-z0-9]*$/,
};
const TYPED = { function_definition: "return_type", variable_statement: "type" };

function* faultsOf(node) {
  const line = node.startPosition.row + 1;
  const name = node.childForFieldName("name")?.text;
  if (node.type === "ERROR" || node.isMissing) yield [line, "this is not Godot 4's syntax"];
  // A script that is loaded to serve as a type is named as a class is.
  const sort = /^const \w+ := preload\(".*\.gd"\)/.test(node.text) ? "class_definition" : node.type;
  if (name && NAMES[sort]?.test(name) === false) yield [line, `${name} is in the wrong case`];
  if (TYPED[node.type] && !node.childForFieldName(TYPED[node.type]))
    yield [line, `${name} has no type`];
  if (node.type === "identifier" && node.parent.type === "parameters"
      && node.parent.parent.type !== "set_body")
    yield [line, `${node.text} has no type`];
  for (const child of node.children) yield* faultsOf(child);
}

function* layoutFaults(text) {
  for (const [index, line] of text.split("\n").entries()) {
    if (line.replaceAll("\t", "    ").length > 100) yield [index + 1, "over 100 columns"];
    if (/^\t* |\s$/.test(line)) yield [index + 1, "spaces at the start or end"];
  }
}

const parser = new Parser();
parser.setLanguage(require("tree-sitter-gdscript"));
for (const path of process.argv.slice(2)) {
  const text = readFileSync(path, "utf8");
  const tree = parser.parse(text, undefined, { bufferSize: 2 * text.length + 1 });
  for (const [line, fault] of [...faultsOf(tree.rootNode), ...layoutFaults(text)]) {
    console.error(`${path}:${line}: ${fault}`);
    process.exitCode = 1;
  }
}
