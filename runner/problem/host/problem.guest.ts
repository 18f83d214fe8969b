import { making } from "./making.ts";
import { refereeing } from "./refereeing.ts";
import { serve } from "./serve.ts";

const operations = { ...making, ...refereeing };

export type ProblemGuest = typeof operations;

void serve(operations);
