import { DicastError } from "../../base/errors.ts";
import { type Language, languageNamed, loadLanguages } from "../../languages/table.ts";
import { findToolchain } from "../../languages/toolchain.ts";
import type { LanguageFacts } from "../store/records.ts";

/** The first language of each family takes the id that the Contest API has for the family. */
const API_IDS: Readonly<Record<string, string>> = { python: "python3" };

/** Those named, or else all that are installed. `judgedHere` is false when workers do the compiling. */
export async function languagesOnOffer(
  named: readonly string[] | undefined,
  judgedHere: boolean,
): Promise<LanguageFacts[]> {
  const table = await loadLanguages();
  const usable = async (language: Language): Promise<Language[]> => {
    try {
      if (judgedHere || !named) await findToolchain(language);
      return [language];
    } catch (error) {
      if (named || !(error instanceof DicastError)) throw error;
      return [];
    }
  };
  const wanted = new Set(named?.map((name) => languageNamed(table, name)) ?? table);
  const offered = (await Promise.all([...wanted].map(usable))).flat();
  return offered.map(({ id, name, family, extensions }) => {
    const standard = API_IDS[family] ?? family;
    const takesIt =
      offered.find((other) => other.family === family)?.id === id && !offered.some((other) => other.id === standard);
    return {
      id,
      apiId: takesIt ? standard : id,
      name,
      family,
      extensions: extensions.map((each) => each.slice(1)),
      offered: true,
    };
  });
}
