import { choice, type Infer, input, string } from "dicast/kit";

// What the first pass reads. The checker writes the input of the second.
const postcard = input.line({ task: choice("send"), route: string([1, 20], "NESW") });

export default postcard;
export type Input = Infer<typeof postcard>;
