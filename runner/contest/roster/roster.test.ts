import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import writeExcelFile from "write-excel-file/node";
import { DicastError } from "../../base/errors.ts";
import { folderWith } from "../../testing/fixtures.ts";
import { csvFile } from "./csv.ts";
import { readRoster } from "./roster.ts";

const read = (content) => readRoster(join(folderWith({ "teams.csv": content }), "teams.csv"));
const pairs = (entries) => entries.map(({ username, name }) => [username, name]);
const EXPECTED = [
  ["007", "张三"],
  ["010", "Doe, Jane"],
  [undefined, "=1+1"],
];

test.each([
  ["plain", 'id,name\n007,张三\n010,"Doe, Jane"\n,=1+1\n'],
  ["semicolons, a title and empty rows", "Team;;\n\nID;Name;Notes\n007;张三;\n;;\n010;Doe, Jane;x\n;=1+1\n"],
  ["Windows", '\ufeffsep=,\r\nUser name, Team Name\r\n="007", 张三 \r\n010, "Doe, Jane"\r\n,=1+1'],
  ["a code block's fences", '```csv\nid,name\n007,张三\n010,"Doe, Jane"\n,=1+1\n```\n'],
  ["tabs and Chinese headings", "姓名\t学号\r张三\t007\rDoe, Jane\t010\r=1+1\t\r"],
])("a roster saved with %s", async (_, text) => {
  expect(pairs(await read(text))).toEqual(EXPECTED);
});

test("a workbook, with the roster on a later sheet", async () => {
  const path = join(folderWith(), "teams.xlsx");
  const rows = [
    ["Spring round"],
    [],
    ["id", "name"],
    ...EXPECTED.map((row) => row.map((cell) => cell ?? null)),
    [12, 34],
  ];
  await writeExcelFile([
    { sheet: "Notes", data: [["Fill in the next sheet"]] },
    { sheet: "Teams", data: rows },
  ]).toFile(path);
  expect(pairs(await readRoster(path))).toEqual([...EXPECTED, ["12", "34"]]);
});

test("a single column takes each line whole", async () => {
  expect((await read("name\nDoe, Jane\nTeam\n")).map(({ name }) => name)).toEqual(["Doe, Jane", "Team"]);
});

test("every bad row is named, and nothing is read", async () => {
  const text = "name,id,role\nA,1,\n,2,\nB,1,\n\nC,3,boss\nD,2.02301E+11,\nE,x,team,y\nF,,\nF,,\n";
  const { message } = await read(text).catch((error) => error);
  expect(message.split("\n  ").slice(1)).toEqual([
    "row 3: the name is empty",
    'row 4: the username "1" is in row 2 too',
    'row 6: the role is "boss", not team or jury',
    expect.stringMatching(/^row 7: a spreadsheet has rounded/),
    expect.stringMatching(/^row 8: there are more cells/),
    expect.stringMatching(/^row 10: the name "F" is in row 9 too/),
  ]);
});

test.each([
  [Buffer.from("name\n\xd5\xc5\xc8\xfd\n", "latin1"), /line 2 is not UTF-8/],
  ["Alice\nBob\n", /no "name" column/],
  ['name,id\nA,1\n"B,2\nC,3\n', /row 3 opens a quotation mark/],
  ["name\n", /no one below/],
  ["PK\x03\x04 cut short", /cannot be read as an Excel workbook/],
])("a file that is no roster is refused with the cause (%#)", async (content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});

test("any text gives entries with names, or a message", async () => {
  const piece = fc.constantFrom("name", "id", "role", ",", ";", '"', "\n", "\r\n", " ", "a", "张", "\t", "=");
  const property = fc.asyncProperty(fc.array(piece, { maxLength: 30, size: "max" }), async (pieces) => {
    const result = await read(`name${pieces.join("")}`).catch((error) => error);
    expect(result instanceof DicastError || result.every(({ name }) => name !== "")).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("what we write stays text in Excel, and reads back as it was", async () => {
  const names = ["=1+1", "-x", "007", "1/2", "202301010101", "42", "张三", 'a "b"; c'];
  const text = csvFile([["name"], ...names.map((name) => [name])]);
  expect(text.split("\r\n").slice(0, 7)).toEqual([
    "\ufeffname",
    "'=1+1",
    "'-x",
    '"=""007"""',
    '"=""1/2"""',
    '"=""202301010101"""',
    "42",
  ]);
  expect((await read(text)).map(({ name }) => name)).toEqual(names);
});
