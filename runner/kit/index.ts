// `dicast/kit`: what a problem's TypeScript imports.
export { type Description, type Infer, input, isDescription } from "./description.ts";
export { InputError, isInputError } from "./errors.ts";
export type { Bound } from "./expression.ts";
export {
  array,
  bigint,
  choice,
  type Field,
  index,
  int,
  parents,
  permutation,
  real,
  type Scalar,
  string,
} from "./fields.ts";
export { type Arguments, type Generator, generator, isGenerator, type Parameter } from "./generator.ts";
export type { Edge, TreeShape } from "./graphs.ts";
export * from "./judging.ts";
export { Random } from "./random.ts";
export type { GraphShape } from "./schema.ts";
