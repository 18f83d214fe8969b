import { indentWithTab } from "@codemirror/commands";
import { HighlightStyle, indentUnit, type LanguageSupport, syntaxHighlighting } from "@codemirror/language";
import { Compartment, Prec } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { basicSetup, EditorView } from "codemirror";

const GRAMMARS: Readonly<Record<string, () => Promise<LanguageSupport>>> = {
  c: async () => (await import("@codemirror/lang-cpp")).cpp(),
  cpp: async () => (await import("@codemirror/lang-cpp")).cpp(),
  go: async () => (await import("@codemirror/lang-go")).go(),
  java: async () => (await import("@codemirror/lang-java")).java(),
  javascript: async () => (await import("@codemirror/lang-javascript")).javascript(),
  typescript: async () => (await import("@codemirror/lang-javascript")).javascript({ typescript: true }),
  python: async () => (await import("@codemirror/lang-python")).python(),
  rust: async () => (await import("@codemirror/lang-rust")).rust(),
};

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.processingInstruction], color: "var(--code-keyword)" },
  { tag: [tags.string, tags.character], color: "var(--code-string)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--code-number)" },
  { tag: [tags.typeName, tags.function(tags.variableName)], color: "var(--code-name)" },
  { tag: tags.comment, color: "var(--dim)" },
]);

const look = EditorView.theme({
  "&": { height: "100%", color: "var(--ink)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", fontSize: ".875rem", lineHeight: "1.55" },
  ".cm-cursor": { borderLeftColor: "var(--ink)" },
  ".cm-gutters, .cm-tooltip, .cm-panels": { background: "var(--sunken)", color: "var(--dim)", border: "none" },
  ".cm-activeLine, .cm-activeLineGutter": { background: "#8881" },
  ".cm-selectionBackground": { background: "#6b78f044 !important" },
});

/** Puts an editor in place of the form's text area. What is typed outlives a reload. */
export function attachEditor(form: HTMLFormElement): void {
  const field = <Field>(name: string): Field => form.elements.namedItem(name) as Field;
  const [source, language, file] = [
    field<HTMLTextAreaElement>("source"),
    field<HTMLSelectElement>("language"),
    field<HTMLInputElement>("file"),
  ];
  // Kept for the tab alone: the next person at a lab's machine must not find it.
  const key = form.dataset.draft ?? "";
  const draft: { source?: string; language?: string } = JSON.parse(sessionStorage.getItem(key) ?? "{}");
  const save = (): void =>
    sessionStorage.setItem(key, JSON.stringify({ source: source.value, language: language.value }));
  source.value ||= draft.source ?? "";
  if ([...language.options].some(({ value }) => value === draft.language)) language.value = draft.language ?? "";

  const host = Object.assign(document.createElement("div"), { className: "editor" });
  source.after(host);
  source.hidden = true;
  // In a shadow root the editor adopts its styles, where otherwise it would need a <style> that the policy forbids.
  const root = host.attachShadow({ mode: "open" });
  const grammar = new Compartment();
  const submit = (): boolean => {
    form.requestSubmit(form.querySelector<HTMLElement>(".primary"));
    return true;
  };
  const view = new EditorView({
    doc: source.value,
    root,
    parent: root,
    extensions: [
      Prec.highest(keymap.of([{ key: "Mod-Enter", run: submit }])),
      basicSetup,
      keymap.of([indentWithTab]),
      indentUnit.of("    "),
      syntaxHighlighting(colours),
      look,
      grammar.of([]),
      EditorView.contentAttributes.of({ "aria-label": source.ariaLabel ?? "" }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (!docChanged) return;
        source.value = state.doc.toString();
        // The form sends a chosen file's own bytes, until the text is edited.
        if (view.hasFocus) file.value = "";
        save();
      }),
    ],
  });

  async function followLanguage(): Promise<void> {
    save();
    const load = GRAMMARS[language.selectedOptions[0]?.dataset.family ?? ""];
    view.dispatch({ effects: grammar.reconfigure(load ? await load() : []) });
  }

  language.addEventListener("change", followLanguage);
  file.addEventListener("change", async () => {
    const chosen = file.files?.[0];
    if (!chosen) return;
    const fits = (option: HTMLOptionElement) =>
      option.dataset.extensions?.split(" ").includes(chosen.name.split(".").at(-1) ?? "");
    language.value = [...language.selectedOptions, ...language.options].find(fits)?.value ?? language.value;
    view.contentDOM.blur();
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: await chosen.text() } });
    await followLanguage();
  });
  form.addEventListener("sent", () => {
    file.value = "";
  });
  void followLanguage();
}
