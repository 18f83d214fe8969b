import { existsSync, readFileSync, realpathSync } from "node:fs";
import { dirname, extname, resolve } from "node:path";
import { unescape as unescapeAddress } from "node:querystring";
import { contentHead, contentSize } from "../../base/content.ts";
import { decodeText, readText } from "../../base/text.ts";
import { KiB } from "../../base/units.ts";
import type { Preview } from "../../judge/result.ts";
import { attachmentsOf, isOwnFile } from "../../problem/attachments.ts";
import type { Problem, Statement } from "../../problem/model.ts";
import { renderMarkdown, renderMath } from "./markdown.ts";
import { markdownFromTex } from "./tex.ts";

const SHOWN_SAMPLE_BYTES = 16 * KiB;
const BEST_FIRST: readonly Statement["type"][] = ["markdown", "html", "pdf", "tex", "text"];
const PICTURE_TYPES: Readonly<Record<string, string>> = {
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".jpeg": "image/jpeg",
  ".gif": "image/gif",
  ".webp": "image/webp",
  ".svg": "image/svg+xml",
  ".pdf": "application/pdf",
};
const STYLESHEET_TYPES = { ".css": "text/css" };

type ShownStatement = { readonly language: string } & (
  | { readonly html: string }
  | { readonly text: string }
  /** A whole document, for a frame. */
  | { readonly document: string }
);

interface HandoutFile {
  readonly type: string;
  read(): Uint8Array;
}

interface Sample {
  readonly input: Preview & { readonly href: string };
  readonly answer?: Preview & { readonly href: string };
}

/** All that contestants get of a problem. No file is served that is not listed here. */
export class Handout {
  readonly problem: Problem;
  readonly samples: readonly Sample[];
  readonly attachments: readonly { readonly name: string; readonly href: string }[];
  readonly #base: string;
  readonly #files = new Map<string, HandoutFile>();
  #statements: ShownStatement[] | undefined;

  /** `base` is the address under which `file` is served. */
  constructor(problem: Problem, base: string) {
    this.problem = problem;
    this.#base = base;
    const offer = (name: string, path: string) => {
      const totalBytes = contentSize({ path });
      const text = decodeText(contentHead({ path }, SHOWN_SAMPLE_BYTES)).replaceAll("\r\n", "\n");
      const href = this.#offer(name, "text/plain; charset=utf-8", () => readFileSync(path));
      return { text, totalBytes, cut: totalBytes > SHOWN_SAMPLE_BYTES, href };
    };
    this.samples = problem.tests
      .filter(({ sample }) => sample)
      .map(({ input, answer }, index) => ({
        input: offer(`sample${index + 1}.in`, input.path),
        answer: answer && offer(`sample${index + 1}.ans`, answer.path),
      }));
    this.attachments = attachmentsOf(problem).map(({ name, path }, index) => ({
      name,
      href: this.#offer(`attachment${index + 1}`, "application/octet-stream", () => readFileSync(path)),
    }));
  }

  /** An interactor or a further pass needs an input that the setter wrote. */
  get takesOwnInput(): boolean {
    return !this.problem.interactor && (this.problem.passes ?? 1) === 1;
  }

  /** One for each language. */
  get statements(): readonly ShownStatement[] {
    const best = this.problem.statements.toSorted(
      (left, right) => BEST_FIRST.indexOf(left.type) - BEST_FIRST.indexOf(right.type),
    );
    this.#statements ??= best
      .filter(({ language }, index) => best.findIndex((other) => other.language === language) === index)
      .map((statement, index) => this.#show(statement, index));
    return this.#statements;
  }

  file(name: string): HandoutFile | undefined {
    // Rendering the statements is what lists their pictures.
    return this.statements && this.#files.get(name);
  }

  #show({ language, type, path }: Statement, index: number): ShownStatement {
    if (type === "pdf") {
      return {
        language,
        document: this.#offer(`statement${index + 1}.pdf`, "application/pdf", () => readFileSync(path)),
      };
    }
    const text = readText(path);
    const locate = (address: string, types = PICTURE_TYPES): string =>
      this.#offerLinked(dirname(path), address, types) ?? address;
    if (type === "text") return { language, text };
    if (type !== "html")
      return {
        language,
        html: renderMarkdown(type === "tex" ? markdownFromTex(text) : text, (address) => locate(address)),
      };
    const body = text
      .replace(/<!--.*?-->|<script\b.*?<\/script>/gis, "")
      .replace(/(<img\b[^>]*?\bsrc=")([^"]+)/gi, (_, before, address) => before + locate(address))
      .replace(/(<link\b[^>]*?\bhref=")([^"]+)/gi, (_, before, address) => before + locate(address, STYLESHEET_TYPES))
      .replace(/(\${6}|\${3})(.+?)\1/gs, (_, fence, tex) => {
        return renderMath(
          tex.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&"),
          fence.length > 3,
        );
      });
    const page = Buffer.from(`<!doctype html><link rel="stylesheet" href="/assets/math.browser.css">${body}`);
    return { language, document: this.#offer(`statement${index + 1}.html`, "text/html; charset=utf-8", () => page) };
  }

  #offerLinked(folder: string, address: string, types: typeof PICTURE_TYPES): string | undefined {
    const named = resolve(folder, unescapeAddress(address));
    const path = ["", ...Object.keys(types)].map((suffix) => named + suffix).find((each) => existsSync(each));
    if (!path || !isOwnFile(this.problem, path)) return undefined;
    const real = realpathSync(path);
    const extension = extname(real).toLowerCase();
    const type = types[extension];
    return type && this.#offer(`linked${this.#files.size}${extension}`, type, () => readFileSync(real));
  }

  #offer(name: string, type: string, read: () => Uint8Array): string {
    this.#files.set(name, { type, read });
    return `${this.#base}/${name}`;
  }
}
