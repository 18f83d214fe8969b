// Java wants the file named after its public class, and the class to run named in full.
import { basename, dirname, extname, join } from "node:path";
import { decodeText } from "../../base/text.ts";
import type { Job, Recipe } from "../job.ts";
import { compileByTable, launchByTable, sourcesAmong } from "./plain.ts";

/** Taken out first, so that a literal is matched with no backtracking, however long it is. */
const ESCAPE = /\\[\\"']/g;
const COMMENT_OR_LITERAL = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"""[\s\S]*?(?:"""|$)|"[^"\n]*"?|'[^'\n]*'?/g;
const TOKEN = /[\p{L}\p{N}_$]+|[{}();.]/gu;
const TYPE_KEYWORDS = ["class", "interface", "enum", "record"];
/** File systems allow 255 bytes. */
const MAX_NAME_BYTES = 200;

interface JavaOutline {
  /** The name that javac requires of the file. */
  readonly publicType: string | undefined;
  /** Binary names of the types that declare `main`, the likeliest first. */
  readonly mainTypes: readonly string[];
}

function outlineJava(text: string, fileName: string): JavaOutline {
  const tokens: string[] = text.replace(ESCAPE, "_").replace(COMMENT_OR_LITERAL, " ").match(TOKEN) ?? [];
  const scopes: (string | undefined)[] = [];
  const mains: string[] = [];
  // From Java 25 on these can be run too, but only when there is nothing better.
  const bareMains: string[] = [];
  let [prefix, isPublic] = ["", false];
  let publicType: string | undefined;
  let declared: string | undefined;
  for (const [index, token] of tokens.entries()) {
    const [before, after = ""] = [tokens[index - 1], tokens[index + 1]];
    if (token === "package" && index === 0) prefix = `${tokens.slice(1, tokens.indexOf(";")).join("")}.`;
    else if (token === "public") isPublic = true;
    else if (TYPE_KEYWORDS.includes(token) && before !== "." && /^[\p{L}_$]/u.test(after)) {
      declared = after;
      if (isPublic && scopes.length === 0) publicType ??= after;
    } else if (token === "main" && before === "void" && after === "(" && scopes.length < 16 && scopes.every(Boolean)) {
      const takesArguments = tokens.slice(index + 2, index + 8).includes("String");
      (takesArguments ? mains : bareMains).push(scopes.join("$"));
    }
    if (token === "{") scopes.push(declared);
    if (token === "}") scopes.pop();
    if ("{};".includes(token)) [declared, isPublic] = [undefined, false];
  }
  const likelyLast = ["Solution", basename(fileName, extname(fileName)), "Main", publicType];
  const byRank = (left: string, right: string): number => likelyLast.lastIndexOf(right) - likelyLast.lastIndexOf(left);
  return {
    publicType,
    mainTypes: [...mains.sort(byRank), ...bareMains.sort(byRank)].map((name) => prefix + (name || "Main")),
  };
}

export function javaRecipe(job: Job): Recipe {
  const { companions = {}, stagedAs } = job.source;
  // javac refuses a byte-order mark, and comments in a legacy encoding, that the student's own IDE accepts.
  const text = decodeText(job.source.bytes);
  const { publicType = "Main", mainTypes } = outlineJava(text, job.source.name);
  const wanted = join(
    dirname(stagedAs ?? "."),
    `${Buffer.byteLength(publicType) > MAX_NAME_BYTES ? "Main" : publicType}.java`,
  );
  const source = Object.hasOwn(companions, wanted) ? (stagedAs ?? "Solution.java") : wanted;
  const files = { ...companions, [source]: Buffer.from(text) };
  const mainOf = (name: string): readonly string[] =>
    outlineJava(decodeText(files[name] ?? new Uint8Array()), name).mainTypes;
  const [main] = job.options.entry
    ? mainOf(job.options.entry)
    : [...mainTypes, ...sourcesAmong(job, companions).flatMap(mainOf)];
  return {
    files,
    source,
    settings: [main ?? ""],
    async compile(folder) {
      const result = await compileByTable(job, folder, { sources: sourcesAmong(job, files) });
      if (!result.ok || main) return result;
      return { ok: false, log: `${source}: error: no class has a main method\n` };
    },
    launch: async (folder) => launchByTable(job, folder, main),
  };
}
