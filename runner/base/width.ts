import { stripVTControlCharacters } from "node:util";
import { eastAsianWidth } from "get-east-asian-width";

/** Terminal columns. Splitting into graphemes would be more exact for joined emoji, but costs 15 ms to set up. */
export function displayWidth(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  const visible = stripVTControlCharacters(text).replace(/[\p{Mn}\p{Me}\p{Cf}]/gu, "");
  return [...visible].reduce((width, character) => width + eastAsianWidth(character.codePointAt(0) ?? 0), 0);
}
