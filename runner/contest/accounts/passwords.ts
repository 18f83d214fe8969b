import { randomBytes, randomInt, scrypt, timingSafeEqual } from "node:crypto";

/** Nothing that can be misread on paper. */
const ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789";
const GENERATED = new RegExp(`^[${ALPHABET}]{4}(-[${ALPHABET}]{4}){2}$`);
/** 59 random bits need little stretching, and thousands of them are hashed at once. What a person chose needs it. */
const COST = { generated: 2 ** 7, chosen: 2 ** 14 };

export function newPassword(): string {
  const group = (): string => Array.from({ length: 4 }, () => ALPHABET[randomInt(ALPHABET.length)]).join("");
  return [group(), group(), group()].join("-");
}

function derive(password: string, salt: string, cost: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    scrypt(password.normalize(), salt, 32, { cost }, (error, key) => (error ? reject(error) : resolve(key)));
  });
}

export async function hashPassword(password: string): Promise<string> {
  const cost = GENERATED.test(password) ? COST.generated : COST.chosen;
  const salt = randomBytes(16).toString("base64url");
  return ["scrypt", cost, salt, (await derive(password, salt, cost)).toString("base64url")].join(":");
}

export function isOfGeneratedPassword(hash: string): boolean {
  return Number(hash.split(":")[1]) === COST.generated;
}

export async function passwordMatches(password: string, hash: string): Promise<boolean> {
  const [, cost, salt, key] = hash.split(":");
  return timingSafeEqual(await derive(password, salt, Number(cost)), Buffer.from(key, "base64url"));
}
