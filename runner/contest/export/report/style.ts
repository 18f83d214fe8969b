export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f5f6fa; --card: #fff; --ink: #1a1f2e; --soft: #636b80; --line: #e4e7ef; --accent: #3b54d6;
  --good: #14713d; --good-fill: #d9f3e3; --part: #855800; --part-fill: #fdf0cd; --bad: #b3303a; --bad-fill: #fce4e5;
  --odd: #7438b8; --odd-fill: #efe4fb; --wait-fill: #e2e8ff;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --page: #10131b; --card: #191d28; --ink: #e7eaf2; --soft: #98a0b5; --line: #2a3040; --accent: #93a5ff;
    --good: #72dca0; --good-fill: #163626; --part: #f0c462; --part-fill: #3a2f13; --bad: #ff9aa0; --bad-fill: #3f1e23;
    --odd: #cfa6ff; --odd-fill: #312147; --wait-fill: #222b55;
  }
}
* { box-sizing: border-box; margin: 0; print-color-adjust: exact; }
body {
  background: var(--page); color: var(--ink); font-variant-numeric: tabular-nums;
  font: 15px/1.45 system-ui, "Segoe UI", "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif;
}
main { max-width: 1160px; margin: auto; padding: 44px 20px; }
section { margin-top: 36px; }
h1 { font-size: 34px; line-height: 1.2; letter-spacing: -0.02em; overflow-wrap: anywhere; }
h2 { font-size: 19px; }
h3 { font-size: 16px; }
h4, dt, thead, .eyebrow { color: var(--soft); font-size: 12px; font-weight: 600; }
small { color: var(--soft); font-size: 13px; font-weight: 400; letter-spacing: 0; }
a { color: inherit; text-decoration: none; unicode-bidi: isolate; }
.who a { text-decoration: underline var(--line) 2px; text-underline-offset: 4px; }
.who a:hover, .close { color: var(--accent); text-decoration: underline; }
ul, ol { padding: 0; list-style: none; }
footer { margin-top: 36px; text-align: center; font-size: 13px; }
footer, .lead, .cards p, .rank, .blank, .shift { color: var(--soft); }
input { padding: 7px 12px; border: 1px solid var(--line); border-radius: 8px; background: var(--card); font: inherit; }
.eyebrow { margin-bottom: 6px; color: var(--accent); letter-spacing: 0.06em; text-transform: uppercase; }
.heading { display: flex; gap: 16px; align-items: baseline; justify-content: space-between; }
.card { border: 1px solid var(--line); border-radius: 12px; background: var(--card); }
.figures { display: flex; flex-wrap: wrap; gap: 12px 44px; margin-top: 22px; }
dd { font-size: 28px; font-weight: 650; letter-spacing: -0.02em; }

.cards { display: grid; grid-template-columns: repeat(auto-fit, minmax(250px, 1fr)); gap: 14px; margin-top: 12px; }
.cards .card { max-width: 560px; padding: 14px 16px; font-size: 13px; }
.bars { display: flex; gap: 3px; align-items: end; height: 92px; border-bottom: 1px solid var(--line); }
.bars div { flex: 1; min-width: 0; color: var(--soft); font-size: 11px; text-align: center; }
.bars i { display: block; border-radius: 3px 3px 0 0; }
.bars .none { background: #e5737b; }
.bars .some { background: #e9b949; }
.bars .full { background: #3cb371; }
figcaption { display: flex; justify-content: space-between; padding: 2px 3px 0; color: var(--soft); font-size: 11px; }
.terms { margin-top: 8px; font-size: 12px; }

.scroll { margin-top: 12px; overflow-x: auto; }
table { width: 100%; border-collapse: collapse; text-align: center; }
th, td { padding: 5px 12px; }
thead th { padding-block: 11px; white-space: nowrap; }
tbody tr { height: 42px; border-top: 1px solid var(--line); }
tbody tr:hover { background: var(--page); }
.board td { width: 1%; padding-inline: 3px; }
.board td.rank, .board td.total { padding-inline: 14px; }
.board td:last-child { padding-right: 12px; }
.who, .text { text-align: left; }
tbody .who { min-width: 9em; font-weight: 550; overflow-wrap: anywhere; }
.who small { margin-left: 4px; }
.total { font-size: 16px; font-weight: 700; white-space: nowrap; }
.shift { white-space: nowrap; }
.rank b { display: inline-block; width: 26px; border-radius: 50%; color: #2a2100; line-height: 26px; }
.place-1 { background: #f6cf57; }
.place-2 { background: #cfd5df; }
.place-3 { background: #e6b085; }
.mark {
  display: flex; gap: 6px; align-items: baseline; justify-content: center; min-width: 124px; padding: 5px 8px;
  border-radius: 7px; font-weight: 650; white-space: nowrap;
}
.mark small { color: inherit; font-size: 11px; }
.tries .mark { flex-direction: column; gap: 0; align-items: center; min-width: 52px; padding: 3px 4px; line-height: 1.2; }
.mark.full, .AC { background: var(--good-fill); color: var(--good); }
.mark.some, .PA, .TLE, .MLE, .OLE { background: var(--part-fill); color: var(--part); }
.mark.none, .WA, .RE, .JE { background: var(--bad-fill); color: var(--bad); }
.mark.pending { background: var(--wait-fill); color: var(--accent); }
.mark.first { background: #14713d; color: #fff; }
.mark.avoidable, .callout { background: var(--odd-fill); color: var(--odd); }
.SKIPPED { background: var(--page); color: var(--soft); }

aside { display: none; position: fixed; inset: 0; padding: 4vh 14px; overflow-y: auto; background: #0b0e17a8; }
aside:target { display: block; outline: none; }
aside > .card { max-width: 860px; margin: auto; padding: 22px 26px; }
aside article { margin-top: 16px; padding-top: 14px; border-top: 1px solid var(--line); overflow-wrap: anywhere; }
aside article > * + * { margin-top: 8px; }
.callout { padding: 10px 14px; border-radius: 8px; }
.tests { display: grid; grid-template-columns: repeat(auto-fill, minmax(72px, 1fr)); gap: 4px; }
.tests li { padding: 4px; border-radius: 6px; font-size: 11px; line-height: 1.3; text-align: center; }
.tests b { display: block; font-size: 13px; }
.excerpts { display: flex; flex-wrap: wrap; gap: 8px; }
.excerpts div { flex: 1 1 180px; min-width: 0; }
pre {
  max-height: 11em; padding: 8px 10px; overflow: auto; border-radius: 6px; background: var(--page);
  font: 12px/1.45 ui-monospace, Consolas, monospace;
}
@media (max-width: 720px) {
  main { padding: 24px 12px; }
  input { width: 45%; }
  .mark { flex-direction: column; gap: 0; align-items: center; min-width: 48px; }
  aside > .card { padding: 16px; }
}
@media print {
  body { background: none; }
  input, .close { display: none; }
  aside { display: block; position: static; padding: 0; background: none; break-before: page; }
  tr, article { break-inside: avoid; }
}
`;
