import { stringify } from "csv-stringify/sync";

/** The first row is the headings. */
export type Table = readonly (readonly (string | number | null)[])[];

const LOOKS_LIKE_A_FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;
const LOOKS_LIKE_A_NUMBER = /^\d[\d ./:eE+-]*$/;
const SURVIVES_AS_A_NUMBER = /^[1-9]\d{0,10}$/;

/** CSV cannot say "this is text", so whatever Excel would run, or turn into a number or a date, is dressed. */
function dressed(text: string): string {
  if (LOOKS_LIKE_A_NUMBER.test(text) && !SURVIVES_AS_A_NUMBER.test(text)) return `="${text}"`;
  return LOOKS_LIKE_A_FORMULA.test(text) ? `'${text}` : text;
}

export function undressed(cell: string): string {
  if (cell.startsWith("'") && LOOKS_LIKE_A_FORMULA.test(cell.slice(1))) return cell.slice(1);
  const quoted = /^="(.*)"$/.exec(cell)?.[1] ?? "";
  return LOOKS_LIKE_A_NUMBER.test(quoted) ? quoted : cell;
}

/** A file that opens in Excel as it was written. Without the byte-order mark, Excel does not take it for UTF-8. */
export function csvFile(table: Table): string {
  return stringify([...table], {
    bom: true,
    record_delimiter: "windows",
    quoted_match: /[\r\n;\t]/,
    cast: { string: dressed },
  });
}
