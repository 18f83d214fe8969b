import type { Notice } from "./events.ts";

const SHOWN_MS = 8000;
const MOST_SHOWN = 4;

function element<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, properties: Partial<HTMLElementTagNameMap[Tag]>) {
  return Object.assign(document.createElement(tag), properties);
}

/** A word from the jury stays until it is dismissed. */
export function toast({ title, text = "", href, tone }: Pick<Notice, "title" | "tone"> & Partial<Notice>): void {
  const tray = document.getElementById("toasts") as HTMLElement;
  const box = element("div", { className: `toast ${tone}` });
  const body = href ? element("a", { href }) : element("div", {});
  body.append(element("b", { textContent: title }), element("span", { textContent: text }));
  const close = element("button", { className: "quiet", textContent: "×", ariaLabel: tray.dataset.close });
  close.addEventListener("click", () => box.remove());
  box.append(body, close);
  tray.append(box);
  if (tray.children.length > MOST_SHOWN) tray.firstElementChild?.remove();
  if (tone !== "news") setTimeout(() => box.remove(), SHOWN_MS);
}
