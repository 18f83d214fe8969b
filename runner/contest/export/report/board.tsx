import { minuteOf } from "../../rules/clock.ts";
import type { Cell, Row } from "../../rules/model.ts";
import { type Mishap, mishapsOf, noteOn, type Paper, type Results, wouldBeTotal } from "../results.ts";

export function anchorOf({ id }: Row): string {
  return `s-${Buffer.from(id).toString("hex")}`;
}

function Who({ row, linked }: { row: Row; linked: boolean }) {
  return (
    <th scope="row" class="who">
      {linked ? <a href={`#${anchorOf(row)}`}>{row.name}</a> : <bdi>{row.name}</bdi>}{" "}
      {row.id !== row.name && <small>{row.id}</small>}
    </th>
  );
}

function TriesCell({ cell: { solvedAtMs, tries, pending, first } }: { cell: Cell }) {
  if (tries + pending === 0) return <td />;
  const solved = solvedAtMs !== undefined;
  const count = `${tries}${pending > 0 ? ` + ${pending}` : ""} ${tries + pending === 1 ? "try" : "tries"}`;
  return (
    <td>
      <span
        class={`mark ${first ? "first" : solved ? "full" : pending > 0 ? "pending" : "none"}`}
        title={first && "First to solve"}
      >
        {solved ? minuteOf(solvedAtMs) : pending > 0 ? "?" : "–"}
        <small>{count}</small>
      </span>
    </td>
  );
}

function ScoreCell({ cell, maxScore, paper }: { cell: Cell; maxScore: number; paper?: Paper }) {
  const { score, pending, tries } = cell;
  const verdict = paper?.grading?.verdict ?? cell.verdict;
  if (tries + pending === 0 && !paper?.mishap) return <td class="blank">–</td>;
  const tone = pending > 0 ? "pending" : score >= maxScore ? "full" : score > 0 ? "some" : "none";
  const aside = paper?.mishap ? `could be ${paper.mishap.wouldBe}` : verdict === "AC" ? "" : verdict;
  return (
    <td>
      <span class={`mark ${tone}${paper?.mishap ? " avoidable" : ""}`} title={noteOn(paper) || undefined}>
        {pending > 0 ? `${tries > 0 ? score : ""}?` : score}
        {aside && <small>{aside}</small>}
      </span>
    </td>
  );
}

export function StandingsSection({ results }: { results: Results }) {
  const { kind, problems, rows, papers } = results;
  return (
    <section>
      <div class="heading">
        <h2>Standings</h2>
        <input type="search" placeholder="Find a name" aria-label="Find a name" hidden />
      </div>
      <div class="card scroll">
        <table class={kind === "icpc" ? "board tries" : "board"}>
          <thead>
            <tr>
              <th>#</th>
              <th class="who">{papers ? "Student" : "Team"}</th>
              <th>{kind === "icpc" ? "Solved" : "Total"}</th>
              {kind === "icpc" && <th>Penalty</th>}
              {problems.map(({ label, title }) => (
                <th title={title}>{label}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr>
                <td class="rank">
                  {row.rank <= 3 && row.score > 0 ? <b class={`place-${row.rank}`}>{row.rank}</b> : row.rank}
                </td>
                <Who row={row} linked={papers !== undefined} />
                <td class="total">{row.score}</td>
                {kind === "icpc" && <td>{row.penalty}</td>}
                {row.cells.map((cell, column) =>
                  kind === "icpc" ? (
                    <TriesCell cell={cell} />
                  ) : (
                    <ScoreCell cell={cell} maxScore={problems[column].maxScore} paper={papers?.get(row.id)?.[column]} />
                  ),
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}

export function Reasons({ mishap }: { mishap: Mishap }) {
  return (
    <ul>
      {mishap.reasons.map((reason) => (
        <li>{reason}</li>
      ))}
    </ul>
  );
}

export function MishapsSection({ results }: { results: Results }) {
  const mishaps = mishapsOf(results);
  if (mishaps.length === 0) return null;
  return (
    <section>
      <h2>Avoidable zeros</h2>
      <p class="lead">These were lost to a slip, not to the algorithm. The would-be scores are not official.</p>
      <div class="card scroll">
        <table>
          <thead>
            <tr>
              <th class="who">Student</th>
              <th class="text">Problem</th>
              <th class="text">What went wrong</th>
              <th>Would be</th>
              <th>Total</th>
            </tr>
          </thead>
          <tbody>
            {mishaps.map((mishap) => (
              <tr>
                <Who row={mishap.row} linked />
                <td class="text">{mishap.problem.label}</td>
                <td class="text">
                  <Reasons mishap={mishap} />
                </td>
                <td class="total">{mishap.wouldBe}</td>
                <td class="shift">{`${mishap.row.score} → ${wouldBeTotal(results, mishap.row)}`}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}
