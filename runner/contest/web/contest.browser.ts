// Every page works without this script, but for the editor, the reveal and whatever is live.
import { filterBoard } from "./board.ts";
import { runClocks } from "./clocks.ts";
import { enhanceForms } from "./forms.ts";
import { stayLive } from "./live.ts";
import { prepare } from "./regions.ts";

const YEAR_SECONDS = 365 * 86_400;
const COPIED_MS = 1500;
const TOUR = { tickMs: 30, restTicks: 400 };

function remember(name: string, value: string): void {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS, which a contest's network lacks.
  document.cookie = `dicast-${name}=${value}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
}

/** The clipboard API needs HTTPS too. */
function copy(button: HTMLElement): void {
  const text = button.closest("figure")?.querySelector("code")?.textContent ?? "";
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill, { once: true });
  document.execCommand("copy");
  button.dataset.label ??= button.textContent ?? "";
  button.textContent = button.dataset.copy ?? "";
  setTimeout(() => button.replaceChildren(button.dataset.label ?? ""), COPIED_MS);
}

function switchTheme(): void {
  const root = document.documentElement;
  root.dataset.theme = getComputedStyle(root).colorScheme === "dark" ? "light" : "dark";
  remember("theme", root.dataset.theme);
}

/** On a projector, a long board rests at the top, scrolls to the end, and starts again. */
function tour(): void {
  let tick = 0;
  setInterval(() => {
    const length = document.documentElement.scrollHeight - innerHeight;
    tick = length > 0 ? (tick + 1) % (length + 1.5 * TOUR.restTicks) : 0;
    scrollTo(0, tick - TOUR.restTicks);
  }, TOUR.tickMs);
}

document.addEventListener("click", ({ target }) => {
  const button = (target as Element).closest("button");
  if (button?.dataset.copy) copy(button);
  if (button?.dataset.themeSwitch) switchTheme();
  if (button?.dataset.language) {
    remember("language", button.dataset.language);
    location.reload();
  }
});
document.querySelector("[data-find-team]")?.addEventListener("input", filterBoard);
document.querySelector('form[action="/logout"]')?.addEventListener("submit", () => sessionStorage.clear());

prepare();
runClocks();
enhanceForms();
if (document.querySelector("#reveal")) void import("./reveal.ts").then(({ runReveal }) => runReveal());
else stayLive();
if (document.querySelector("[data-tour]")) tour();
for (const form of document.querySelectorAll<HTMLFormElement>("form[data-draft]")) {
  void import("./editor.ts").then(({ attachEditor }) => attachEditor(form));
}
for (const code of document.querySelectorAll<HTMLElement>("code[data-family]")) {
  void import("./highlight.ts").then(({ highlight }) => highlight(code));
}
