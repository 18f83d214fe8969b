import { raw } from "hono/html";
import type { Login } from "./file.ts";

const STYLE = `
body { display: grid; grid-template-columns: 1fr 1fr; margin: 0; font: 11pt/1.5 system-ui, sans-serif; }
section { padding: 6mm 8mm; border: 0.2mm dashed #888; break-inside: avoid; overflow-wrap: anywhere; }
h2, p, dl, dd { margin: 0; }
h2 { font-size: 14pt; }
p, dt { color: #555; }
dl { display: grid; grid-template-columns: auto 1fr; align-items: baseline; gap: 0 5mm; margin-top: 3mm; }
dd { font: 600 13pt ui-monospace, Consolas, monospace; }`;

/** A page to print and cut up. The jury's passwords are not on it, so that none is handed out by mistake. */
export function slipsPage(contestName: string, logins: readonly Login[]): string {
  const slips = logins
    .filter(({ role }) => role === "team")
    .map(({ name, organization, location, username, password }) => (
      <section>
        <h2>{name}</h2>
        <p>{[contestName, organization, location].filter(Boolean).join(" · ")}</p>
        <dl>
          <dt>Username 用户名</dt>
          <dd>{username}</dd>
          <dt>Password 密码</dt>
          <dd>{password}</dd>
        </dl>
      </section>
    ));
  const page = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <title>{contestName}</title>
        <style>{raw(STYLE)}</style>
      </head>
      <body>{slips}</body>
    </html>
  );
  return `<!doctype html>${page}`;
}
