import { clockText } from "./clock-text.ts";

/** Countdowns follow the server's clock, whatever this machine's says. */
let skewMs = Number(document.body.dataset.now) - Date.now();

export function setServerTime(now: number): void {
  skewMs = now - Date.now();
}

export function runClocks(): void {
  setInterval(() => {
    const now = Date.now() + skewMs;
    for (const clock of document.querySelectorAll<HTMLElement>("[data-until]")) {
      const text = clockText(Math.max(0, Number(clock.dataset.until) - now + 999));
      if (clock.textContent !== text) clock.textContent = text;
    }
    for (const bar of document.querySelectorAll<HTMLProgressElement>("progress[data-since]")) {
      bar.value = now - Number(bar.dataset.since);
    }
  }, 250);
}
