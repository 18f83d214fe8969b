// Reading a student's source for slips. The text is Latin-1, so that any bytes survive a repair.

export type Direction = "input" | "output";

/** A place where a source opens a file. */
export interface Opening {
  readonly direction: Direction;
  /** Absent when the name is put together by a macro or at run time. */
  readonly name?: string;
  /** A `freopen` whose name, mode and stream disagree on the direction. */
  readonly muddled?: boolean;
  readonly start: number;
  readonly end: number;
  /** What to put between `start` and `end` so that it opens another file. */
  readonly rewrite: (name: string) => string;
}

const QUOTED = String.raw`"(?:\\.|[^"\\\n]){0,500}"|'(?:\\.|[^'\\\n]){0,500}'`;
const STRINGS_AND_COMMENTS: Readonly<Record<string, RegExp>> = {
  pascal: /'[^'\n]*'|\/\/.*|\{[^}]*\}?|\(\*[\s\S]*?(?:\*\)|$)/g,
  python: new RegExp(`${QUOTED}|#.*`, "g"),
  c: new RegExp(String.raw`${QUOTED}|//.*|/\*[\s\S]*?(?:\*/|$)`, "g"),
};

const FREOPEN = /\bfreopen\s*\(\s*([^;\n]{1,200}?)\s*,\s*"(\w*)\+?"\s*,\s*(stdin|stdout)\s*\)/g;
const LITERAL = /(["'])([^"'\n]{0,200})\1/g;
/** What stands just before the name of a file that is opened in some other way. */
const OPENER =
  /(?:\b(ifstream|ofstream)\b[^;"']{0,60}[({]|\b(?:fopen|open|File\w*|PrintWriter)\s*\(|\bassign(?:file)?\s*\(\s*(\w+)\s*,)\s*$/i;

function blank(text: string): string {
  return text.replace(/[^\n]/g, " ");
}

/** The text with blanks in place of comments and of what the preprocessor leaves out, so that offsets still hold. */
export function activeText(text: string, family: string, onlineJudge: boolean): string {
  const pattern = STRINGS_AND_COMMENTS[family] ?? STRINGS_AND_COMMENTS.c;
  const code = text.replace(pattern, (found) => (/^["']/.test(found) ? found : blank(found)));
  const defined = new Set(onlineJudge ? ["ONLINE_JUDGE"] : []);
  /** Undefined for a condition that is beyond us; both of its branches are kept. */
  const conditions: (boolean | undefined)[] = [];
  return code.replace(/.+/g, (line) => {
    const [, directive, rest] = /^\s*#\s*(\w+)\s*(.*)/.exec(line) ?? [];
    const name = /^(?:!?\s*defined\W*)?(\w+)/.exec(rest ?? "")?.[1] ?? "";
    const isDefined = defined.has(name) || /^(__linux__|__GNUC__|__cplusplus)$/.test(name);
    if (directive === "ifdef" || directive === "ifndef") conditions.push(isDefined === (directive === "ifdef"));
    else if (directive === "if") conditions.push(truthOf(rest.trim(), isDefined));
    else if (directive === "else" || directive === "elif") {
      const before = conditions.pop();
      conditions.push(before === undefined ? undefined : !before);
    } else if (directive === "endif") conditions.pop();
    if (conditions.includes(false)) return blank(line);
    if (directive === "define") defined.add(name);
    return line;
  });
}

function truthOf(condition: string, isDefined: boolean): boolean | undefined {
  if (/^\d+$/.test(condition)) return Number(condition) !== 0;
  return /^!?\s*defined\W*\w+\W*$/.test(condition) ? isDefined !== condition.startsWith("!") : undefined;
}

function directionByName(name: string): Direction | undefined {
  if (/[.,_]in\s*(\.txt)?$|^in(put)?\.txt$/i.test(name)) return "input";
  return /[.,_](out|ans)\s*(\.txt)?$|^out(put)?\.txt$/i.test(name) ? "output" : undefined;
}

export function openingsIn(code: string): Opening[] {
  const reopenings = [...code.matchAll(FREOPEN)].map(({ 0: call, 1: argument, 2: mode, 3: stream, index }): Opening => {
    const name = /^"([^"]*)"$/.exec(argument)?.[1];
    const byStream: Direction = stream === "stdin" ? "input" : "output";
    const byMode: Direction = mode.startsWith("r") ? "input" : "output";
    const direction = byStream === byMode ? byStream : (directionByName(name ?? "") ?? byStream);
    const rest = direction === "input" ? '"r", stdin' : '"w", stdout';
    const muddled = byStream !== byMode || !/^[rwa]/.test(mode);
    return {
      direction,
      name,
      muddled,
      start: index,
      end: index + call.length,
      rewrite: (to) => `freopen("${to}", ${rest})`,
    };
  });
  const others = [...code.matchAll(LITERAL)].flatMap(({ 0: literal, 1: quote, 2: name, index: start }): Opening[] => {
    const end = start + literal.length;
    const opener = OPENER.exec(code.slice(Math.max(0, start - 100), start));
    const isReopened = (): boolean => reopenings.some((call) => call.start <= start && start < call.end);
    const byUse = opener ? directionByUse(opener[1] ?? opener[2], code.slice(end, end + 20)) : undefined;
    const direction = byUse ?? directionByName(name);
    if (!direction || isReopened()) return [];
    const isWhole = !name.startsWith(".") || name.includes("/");
    return [{ direction, name: isWhole ? name : undefined, start, end, rewrite: (to) => quote + to + quote }];
  });
  return [...reopenings, ...others];
}

/** By the type or the variable before a name, or the mode after it. */
function directionByUse(subject: string | undefined, after: string): Direction | undefined {
  if (/^(ifstream|input)$/i.test(subject ?? "") || /^\s*,\s*["']r/.test(after)) return "input";
  return /^(ofstream|output)$/i.test(subject ?? "") || /^\s*,\s*["'][wa]/.test(after) ? "output" : undefined;
}
