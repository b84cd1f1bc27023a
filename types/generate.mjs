// Writes NAME.d.ts here for each ../schemas/NAME.schema.json.
import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import { compile } from "json-schema-to-typescript";

const here = new URL("./", import.meta.url);
const schemas = new URL("../schemas/", here);
const SUFFIX = ".schema.json";

function adapt(_key, node) {
  if (typeof node?.description !== "string") return node;
  // The generator takes a schema that allows any value for one that allows any object.
  if (Object.keys(node).length === 1) return { ...node, tsType: "unknown" };
  // It also copies a type for each `$ref` that has a description beside it: Value1, Value2 and so on.
  const { $ref, ...rest } = node;
  return $ref ? { ...rest, anyOf: [{ $ref }] } : node;
}

const types = new Map();
for (const file of (await readdir(schemas)).filter((name) => name.endsWith(SUFFIX))) {
  const name = file.slice(0, -SUFFIX.length);
  const schema = JSON.parse(await readFile(new URL(file, schemas), "utf8"), adapt);
  const bannerComment = `// Generated from schemas/${file} by \`make types\`. Do not edit.`;
  types.set(`${name}.d.ts`, await compile(schema, name, { bannerComment }));
}
for (const file of await readdir(here)) {
  if (file.endsWith(".d.ts") && !types.has(file)) await rm(new URL(file, here));
}
for (const [file, text] of types) await writeFile(new URL(file, here), text);
