export { cleanText } from "./clean-text.ts";
export { compare } from "./compare.ts";
export type { Check, Comparison, Content, Difference, Excerpt } from "./comparison.ts";
export { describeComparison, parseComparison } from "./spelling.ts";
