import { Hono } from "hono";
import { setCookie } from "hono/cookie";
import * as z from "zod";
import { clarificationsPage } from "../pages/clarifications.tsx";
import { GradingView } from "../pages/grading.tsx";
import { respond } from "../pages/layout.tsx";
import { problemPage } from "../pages/problem.tsx";
import { problemsPage } from "../pages/problems.tsx";
import { submissionPage } from "../pages/submission.tsx";
import { submissionsPage } from "../pages/submissions.tsx";
import type { Upload } from "../server/desk.ts";
import { cookieName, DOCUMENT_POLICY, forAccounts } from "../server/guards.ts";
import { bodyOf, checked, done, download, fileContents, typedBytes } from "../server/requests.ts";
import type { Env, Exchange } from "../server/site.ts";
import { found } from "../state/refusal.ts";
import { selectionSchema } from "../state/selection.ts";
import { fragment } from "./fragment.ts";

const solutionForm = z.object({
  language: z.string().optional(),
  source: z.string().default(""),
  // With no file chosen, a browser sends an empty one that has no name.
  file: z.union([z.instanceof(File), z.literal("")]).optional(),
  input: z.string().default(""),
});

const messageForm = z.object({
  text: z.string(),
  problem: z.string().optional(),
  to: z.string().optional(),
  replyTo: z.string().optional(),
});

function problemOf(c: Exchange) {
  const { visit } = c.var;
  const problem = found(visit.access.readable(c.req.param("id") ?? ""));
  return { visit, problem, handout: found(visit.site.judging.handouts.get(problem.id)) };
}

function submissionOf(c: Exchange) {
  return { visit: c.var.visit, submission: found(c.var.visit.access.opens(Number(c.req.param("id")))) };
}

async function solutionOf(c: Exchange): Promise<Upload & { input: string }> {
  const { language, source, file, input } = await bodyOf(c, solutionForm);
  const contents = file && file.name !== "" ? await fileContents(file) : { bytes: typedBytes(source) };
  return { problem: c.req.param("id") ?? "", language, input, ...contents };
}

/** For everyone with an account. */
export const contestantRoutes = new Hono<Env>()
  .use("/problems/*", forAccounts)
  .use("/submissions/*", forAccounts)
  .use("/clarifications", forAccounts)
  .get("/problems", (c) => respond(c, problemsPage(c.var.visit)))
  .get("/problems/:id", (c) => respond(c, problemPage(problemOf(c))))
  .get("/problems/:id/files/:name", (c) => {
    const { type, read } = found(problemOf(c).handout.file(c.req.param("name")));
    // Browsers will not start their PDF viewer in a sandboxed document.
    const policy = type === "application/pdf" ? "frame-ancestors 'self'" : DOCUMENT_POLICY;
    return c.body(Buffer.from(read()), 200, { "Content-Type": type, "Content-Security-Policy": policy });
  })
  .post("/problems/:id/submit", async (c) => {
    const { site, access } = c.var.visit;
    const { problem } = await site.desk.submit(access, await solutionOf(c));
    return done(c, `/problems/${problem}#own`);
  })
  .post("/problems/:id/run", async (c) => {
    const { site, access, t } = c.var.visit;
    const solution = await solutionOf(c);
    const input = c.req.query("on") === "input" ? typedBytes(solution.input) : undefined;
    const grading = await site.desk.run(access, solution, input);
    const title = input ? t("Your input", "自定义输入") : t("Samples", "样例");
    return fragment(c, title, <GradingView t={t} grading={grading} title={title} unchecked={input !== undefined} />);
  })
  .get("/submissions", (c) => {
    const selection = checked(selectionSchema, c.req.query());
    return respond(c, submissionsPage(c.var.visit, selection, Number(c.req.query("before")) || Infinity));
  })
  .get("/submissions/:id", (c) => respond(c, submissionPage(submissionOf(c))))
  .get("/submissions/:id/source", (c) => {
    const { id, fileName } = submissionOf(c).submission;
    return download(c, fileName, "application/octet-stream", c.var.visit.contest.store.source(id));
  })
  .get("/clarifications", (c) => {
    const { contest, access } = c.var.visit;
    const seen = access.clarifications.at(-1)?.id ?? 0;
    setCookie(c, cookieName(contest, "seen"), String(seen), { httpOnly: true, sameSite: "Lax" });
    c.set("visit", { ...c.var.visit, seen });
    return respond(c, clarificationsPage(c.var.visit));
  })
  .post("/clarifications", async (c) => {
    const { site, access } = c.var.visit;
    await site.desk.clarify(access, await bodyOf(c, messageForm));
    return done(c, "/clarifications");
  });
