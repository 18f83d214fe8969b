import { array, type Infer, input, int } from "dicast/kit";

const description = input.line({ n: int(2, 1000) }).line({ a: array("n", int(1, 1e6)) });

export default description;
export type Input = Infer<typeof description>;
