import { type Infer, index, input, int } from "dicast/kit";

// Only the interactor reads this.
const description = input.line({ n: int(1, 1e9), secret: index("n") });

export default description;
export type Input = Infer<typeof description>;
