import { statSync } from "node:fs";
import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument, visit } from "yaml";
import * as z from "zod";
import { DicastError } from "./errors.ts";
import { didYouMean } from "./suggest.ts";
import { readText } from "./text.ts";
import { formatSize, MiB, parseDuration, parseSize } from "./units.ts";

const MAX_YAML_BYTES = 4 * MiB;

/** What web pages and Chinese keyboards put in place of YAML's punctuation. It cannot be told apart by eye. */
const LOOK_ALIKES = [
  {
    pattern: /^[ -]*(\w+: *)?[\u00a0\u3000]/,
    hint: "This line has a no-break or full-width space. Type a plain one.",
  },
  { pattern: /^[ -]*\w+\uff1a/, hint: 'This line has a full-width colon. Type ": " in its place.' },
];

function parsedWith(parse: (text: string) => number, example: string): z.ZodType<number, string | number> {
  return z
    .union([z.string(), z.number()], {
      error: ({ input }) => (input === undefined ? undefined : `expected a value such as ${example}`),
    })
    .transform((value, context) => {
      try {
        return parse(String(value));
      } catch (error) {
        const { message, hint } = error as DicastError;
        context.addIssue({ code: "custom", message: `${message}. ${hint}` });
        return z.NEVER;
      }
    });
}

/** `2s`, read as milliseconds. */
export const durationField = parsedWith(parseDuration, "2s");
/** `256MB`, read as bytes. */
export const sizeField = parsedWith(parseSize, "256MB");
/** Text that may look like a number, as names and ids do. */
export const textField = z.union([z.string(), z.number()], { error: "expected text" }).transform(String);

/** One of some words, in any case. */
export function choiceField<const Word extends string>(words: readonly Word[]): z.ZodType<Word> {
  const asListed = (given: unknown): unknown =>
    words.find((word) => typeof given === "string" && word.toLowerCase() === given.toLowerCase()) ?? given;
  return z.preprocess(asListed, z.enum(words));
}

/** Reads a YAML file against a schema. A fault is reported with its line and, for a mistyped key, the likely one. */
export function readYamlFile<Schema extends z.ZodType>(path: string, schema: Schema): z.output<Schema> {
  if (statSync(path).size > MAX_YAML_BYTES)
    throw new DicastError(`${path} is larger than ${formatSize(MAX_YAML_BYTES)}`);
  return parseYaml(readText(path), path, schema);
}

export function parseYaml<Schema extends z.ZodType>(text: string, path: string, schema: Schema): z.output<Schema> {
  if (text.includes("\0")) throw new DicastError(`${path} is not UTF-8 text`, "Save it with the encoding UTF-8.");
  const lineCounter = new LineCounter();
  // A lone CR ends a line in YAML, but not for this parser.
  const source = text.replace(/\r\n?/g, "\n");
  const document = parseDocument(source, { lineCounter, prettyErrors: false, merge: true, logLevel: "error" });
  const fault = (offset: number, message: string): DicastError => {
    const { line, col } = lineCounter.linePos(offset);
    const written = source.split("\n")[line - 1] ?? "";
    const lookAlike = LOOK_ALIKES.find(({ pattern }) => pattern.test(written));
    return new DicastError(`${path}:${line}:${col}: ${message}`, lookAlike?.hint);
  };
  const [syntaxError] = document.errors;
  if (syntaxError) throw fault(syntaxError.pos[0], syntaxError.message);

  const result = schema.safeParse(plainValue(document, path) ?? {}, { error: describeIssue });
  if (result.success) return result.data;
  // A mistyped key also shows up as a missing one; the typo is the cause.
  const { issues } = result.error;
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  const keys = issue.code === "unrecognized_keys" ? [...issue.path, issue.keys[0]] : issue.path;
  const subject = issue.path.length > 0 ? `${issue.path.join(".")}: ` : "";
  throw fault(offsetOf(document, keys), subject + issue.message);
}

function plainValue(document: Document, path: string): unknown {
  try {
    // YAML reads `01` as 1, which would rename a test or a team.
    visit(document, {
      Scalar(_, node) {
        if (typeof node.value === "number" && /^0\d+$/.test(node.source ?? "")) node.value = node.source;
      },
    });
    return document.toJS();
  } catch (error) {
    throw new DicastError(`${path}: ${(error as Error).message}`);
  }
}

function describeIssue(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === "unrecognized_keys") {
    const known = issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape) : [];
    return `unknown key "${issue.keys[0]}". ${didYouMean(issue.keys[0], known) ?? `The keys are: ${known.join(", ")}.`}`;
  }
  if (issue.input === undefined) return "this key is required";
  if (issue.code === "invalid_value")
    return `expected one of ${issue.values.join(", ")}, not ${JSON.stringify(issue.input)}`;
  return undefined;
}

/** Where the key is written, or else its nearest parent. */
function offsetOf(document: Document, keys: readonly PropertyKey[]): number {
  if (keys.length === 0) return 0;
  const parent = document.getIn(keys.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === keys.at(-1))?.key
    : document.getIn(keys, true);
  return isNode(node) && node.range ? node.range[0] : offsetOf(document, keys.slice(0, -1));
}
