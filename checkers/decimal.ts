/** `units` times ten to the `power`. */
interface Decimal {
  readonly units: bigint;
  readonly power: number;
}

/** Exponents are held to this, so that sums of them stay exact. */
const LARGEST_EXPONENT = 1e15;

/** Whether two decimal numbers differ by no more than one of the tolerances, with no rounding at all. */
export function exactlyWithin(expectedText: string, foundText: string, absolute: number, relative: number): boolean {
  const expected = parseDecimal(expectedText);
  const found = parseDecimal(foundText);
  const share = parseDecimal(String(relative));
  const size = expected.units < 0n ? -expected.units : expected.units;
  const allowances = [
    parseDecimal(String(absolute)),
    { units: share.units * size, power: share.power + expected.power },
  ];
  return allowances.some(
    (allowance) =>
      sumIsNotNegative(allowance, expected, negate(found)) && sumIsNotNegative(allowance, found, negate(expected)),
  );
}

function parseDecimal(text: string): Decimal {
  const [mantissa, exponent = "0"] = text.split(/e/i);
  const [whole, fraction = ""] = mantissa.split(".");
  const power = Math.max(-LARGEST_EXPONENT, Math.min(LARGEST_EXPONENT, Number(exponent)));
  return { units: BigInt(whole + fraction), power: power - fraction.length };
}

function negate({ units, power }: Decimal): Decimal {
  return { units: -units, power };
}

/** It adds from the largest term down and stops once the rest cannot matter, so `1e999999999` is never written out. */
function sumIsNotNegative(...terms: Decimal[]): boolean {
  const largestFirst = terms
    .filter((term) => term.units !== 0n)
    .map((term) => ({ term, top: term.power + String(term.units < 0n ? -term.units : term.units).length }))
    .sort((left, right) => right.top - left.top);
  let sum: Decimal = { units: 0n, power: 0 };
  for (const { term, top } of largestFirst) {
    if (sum.units !== 0n && sum.power > top) break;
    sum = sum.units === 0n ? term : add(sum, term);
  }
  return sum.units >= 0n;
}

function add(left: Decimal, right: Decimal): Decimal {
  const power = Math.min(left.power, right.power);
  const aligned = (term: Decimal) => term.units * 10n ** BigInt(term.power - power);
  return { units: aligned(left) + aligned(right), power };
}
