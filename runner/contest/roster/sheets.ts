import { readFileSync, statSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { DicastError } from "../../base/errors.ts";
import { formatSize, MiB } from "../../base/units.ts";
import { undressed } from "./csv.ts";

const MAX_FILE_BYTES = 8 * MiB;
const MAX_UNPACKED_BYTES = 64 * MiB;
const SEPARATORS = [",", ";", "\t", "|"];
const RESAVE = 'Save it as .xlsx or as "CSV UTF-8".';

/** Rows of trimmed cells, empty rows too, so that an index is a spreadsheet's row number less one. */
export type Sheet = readonly (readonly string[])[];

/** The tables that a file may hold: each sheet of a workbook, or a CSV file as read with each separator. */
export async function readSheets(path: string): Promise<(Sheet | DicastError)[]> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new DicastError(`${path} is not a file`);
  if (stats.size > MAX_FILE_BYTES) throw new DicastError(`${path} is larger than ${formatSize(MAX_FILE_BYTES)}`);
  const bytes = readFileSync(path);
  if (bytes.toString("latin1", 0, 4) === "PK\x03\x04") return readWorkbook(path, bytes);
  const text = new TextDecoder().decode(bytes);
  const damaged = text.search(/[\0\ufffd]/);
  if (damaged >= 0) {
    throw new DicastError(`${path}: line ${text.slice(0, damaged).split("\n").length} is not UTF-8 text`, RESAVE);
  }
  return SEPARATORS.map((delimiter) => readCsv(path, text, delimiter));
}

function readCsv(path: string, text: string, delimiter: string): Sheet | DicastError {
  try {
    const lenient = { relax_column_count: true, relax_quotes: true, ltrim: delimiter !== "\t" };
    const rows: string[][] = parse(text, { delimiter, record_delimiter: ["\r\n", "\n", "\r"], ...lenient });
    return rows.map((row) => row.map(cellText));
  } catch (error) {
    const row = ((error as { records?: number }).records ?? 0) + 1;
    return new DicastError(`${path}: row ${row} opens a quotation mark and does not close it`);
  }
}

async function readWorkbook(path: string, bytes: Buffer): Promise<Sheet[]> {
  const [{ fromBufferPromise }, { default: readExcelFile }] = await Promise.all([
    import("yauzl"),
    import("read-excel-file/node"),
  ]);
  try {
    let unpacked = 0;
    for await (const entry of (await fromBufferPromise(bytes)).eachEntry()) unpacked += entry.uncompressedSize;
    if (unpacked > MAX_UNPACKED_BYTES) throw new Error(`it unpacks to more than ${formatSize(MAX_UNPACKED_BYTES)}`);
    // Numbers stay as written, since a long student number does not survive as a double.
    const sheets = await readExcelFile(bytes, { parseNumber: (digits: string) => digits });
    return sheets.map(({ data }) => data.map((row) => row.map(cellText)));
  } catch (error) {
    throw new DicastError(`${path} cannot be read as an Excel workbook: ${(error as Error).message}`, RESAVE);
  }
}

function cellText(value: unknown): string {
  const text = value instanceof Date ? value.toISOString().slice(0, 10) : String(value ?? "");
  return undressed(text)
    .replace(/[\u200b\ufeff]/g, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .normalize();
}
