import { filterBoard, updateBoard } from "./board.ts";
import { setServerTime } from "./clocks.ts";
import type { LiveEvents } from "./events.ts";
import { refreshRegions } from "./regions.ts";
import { toast } from "./toasts.ts";

const RETRY_MS = 2000;
/** When the contest starts, every page is told at once. They do not all ask at once. */
const SPREAD_MS = 700;

const offline = document.getElementById("offline") as HTMLElement;
const { board = "" } = document.body.dataset;
let since = document.body.dataset.stamp ?? "";
let source: EventSource | undefined;
let wanted: "own" | "everything" | undefined;
let refreshing = false;

/** One fetch at a time, so that an older page never lands on a newer one. */
export async function refresh(everything: boolean): Promise<void> {
  wanted = everything ? "everything" : (wanted ?? "own");
  if (refreshing) return;
  refreshing = true;
  while (wanted) {
    const all: boolean = wanted === "everything";
    wanted = undefined;
    const stamp = await refreshRegions(all).catch(() => null);
    if (stamp === null) {
      wanted = all ? "everything" : (wanted ?? "own");
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    } else if (all && stamp) {
      // Rows that came while the page was on its way are asked for again.
      since = stamp;
      filterBoard();
      connect();
    }
  }
  refreshing = false;
}

/** A browser has only six connections to a server, so tabs that are out of sight give theirs up. */
function connect(): void {
  source?.close();
  if (document.hidden) return;
  const current = new EventSource(`/live?${new URLSearchParams({ board, since })}`);
  source = current;
  const on = <Name extends keyof LiveEvents>(name: Name, handle: (data: LiveEvents[Name]) => void): void =>
    current.addEventListener(name, (event) => handle(JSON.parse(event.data)));
  on("hello", ({ now, username }) => {
    if (username !== document.body.dataset.username) location.replace(location.pathname + location.search);
    offline.hidden = true;
    setServerTime(now);
  });
  on("board", ({ rows, foot }) => updateBoard(rows, foot));
  on("notice", (notice) => {
    if (!document.body.classList.contains("stage")) toast(notice);
  });
  on("refresh", ({ everything, badges }) => {
    for (const badge of document.querySelectorAll<HTMLElement>("[data-badge]")) {
      badge.textContent = String(badges[badge.dataset.badge ?? ""] || "");
    }
    setTimeout(refresh, everything ? Math.random() * SPREAD_MS : 0, everything);
  });
  current.addEventListener("error", () => {
    current.close();
    setTimeout(
      () => {
        if (source !== current) return;
        offline.hidden = false;
        connect();
      },
      RETRY_MS * (0.5 + Math.random()),
    );
  });
}

export function stayLive(): void {
  document.addEventListener("visibilitychange", connect);
  connect();
}
