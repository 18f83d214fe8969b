import { zonedText } from "../config/time.ts";
import type { Visit } from "../server/site.ts";
import type { Page } from "./layout.tsx";

export function loginPage({ t, contest }: Visit, fault?: string, username?: string): Page {
  const { name, start, timeZone } = contest.config;
  const body = (
    <form class="card login" method="post" data-plain>
      <h1>{name}</h1>
      <p class="dim">{zonedText(start, timeZone)}</p>
      {fault && (
        <p class="banner bad" role="alert">
          {fault}
        </p>
      )}
      <label class="field">
        <span>{t("Username", "用户名")}</span>
        <input name="username" value={username} autocomplete="username" autocapitalize="none" required autofocus />
      </label>
      <label class="field">
        <span>{t("Password", "密码")}</span>
        <input name="password" type="password" autocomplete="current-password" required />
      </label>
      <button type="submit" class="primary">
        {t("Log in", "登录")}
      </button>
    </form>
  );
  return { title: t("Log in", "登录"), body };
}

export function errorPage({ t }: Visit, status: number, message: string): Page {
  const body = (
    <div class="hero">
      <h1>{status}</h1>
      <p>{message}</p>
      <a class="button" href="/">
        {t("Back to the contest", "返回比赛")}
      </a>
    </div>
  );
  return { title: String(status), body };
}
