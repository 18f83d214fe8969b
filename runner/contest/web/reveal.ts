import { boardRow, updateBoard } from "./board.ts";
import type { RevealFrame } from "./events.ts";

const PLAY_STEP_MS = 1400;
/** A presenter's clicker sends Page Down and Page Up. */
const KEYS: Readonly<Record<string, string>> = {
  ArrowRight: "next",
  PageDown: "next",
  " ": "next",
  ArrowLeft: "back",
  PageUp: "back",
  End: "end",
  p: "play",
};

export function runReveal(): void {
  const stage = document.getElementById("reveal") as HTMLElement;
  const frames: RevealFrame[] = JSON.parse(stage.dataset.frames ?? "[]");
  const columns = stage.querySelectorAll("thead .label").length;
  /** For each frame that has been shown, the rows that undo it. */
  const undo: string[][] = [];
  let player: number | undefined;

  function point(): void {
    const frame = frames.at(undo.length);
    for (const marked of stage.querySelectorAll(".next")) marked.classList.remove("next");
    stage.querySelector("output")?.replaceChildren(`${undo.length} / ${frames.length}`);
    stage.classList.toggle("finished", !frame);
    const row = frame && boardRow(frame.team);
    scrollTo({ top: row ? row.offsetTop - innerHeight * 0.6 : 0, behavior: "smooth" });
    if (!row) return;
    row.classList.add("next");
    row.cells[row.cells.length - columns + frame.column].classList.add("next");
  }

  function pause(): void {
    clearInterval(player);
    player = undefined;
  }

  const steps: Record<string, () => unknown> = {
    next: () => (undo.length < frames.length ? undo.push(updateBoard(frames[undo.length].rows)) : pause()),
    back: () => updateBoard(undo.pop()?.reverse() ?? []),
    end() {
      // All at once, as ranking after each would take long.
      const rest = frames.slice(undo.length);
      const former = updateBoard(rest.flatMap(({ rows }) => rows));
      for (const { rows } of rest) undo.push(former.splice(0, rows.length));
    },
    play() {
      if (player === undefined) player = window.setInterval(take, PLAY_STEP_MS, "next");
      else pause();
    },
  };

  function take(step: string | undefined): void {
    if (!step) return;
    steps[step]();
    point();
  }

  stage.addEventListener("click", ({ target }) => take((target as Element).closest("button")?.dataset.step));
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !KEYS[event.key]) return;
    event.preventDefault();
    take(KEYS[event.key]);
  });
  point();
}
