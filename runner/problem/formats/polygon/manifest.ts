import { parseXml, XmlElement } from "@rgrove/parse-xml";
import * as z from "zod";
import { DicastError } from "../../../base/errors.ts";
import { bytesField, checked, MAX_TESTS, numberField, pointsField, timeField } from "../assemble.ts";
import { manifestText } from "../files.ts";

const flagField = z.stringbool().default(false);
const sourceSchema = z.object({ path: z.string(), type: z.string().default("") });
export type SourceFile = z.output<typeof sourceSchema>;

const testSchema = z.object({
  cmd: z.string().optional(),
  "from-file": z.string().optional(),
  sample: flagField,
  group: z.string().optional(),
  points: pointsField.optional(),
});

const groupSchema = z.object({
  name: z.string(),
  points: pointsField.optional(),
  "points-policy": z.enum(["complete-group", "each-test"]).default("each-test"),
  dependencies: z.array(z.string()),
});

const schema = z.object({
  "short-name": z.string().optional(),
  names: z.array(z.object({ language: z.string(), value: z.string() })),
  statements: z.array(z.object({ language: z.string(), path: z.string() })),
  "input-file": z.string().default(""),
  "output-file": z.string().default(""),
  "treat-points-from-checker-as-percent": flagField,
  "run-count": numberField().default(1),
  "time-limit": timeField(1),
  "memory-limit": bytesField(1),
  "test-count": numberField((number) => number.int().min(0).max(MAX_TESTS)).optional(),
  "input-path-pattern": z.string(),
  "answer-path-pattern": z.string(),
  otherTestsets: z.array(z.string()),
  tests: z.array(testSchema).max(MAX_TESTS),
  groups: z.array(groupSchema).max(1000),
  resources: z.array(z.object({ path: z.string(), "for-types": z.string().default(""), assets: z.array(z.string()) })),
  executables: z.array(sourceSchema),
  checker: z.object({ name: z.string().default(""), source: sourceSchema.optional() }).optional(),
  interactor: sourceSchema.optional(),
  validators: z.array(sourceSchema),
  solutions: z.array(z.object({ tag: z.string(), source: sourceSchema, extraTags: z.number() })),
});

export type Manifest = z.output<typeof schema> & { readonly path: string };

/** The elements at the end of a path such as `tests/test`. */
function select(parent: XmlElement | undefined, path: string): XmlElement[] {
  const step = (elements: XmlElement[], name: string): XmlElement[] =>
    elements.flatMap(({ children }) =>
      children.filter((child): child is XmlElement => child instanceof XmlElement && child.name === name),
    );
  return path.split("/").reduce(step, parent ? [parent] : []);
}

function parseRoot(path: string): XmlElement {
  const text = manifestText(path);
  let root: XmlElement | null;
  try {
    root = parseXml(text.trimStart()).root;
  } catch (error) {
    const cause =
      error instanceof RangeError ? "its elements are nested too deeply" : (error as Error).message.split("\n")[0];
    throw new DicastError(`${path} is not XML: ${cause}`);
  }
  if (root?.name !== "problem") throw new DicastError(`${path} is not Polygon's: its root element is not <problem>`);
  return root;
}

export function readManifest(path: string): Manifest {
  const root = parseRoot(path);
  const attributes = (parent: XmlElement | undefined, elements: string) =>
    select(parent, elements).map((element) => ({ ...element.attributes }));
  const testsets = select(root, "judging/testset");
  const testset = testsets.find(({ attributes }) => attributes.name === "tests");
  if (!testset) throw new DicastError(`${path} has no <testset name="tests">`);
  const fields = ["time-limit", "memory-limit", "test-count", "input-path-pattern", "answer-path-pattern"];
  const [checker] = select(root, "assets/checker");
  const manifest = {
    ...root.attributes,
    ...attributes(root, "judging")[0],
    ...Object.fromEntries(fields.map((field) => [field, select(testset, field)[0]?.text.trim()])),
    names: attributes(root, "names/name"),
    statements: attributes(root, "statements/statement"),
    otherTestsets: testsets.filter((other) => other !== testset).map(({ attributes }) => attributes.name),
    tests: attributes(testset, "tests/test"),
    groups: select(testset, "groups/group").map((group) => ({
      ...group.attributes,
      dependencies: attributes(group, "dependencies/dependency").map((dependency) => dependency.group),
    })),
    resources: select(root, "files/resources/file").map((file) => ({
      ...file.attributes,
      assets: attributes(file, "assets/asset").map((asset) => asset.name),
    })),
    executables: attributes(root, "files/executables/executable/source"),
    checker: checker && { ...checker.attributes, source: attributes(checker, "source")[0] },
    interactor: attributes(root, "assets/interactor/source")[0],
    validators: attributes(root, "assets/validators/validator/source"),
    solutions: select(root, "assets/solutions/solution").map((solution) => ({
      ...solution.attributes,
      source: attributes(solution, "source")[0],
      extraTags: select(solution, "extra-tags/extra-tag").length,
    })),
  };
  return { ...checked(manifest, schema, path), path };
}
