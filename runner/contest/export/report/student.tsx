import { formatDuration, formatSize } from "../../../base/units.ts";
import { VERDICT_NAMES } from "../../../base/verdict.ts";
import type { Grading, TestResult } from "../../../judge/result.ts";
import type { Row } from "../../rules/model.ts";
import type { Paper, Results, ResultsProblem } from "../results.ts";
import { anchorOf, Reasons } from "./board.tsx";

function TestChip({ test: { name, verdict, cpuMs, memoryBytes, message } }: { test: TestResult }) {
  const time = cpuMs === null ? "" : formatDuration(cpuMs);
  const memory = memoryBytes === null ? "" : formatSize(memoryBytes);
  return (
    <li class={verdict} title={[name, memory, message].filter(Boolean).join(" · ")}>
      <b>{verdict === "SKIPPED" ? "–" : verdict}</b>
      {time}
    </li>
  );
}

function Excerpts({ grading }: { grading: Grading }) {
  const evidence = grading.tests.find((test) => test.evidence)?.evidence;
  const { difference } = evidence ?? {};
  const blocks = [
    ["Compiler", grading.verdict === "CE" && grading.compileLog],
    ["Input", evidence?.input.text],
    ["Expected", difference?.expected.lines.join("\n")],
    ["Output", difference?.actual.lines.join("\n")],
    ["Standard error", evidence?.stderr],
  ].filter(([, text]) => text);
  return (
    <div class="excerpts">
      {blocks.map(([label, text]) => (
        <div>
          <h4>{label}</h4>
          <pre>{text}</pre>
        </div>
      ))}
    </div>
  );
}

function PaperDetail({ problem, paper }: { problem: ResultsProblem; paper: Paper }) {
  const { file, grading, mishap, remark } = paper;
  const failed = grading?.tests.find(({ verdict }) => verdict === grading.verdict);
  return (
    <article>
      <div class="heading">
        <h3>
          {problem.label} <small>{grading ? `${file} · ${grading.language}` : "nothing to grade"}</small>
        </h3>
        <p class="total">
          {grading?.score ?? 0}
          <small>{` / ${problem.maxScore}`}</small>
        </p>
      </div>
      {remark && <p>{remark}</p>}
      {mishap && (
        <div class="callout">
          <b>{`Would have scored ${mishap.wouldBe}`}</b>
          <Reasons mishap={mishap} />
        </div>
      )}
      {grading && (
        <ol class="tests">
          {grading.tests.map((test) => (
            <TestChip test={test} />
          ))}
        </ol>
      )}
      {grading && grading.verdict !== "AC" && (
        <>
          <p>
            <b>{`${VERDICT_NAMES[grading.verdict]}${failed ? ` on ${failed.name}` : ""}: `}</b>
            {grading.message}
          </p>
          <Excerpts grading={grading} />
        </>
      )}
    </article>
  );
}

/** Shown over the page while its anchor is the target, and in print. */
export function StudentPanel({ results, row }: { results: Results; row: Row }) {
  return (
    <aside id={anchorOf(row)}>
      <div class="card">
        <div class="heading">
          <h2>
            <bdi>{row.name}</bdi>{" "}
            <small>
              {[row.id !== row.name && row.id, `rank ${row.rank}`, `${row.score} points`].filter(Boolean).join(" · ")}
            </small>
          </h2>
          <a class="close" href="#closed">
            Close
          </a>
        </div>
        {results.papers?.get(row.id)?.map((paper, column) => (
          <PaperDetail problem={results.problems[column]} paper={paper} />
        ))}
      </div>
    </aside>
  );
}
