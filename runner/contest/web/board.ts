import type { Line } from "../rules/model.ts";
import { rankLines } from "../rules/ranking.ts";
import { MEDALS, medalOf } from "../state/medals.ts";

const SLIDE = { duration: 700, easing: "cubic-bezier(.3, 0, .2, 1)" };
const MOST_ANIMATED = 300;

type ShownLine = Line & { readonly row: HTMLTableRowElement };

function table(): HTMLTableElement | null {
  return document.querySelector("table.board");
}

function lineOf(row: HTMLTableRowElement): ShownLine {
  const [score, penalty, lastSolve] = (row.dataset.merit ?? "").split(" ").map(Number);
  const name = row.cells[1].firstChild?.textContent ?? "";
  return { id: row.dataset.id ?? "", name, score, penalty, lastSolve, cells: [], row };
}

export function boardRow(id: string): HTMLTableRowElement | null {
  return document.querySelector(`table.board tr[data-id="${id}"]`);
}

/** Puts the rows in place of those with their ids, and ranks the board again. Returns what they held before. */
export function updateBoard(rows: readonly string[], foot?: string): string[] {
  const board = table();
  if (!board || rows.length === 0) return [];
  const body = board.tBodies[0];
  const animated = body.rows.length <= MOST_ANIMATED && !matchMedia("(prefers-reduced-motion)").matches;
  const tops = new Map(animated ? [...body.rows].map((row) => [row, row.offsetTop]) : []);

  const incoming = document.createElement("template");
  incoming.innerHTML = rows.join("");
  const former = [...incoming.content.querySelectorAll("tr")].flatMap((fresh) => {
    const row = boardRow(fresh.dataset.id ?? "");
    if (!row) return [];
    const before = row.outerHTML;
    row.dataset.merit = fresh.dataset.merit;
    row.replaceChildren(...fresh.cells);
    return before;
  });

  const medals = JSON.parse(board.dataset.medals ?? "{}");
  const lines = new Map([...body.rows].map((row) => [row.dataset.id, lineOf(row)]));
  let place = body.firstElementChild;
  for (const ranked of rankLines(lines.values())) {
    const { row } = lines.get(ranked.id) as ShownLine;
    if (row === place) place = row.nextElementSibling;
    else body.insertBefore(row, place);
    const rank = row.cells[0].firstChild as Element;
    if (rank.textContent !== String(ranked.rank)) rank.textContent = String(ranked.rank);
    for (const medal of MEDALS) row.classList.toggle(medal, medal === medalOf(medals, ranked));
  }

  const footer = board.tFoot?.rows[0];
  if (footer && foot) footer.innerHTML = footer.cells[0].outerHTML + foot;
  for (const [row, top] of tops) {
    const distance = top - row.offsetTop;
    if (distance !== 0) row.animate({ transform: [`translateY(${distance}px)`, "none"] }, SLIDE);
  }
  return former;
}

export function filterBoard(): void {
  const wanted = document.querySelector<HTMLInputElement>("[data-find-team]")?.value.trim().toLowerCase() ?? "";
  for (const row of table()?.tBodies[0].rows ?? []) {
    row.hidden = !row.cells[1].textContent?.toLowerCase().includes(wanted);
  }
}
