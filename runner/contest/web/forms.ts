import { refresh } from "./live.ts";
import { toast } from "./toasts.ts";

async function post(form: HTMLFormElement, submitter: HTMLElement | null): Promise<void> {
  const action = submitter?.getAttribute("formaction") ?? form.action;
  const body = new FormData(form, submitter);
  const target = document.getElementById(form.dataset.target ?? "");
  target?.replaceChildren();
  const response = await fetch(action, { method: "POST", body, headers: { "X-Dicast": "1" } });
  const text = await response.text();
  if (!response.ok) return toast({ title: text, tone: "bad" });

  const next = response.headers.get("X-Next");
  if (!form.dataset.draft) form.reset();
  if (next === null && target) {
    target.innerHTML = text;
    target.scrollIntoView({ block: "nearest" });
  } else if (next?.split("#")[0] === location.pathname) {
    form.dispatchEvent(new Event("sent"));
    await refresh(false);
  } else if (next) {
    location.assign(next);
  }
}

/** Posts without leaving the page, so that a refusal costs no one their text. */
export function enhanceForms(): void {
  document.addEventListener("submit", async (event) => {
    const form = event.target as HTMLFormElement;
    if (form.method !== "post" || form.dataset.plain) return;
    event.preventDefault();
    const { submitter } = event;
    if (submitter?.ariaBusy || (form.dataset.confirm && !confirm(form.dataset.confirm))) return;
    submitter?.setAttribute("aria-busy", "true");
    await post(form, submitter).catch(() => {
      toast({ title: document.getElementById("offline")?.dataset.failed ?? "", tone: "bad" });
    });
    submitter?.removeAttribute("aria-busy");
  });
}
