import { array, type Infer, input, int } from "dicast/kit";

const description = input.line({ n: int(1, 200_000) }).line({ a: array("n", int(-1e9, 1e9)) });

export default description;
export type Input = Infer<typeof description>;
