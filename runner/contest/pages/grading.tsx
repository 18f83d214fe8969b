import type { Excerpt } from "../../../checkers/comparison.ts";
import { formatSize } from "../../base/units.ts";
import type { Evidence, Grading, Preview, TestResult } from "../../judge/result.ts";
import { roundScore } from "../rules/cell.ts";
import { Block, Card, Table, usageText, VerdictTag } from "./parts.tsx";
import type { Translate } from "./words.ts";

function PreviewBlock({ title, preview }: { title: string; preview: Preview | undefined }) {
  if (!preview) return null;
  return (
    <Block title={title} aside={preview.cut && formatSize(preview.totalBytes)}>
      {preview.cut ? `${preview.text}…` : preview.text}
    </Block>
  );
}

function ExcerptBlock({ title, excerpt: { firstLine, lines, mark } }: { title: string; excerpt: Excerpt }) {
  return (
    <Block title={title}>
      {lines.map((line, index) => (
        <>
          <span class="number">{firstLine + index}</span>
          {mark?.line === index
            ? [line.slice(0, mark.start), <mark>{line.slice(mark.start, mark.end)}</mark>, line.slice(mark.end)]
            : line}
          {"\n"}
        </>
      ))}
    </Block>
  );
}

function EvidenceView({ t, evidence }: { t: Translate; evidence: Evidence }) {
  const { input, expected, output, stderr, difference, transcript } = evidence;
  const [expectedTitle, outputTitle] = [t("Expected", "期望输出"), t("Output", "实际输出")];
  const speakers = { jury: t("jury", "裁判"), solution: t("you", "程序") };
  return (
    <>
      <PreviewBlock title={t("Input", "输入")} preview={input} />
      <div class="pair">
        {difference ? (
          <>
            <ExcerptBlock title={expectedTitle} excerpt={difference.expected} />
            <ExcerptBlock title={outputTitle} excerpt={difference.actual} />
          </>
        ) : (
          <>
            <PreviewBlock title={expectedTitle} preview={expected} />
            <PreviewBlock title={outputTitle} preview={output} />
          </>
        )}
      </div>
      {transcript && (
        <Block title={t("Conversation", "交互过程")}>
          {transcript.map(({ from, text }) => [<span class="number">{speakers[from]}</span>, `${text.trimEnd()}\n`])}
        </Block>
      )}
      {stderr && <Block title={t("Standard error", "标准错误")}>{stderr}</Block>}
    </>
  );
}

/** `unchecked`: there was no answer to compare with, so AC says only that the program ran. */
function Test({ t, test, open, unchecked }: { t: Translate; test: TestResult; open: boolean; unchecked: boolean }) {
  const summary = (
    <>
      <span class="name">{test.name}</span>
      <span class="dim">{usageText(test)}</span>
      {unchecked && test.verdict === "AC" ? (
        <span class="tag">{t("Finished", "运行结束")}</span>
      ) : (
        <VerdictTag t={t} verdict={test.verdict} />
      )}
    </>
  );
  const message = test.verdict !== "AC" && test.message;
  if (!test.evidence && !message) return <div class="test line">{summary}</div>;
  return (
    <details class="test" open={open}>
      <summary class="line">{summary}</summary>
      {message && <p class="written">{message}</p>}
      {test.evidence && <EvidenceView t={t} evidence={test.evidence} />}
    </details>
  );
}

export function GradingView({
  t,
  grading,
  title,
  unchecked = false,
}: {
  t: Translate;
  grading: Grading;
  title: string;
  unchecked?: boolean;
}) {
  const { verdict, message, compileLog, compilesAs, subtasks } = grading;
  const tests = grading.tests.filter((test) => test.verdict !== "SKIPPED");
  const skipped = grading.tests.length - tests.length;
  const opened = tests.find((test) => test.verdict !== "AC") ?? (tests.length === 1 ? tests[0] : undefined);
  const subtaskRows = subtasks.map((subtask) => (
    <tr>
      <td>{subtask.name}</td>
      <td>{`${roundScore(subtask.score)} / ${roundScore(subtask.maxScore)}`}</td>
      <td>
        <VerdictTag t={t} verdict={subtask.verdict} />
      </td>
    </tr>
  ));
  return (
    <>
      {verdict === "JE" && (
        <p class="banner bad">
          {message ||
            t(
              "The judge failed, through no fault of yours. Tell the jury.",
              "评测系统出错，与你的程序无关，请告知裁判。",
            )}
        </p>
      )}
      {subtasks.length > 1 && (
        <Card>
          <Table head={[t("Subtask", "子任务"), t("Score", "得分"), t("Result", "结果")]} rows={subtaskRows} />
        </Card>
      )}
      {tests.length > 0 && (
        <Card
          title={title}
          aside={skipped > 0 && <span class="dim">{t(`${skipped} skipped`, `跳过 ${skipped} 个`)}</span>}
        >
          {tests.map((test) => (
            <Test t={t} test={test} open={test === opened} unchecked={unchecked} />
          ))}
        </Card>
      )}
      {(compileLog || verdict === "CE") && (
        <Block
          title={t("Compiler's messages", "编译信息")}
          aside={verdict === "CE" && <VerdictTag t={t} verdict="CE" />}
        >
          {compilesAs && t(`It does compile as ${compilesAs}.\n\n`, `使用 ${compilesAs} 可以通过编译。\n\n`)}
          {compileLog || message}
        </Block>
      )}
    </>
  );
}
