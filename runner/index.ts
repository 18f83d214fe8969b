export { DicastError } from "./base/errors.ts";
