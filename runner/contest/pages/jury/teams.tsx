import type { Login } from "../../accounts/file.ts";
import type { Visit } from "../../server/site.ts";
import type { Page } from "../layout.tsx";
import { Action, Card, Table } from "../parts.tsx";
import { juryPage } from "./frame.tsx";

export function NewLogin({ visit: { t }, login: { name, username, password } }: { visit: Visit; login: Login }) {
  return (
    <p class="banner">
      <span>
        <b>{name}</b> {t("logs in as", "的用户名为")} <code>{username}</code> {t("with the password", "，密码为")}{" "}
        <code>{password}</code>
      </span>
    </p>
  );
}

export function teamsPage(visit: Visit): Page {
  const { t, access, contest } = visit;
  const rows = access.teams.map(({ username, name, organization, disqualified }) => (
    <tr>
      <td class="wraps">
        <b>{name}</b> <span class="dim">{organization}</span>{" "}
        {disqualified && <span class="tag WA">{t("Disqualified", "已取消资格")}</span>}
      </td>
      <td class="dim">{username}</td>
      <td class="optional">
        <a href={`/submissions?team=${username}`}>{contest.submissionsOf(username).length}</a>
      </td>
      <td class="wraps">
        <Action
          to={`/jury/teams/${username}/password`}
          look="quiet"
          target="login"
          confirm={t(`Give ${name} a new password, and log them out?`, `重置 ${name} 的密码并使其退出登录？`)}
        >
          {t("Reset password", "重置密码")}
        </Action>
        <Action
          to={`/jury/teams/${username}/${disqualified ? "reinstate" : "disqualify"}`}
          look="quiet"
          confirm={disqualified ? undefined : t(`Disqualify ${name}?`, `取消 ${name} 的参赛资格？`)}
        >
          {disqualified ? t("Reinstate", "恢复资格") : t("Disqualify", "取消资格")}
        </Action>
      </td>
    </tr>
  ));
  const fields = [
    ["name", t("Name", "队名")],
    ["organization", t("Organisation", "单位")],
    ["location", t("Seat", "座位")],
  ];
  return juryPage(
    visit,
    t("Teams", "队伍"),
    <>
      <form class="card fields" method="post" action="/jury/teams" data-target="login">
        {fields.map(([name, label]) => (
          <label class="field">
            <span>{label}</span>
            <input name={name} maxlength={200} required={name === "name"} />
          </label>
        ))}
        <button type="submit" class="primary">
          {t("Add a team", "添加队伍")}
        </button>
      </form>
      <div id="login" aria-live="polite" />
      <div id="teams" data-live="everything">
        <Card>
          <Table
            head={[t("Team", "队伍"), t("Username", "用户名"), t("Submissions", "提交数"), ""]}
            rows={rows}
            optional={2}
            empty={t("No teams yet.", "暂无队伍。")}
          />
        </Card>
      </div>
    </>,
  );
}
