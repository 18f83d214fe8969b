import { VERDICT_NAMES, type Verdict } from "../../base/verdict.ts";

/** Each text is written in both languages where it is used, so neither can be missing. */
export type Translate = (english: string, chinese: string) => string;

export function translator(language: "en" | "zh"): Translate {
  return (english, chinese) => (language === "zh" ? chinese : english);
}

const CHINESE_VERDICTS: Record<Verdict, string> = {
  AC: "答案正确",
  PA: "部分正确",
  WA: "答案错误",
  TLE: "时间超限",
  MLE: "内存超限",
  OLE: "输出超限",
  RE: "运行错误",
  CE: "编译错误",
  JE: "评测错误",
  SKIPPED: "已跳过",
};

export function verdictName(t: Translate, verdict: Verdict): string {
  return t(VERDICT_NAMES[verdict], CHINESE_VERDICTS[verdict]);
}
