import { DicastError } from "../../base/errors.ts";
import { readSheets, type Sheet } from "./sheets.ts";

const MAX_ENTRIES = 20_000;
const MAX_CELL_LENGTH = 200;
const MAX_ROWS_ABOVE_HEADER = 50;
const FAULTS_SHOWN = 10;

/** Headings, in lower case and without spaces or punctuation. Where a file has several for a column, the first wins. */
const HEADINGS = {
  name: [
    "name",
    "teamname",
    "fullname",
    "studentname",
    "姓名",
    "队名",
    "队伍名称",
    "名称",
    "team",
    "student",
    "队伍",
    "选手",
  ],
  username: [
    "username",
    "login",
    "account",
    "用户名",
    "账号",
    "id",
    "teamid",
    "studentid",
    "学号",
    "考号",
    "准考证号",
    "编号",
  ],
  password: ["password", "密码"],
  role: ["role", "角色"],
  organization: [
    "organization",
    "organisation",
    "affiliation",
    "institution",
    "university",
    "school",
    "学校",
    "单位",
    "class",
    "班级",
  ],
  location: ["location", "seat", "room", "座位", "座位号"],
} as const;

type Column = keyof typeof HEADINGS;

/** Only the name is certain. Usernames differ even when case is ignored. */
export interface RosterEntry extends Readonly<Partial<Record<Column, string>>> {
  readonly name: string;
  readonly role: "team" | "jury";
  /** As a spreadsheet numbers it, for messages. */
  readonly row: number;
}

interface Table {
  readonly sheet: Sheet;
  readonly headerIndex: number;
  readonly columns: readonly (readonly [Column, number])[];
}

/** Every entry of a CSV or xlsx file; or none, with the number and fault of each bad row. */
export async function readRoster(path: string): Promise<RosterEntry[]> {
  const readings = await readSheets(path);
  const tables = readings.flatMap((sheet) => (sheet instanceof DicastError ? [] : (tableIn(sheet) ?? [])));
  const table = tables.sort(
    (left, right) =>
      right.columns.length - left.columns.length || width(right) - width(left) || overflows(left) - overflows(right),
  )[0];
  if (!table) {
    const hint =
      'Put "name" above the names. The columns username, password, role, organization and location are optional.';
    throw (
      readings.find((sheet) => sheet instanceof DicastError) ?? new DicastError(`${path} has no "name" column`, hint)
    );
  }
  const { entries, faults } = readTable(table);
  if (faults.length > 0) {
    const more = faults.length > FAULTS_SHOWN ? [`and ${faults.length - FAULTS_SHOWN} more`] : [];
    throw new DicastError([`${path} was not read:`, ...faults.slice(0, FAULTS_SHOWN), ...more].join("\n  "));
  }
  if (entries.length === 0) throw new DicastError(`${path} has no one below its headings`);
  if (entries.length > MAX_ENTRIES) throw new DicastError(`${path} has more than ${MAX_ENTRIES} entries`);
  return entries;
}

/** The header is the row near the top with the most headings. A title such as "Team" yields to "name" just below it. */
function tableIn(sheet: Sheet): Table | undefined {
  const candidates = sheet.slice(0, MAX_ROWS_ABOVE_HEADER).flatMap((cells, headerIndex) => {
    const headings = cells.map((cell) => cell.toLowerCase().replace(/[\s_.*:-]/g, ""));
    const columns = Object.entries(HEADINGS).flatMap(([column, spellings]) => {
      const spelling = spellings.find((each: string) => headings.includes(each));
      return spelling ? [[column as Column, headings.indexOf(spelling)] as const] : [];
    });
    const spelling = HEADINGS.name.findIndex((each) => headings.includes(each));
    return spelling < 0 ? [] : [{ sheet, headerIndex, columns, spelling }];
  });
  const [first, second] = candidates.sort((left, right) => right.columns.length - left.columns.length);
  const isTitle =
    second?.columns.length === first?.columns.length &&
    second?.spelling < first?.spelling &&
    !sheet.slice(first.headerIndex + 1, second.headerIndex).some((cells) => cells.some(Boolean));
  return isTitle ? second : first;
}

function width({ sheet, headerIndex }: Table): number {
  return sheet[headerIndex].length;
}

function overflows(table: Table): number {
  return table.sheet.slice(table.headerIndex).filter((cells) => cells.findLastIndex(Boolean) >= width(table)).length;
}

function readTable(table: Table): { entries: RosterEntry[]; faults: string[] } {
  const { sheet, headerIndex, columns } = table;
  const header = sheet[headerIndex];
  const entries: RosterEntry[] = [];
  const faults = columns
    .filter(([, index]) => header.lastIndexOf(header[index]) !== index)
    .map(([, index]) => `row ${headerIndex + 1}: two columns are headed "${header[index]}"`);
  const rowsByIdentity = new Map<string, number>();
  for (const [index, cells] of sheet.entries()) {
    const repeatsHeader = header.length > 1 && header.every((heading, column) => heading === cells[column]);
    if (index <= headerIndex || !cells.some(Boolean) || repeatsHeader) continue;
    // The end of a code block, which came along when the roster was pasted.
    if (cells.join("") === "```") continue;
    const given: Partial<Record<Column, string>> = Object.fromEntries(
      columns.flatMap(([column, at]) => (cells[at] ? [[column, cells[at]]] : [])),
    );
    const row = index + 1;
    const identity = given.username ? `the username "${given.username.toLowerCase()}"` : `the name "${given.name}"`;
    const earlier = rowsByIdentity.get(identity);
    rowsByIdentity.set(identity, earlier ?? row);
    const advice = given.username ? "" : "; to have both, give each a username";
    const fault =
      cells.findLastIndex(Boolean) >= header.length
        ? "there are more cells than headings; put quotation marks around a name that holds the separator"
        : (faultIn(given) ?? (earlier && `${identity} is in row ${earlier} too${advice}`));
    if (fault) faults.push(`row ${row}: ${fault}`);
    else
      entries.push({ ...given, name: given.name ?? "", role: /^jury$/i.test(given.role ?? "") ? "jury" : "team", row });
  }
  return { entries, faults };
}

function faultIn(given: Partial<Record<Column, string>>): string | undefined {
  if (!given.name) return "the name is empty";
  const long = Object.entries(given).find(([, text]) => text.length > MAX_CELL_LENGTH);
  if (long) return `the ${long[0]} is longer than ${MAX_CELL_LENGTH} characters`;
  if (given.role && !/^(team|jury)$/i.test(given.role)) return `the role is "${given.role}", not team or jury`;
  if (/^\d(\.\d+)?E\+?\d+$/.test(given.username ?? "")) {
    return `a spreadsheet has rounded the username to ${given.username}; format that column as text and type it again`;
  }
  return undefined;
}
