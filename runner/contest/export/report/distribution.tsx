import { minuteOf } from "../../rules/clock.ts";
import { summarizeProblems } from "../../rules/summary.ts";
import type { Results } from "../results.ts";

const BANDS = 10;

interface Bar {
  readonly label: string;
  readonly count: number;
  readonly tone: string;
}

export function mean(values: readonly number[]): number {
  return Number((values.reduce((sum, value) => sum + value, 0) / Math.max(1, values.length)).toFixed(1));
}

/** Nothing and full marks have bars of their own, with the bands between them. */
function scoreBars(scores: readonly number[], most: number): Bar[] {
  const edge = (band: number): number => Number(((most * band) / BANDS).toFixed(1));
  const barOf = (score: number): number =>
    score <= 0 ? 0 : score >= most ? BANDS + 1 : Math.ceil((score * BANDS) / most);
  return Array.from({ length: BANDS + 2 }, (_, bar) => ({
    count: scores.filter((score) => barOf(score) === bar).length,
    ...(bar === 0
      ? { label: "0", tone: "none" }
      : bar > BANDS
        ? { label: String(most), tone: "full" }
        : { label: `over ${edge(bar - 1)}, up to ${edge(bar)}`, tone: "some" }),
  }));
}

function solveBars(minutes: readonly number[], bandMinutes: number): Bar[] {
  return Array.from({ length: BANDS }, (_, band) => ({
    label: `minutes ${band * bandMinutes} to ${(band + 1) * bandMinutes - 1}`,
    count: minutes.filter((minute) => Math.floor(minute / bandMinutes) === band).length,
    tone: "full",
  }));
}

function Histogram({ bars, axis }: { bars: readonly Bar[]; axis: readonly (string | number)[] }) {
  const tallest = Math.max(1, ...bars.map(({ count }) => count));
  return (
    <figure>
      <div class="bars" role="img" aria-label={bars.map(({ label, count }) => `${label}: ${count}`).join("; ")}>
        {bars.map(({ label, count, tone }) => (
          <div title={`${label}: ${count}`}>
            {count || ""}
            <i class={tone} style={`height:${Math.ceil((64 * count) / tallest)}px`} />
          </div>
        ))}
      </div>
      <figcaption>
        {axis.map((mark) => (
          <span>{mark}</span>
        ))}
      </figcaption>
    </figure>
  );
}

export function ProblemsSection({ results: { kind, problems, rows } }: { results: Results }) {
  const summaries = summarizeProblems(
    problems.map(({ id }) => id),
    rows,
  );
  const lastMinute = rows.reduce((last, row) => Math.max(last, row.lastSolve), 0);
  const bandMinutes = 5 * Math.ceil((lastMinute + 1) / BANDS / 5);
  return (
    <section>
      <h2>{kind === "icpc" ? "Solves over time" : "Scores by problem"}</h2>
      <div class="cards">
        {problems.map(({ label, title, maxScore, terms }, column) => {
          const cells = rows.map((row) => row.cells[column]);
          const scores = cells.map(({ score }) => score);
          const minutes = cells.flatMap(({ solvedAtMs }) => (solvedAtMs === undefined ? [] : minuteOf(solvedAtMs)));
          const { solved, attempted } = summaries[column];
          return (
            <article class="card">
              <h3>
                {label} {title !== label && <small>{title}</small>}
              </h3>
              {kind === "icpc" ? (
                <>
                  <p>{`Solved by ${solved} of the ${attempted} who tried`}</p>
                  <Histogram bars={solveBars(minutes, bandMinutes)} axis={[0, `${bandMinutes * BANDS} min`]} />
                </>
              ) : (
                <>
                  <p>{`Mean ${mean(scores)} · ${scores.filter((score) => score >= maxScore).length} with full marks`}</p>
                  <Histogram bars={scoreBars(scores, maxScore)} axis={[0, maxScore / 2, maxScore]} />
                </>
              )}
              {terms && <p class="terms">{terms}</p>}
            </article>
          );
        })}
      </div>
    </section>
  );
}
