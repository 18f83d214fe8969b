import { choice, type Infer, input, int } from "dicast/kit";

// What the first pass reads. The checker writes the input of the second.
const description = input.line({ task: choice("encode"), x: int(0, 1e9) });

export default description;
export type Input = Infer<typeof description>;
