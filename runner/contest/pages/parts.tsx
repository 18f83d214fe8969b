// Small pieces that several pages use.
import type { Child } from "hono/jsx";
import { formatDuration, formatSize } from "../../base/units.ts";
import type { Verdict } from "../../base/verdict.ts";
import { instantText } from "../config/time.ts";
import type { Visit } from "../server/site.ts";
import { inkOn } from "../state/colors.ts";
import type { ContestProblem } from "../state/contest.ts";
import { clockText } from "../web/clock-text.ts";
import { type Translate, verdictName } from "./words.ts";

/** Drawn, because the pages' policy allows no inline style to carry the colour. */
export function Label({ problem: { label, color } }: { problem: ContestProblem }) {
  return (
    <svg class="label" viewBox="0 0 28 28" role="img" aria-label={label}>
      <rect width="28" height="28" rx="8" fill={color} />
      <text x="14" y="14" dy=".36em" fill={inkOn(color)} font-size={[15, 13, 10, 8][label.length - 1]}>
        {label}
      </text>
    </svg>
  );
}

export function ProblemLink({ visit, id }: { visit: Visit; id: string }) {
  const problem = visit.access.readable(id);
  if (!problem) return <span class="dim">–</span>;
  return (
    <a class="problem-link" href={`/problems/${id}`}>
      <Label problem={problem} />
      <span>{problem.title}</span>
    </a>
  );
}

export function VerdictTag({ t, verdict }: { t: Translate; verdict: Verdict }) {
  return <span class={`tag ${verdict}`}>{verdictName(t, verdict)}</span>;
}

/** On the contest's clock while that runs, else by the calendar. */
export function When({ visit: { contest }, time }: { visit: Visit; time: number }) {
  const instant = instantText(time - (time % 1000), contest.config.timeZone);
  const during = time >= contest.config.start && time < contest.end;
  return (
    <time datetime={instant} title={instant}>
      {during ? clockText(time - contest.config.start) : instant.slice(5, 16).replace("T", " ")}
    </time>
  );
}

export function usageText({ cpuMs, memoryBytes }: { cpuMs: number | null; memoryBytes: number | null }): string {
  const parts = [cpuMs === null ? [] : formatDuration(cpuMs), memoryBytes === null ? [] : formatSize(memoryBytes)];
  return parts.flat().join(" · ");
}

export function teamName({ contest }: Visit, username: string): string {
  return contest.accounts.get(username)?.name ?? username;
}

export function Heading({ title, children }: { title: Child; children?: Child }) {
  return (
    <div class="heading">
      <h1>{title}</h1>
      <div class="actions">{children}</div>
    </div>
  );
}

export function Card({ title, aside, children }: { title?: Child; aside?: Child; children?: Child }) {
  return (
    <section class="card">
      {title && (
        <div class="card-head">
          <h2>{title}</h2>
          {aside}
        </div>
      )}
      {children}
    </section>
  );
}

interface TableProps {
  /** A heading that is false drops out, as its column's cells should. */
  readonly head: Child[];
  readonly rows: Child[];
  readonly empty?: string;
  /** The column that a phone does without. Its cells have the class `optional`. */
  readonly optional?: number;
}

export function Table({ head, rows, empty, optional }: TableProps) {
  if (rows.length === 0) return <p class="empty">{empty}</p>;
  return (
    <div class="scroll">
      <table class="list">
        <thead>
          <tr>
            {head.map(
              (heading, column) =>
                heading !== false &&
                (heading ? (
                  <th scope="col" class={column === optional ? "optional" : undefined}>
                    {heading}
                  </th>
                ) : (
                  <td />
                )),
            )}
          </tr>
        </thead>
        <tbody>{rows}</tbody>
      </table>
    </div>
  );
}

interface ActionProps {
  readonly to: string;
  readonly fields?: Readonly<Record<string, string | number>>;
  readonly confirm?: string;
  readonly look?: "primary" | "danger" | "quiet";
  /** The id of the element that shows the reply. */
  readonly target?: string;
  readonly children?: Child;
}

/** A button that posts. */
export function Action({ to, fields = {}, confirm, look, target, children }: ActionProps) {
  return (
    <form method="post" action={to} class="inline" data-confirm={confirm} data-target={target}>
      {Object.entries(fields).map(([name, value]) => (
        <input type="hidden" name={name} value={value} />
      ))}
      <button type="submit" class={look}>
        {children}
      </button>
    </form>
  );
}

interface ChoiceProps {
  readonly name: string;
  readonly label: string;
  /** What choosing nothing is called. */
  readonly none: string;
  readonly options: readonly (readonly [value: string, text: string])[];
  readonly chosen?: string;
}

export function Choice({ name, label, none, options, chosen }: ChoiceProps) {
  return (
    <label class="field">
      <span>{label}</span>
      <select name={name}>
        {[["", none], ...options].map(([value, text]) => (
          <option value={value} selected={value === chosen}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export function problemOptions({ access }: Visit): [string, string][] {
  return access.problems.map(({ id, label, title }) => [id, `${label}. ${title}`]);
}

export function teamOptions({ access }: Visit): [string, string][] {
  return access.teams.map(({ username, name }) => [username, `${name} (${username})`]);
}

/** A browser drops a line break that comes straight after `<pre>`, and `<code>` keeps it. */
export function Block({ title, aside, children }: { title: Child; aside?: Child; children?: Child }) {
  return (
    <figure class="block">
      <figcaption>
        <span>{title}</span>
        {aside}
      </figcaption>
      <pre tabindex={0}>
        <code>{children}</code>
      </pre>
    </figure>
  );
}

export function CopyButton({ t }: { t: Translate }) {
  return (
    <button type="button" class="quiet" data-copy={t("Copied", "已复制")}>
      {t("Copy", "复制")}
    </button>
  );
}
