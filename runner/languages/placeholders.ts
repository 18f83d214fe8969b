export type Values = Readonly<Record<string, string | readonly string[]>>;

/** Fills in `{name}`. One pass, so that a value is never itself taken for a template. */
export function fill(template: string, values: Values): string {
  return template.replace(/\{(\w+)\}/g, (whole, name: string) =>
    Object.hasOwn(values, name) ? String(values[name]) : whole,
  );
}

/** A word that is just the name of a list becomes that list's words. */
export function fillWords(templates: readonly string[], values: Values): string[] {
  return templates.flatMap((template) => {
    const list = /^\{\w+\}$/.test(template) ? values[template.slice(1, -1)] : undefined;
    return typeof list === "object" ? list : fill(template, values);
  });
}

export function fillEnvironment(templates: Readonly<Record<string, string>>, values: Values): Record<string, string> {
  return Object.fromEntries(Object.entries(templates).map(([name, template]) => [name, fill(template, values)]));
}
