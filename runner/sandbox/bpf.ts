// Just enough classic BPF to write a seccomp filter. Jumps only go forward, so blocks compose by their lengths.
import { SYSCALLS, type Syscall } from "./syscalls.ts";

export type Architecture = "x64" | "arm64";
type Instruction = readonly [code: number, ifTrue: number, ifFalse: number, operand: number];
export type Code = readonly Instruction[];

const [LOAD, RETURN, AND, XOR, OR_X, TO_X] = [0x20, 0x06, 0x54, 0xa4, 0x4c, 0x07];
const [IF_EQUAL, IF_AT_LEAST] = [0x15, 0x35];
const [NUMBER_OFFSET, ARCHITECTURE_OFFSET, ARGUMENTS_OFFSET] = [0, 4, 16];
const AUDIT_ARCHITECTURES: Record<Architecture, number> = { x64: 0xc000003e, arm64: 0xc00000b7 };

const step = (code: number, operand = 0): Instruction => [code, 0, 0, operand];
const loadLow = (argument: number): Instruction => step(LOAD, ARGUMENTS_OFFSET + 8 * argument);
const loadHigh = (argument: number): Instruction => step(LOAD, ARGUMENTS_OFFSET + 8 * argument + 4);

export const ALLOW: Code = [step(RETURN, 0x7fff0000)];
/** The process dies of SIGSYS. */
export const KILL: Code = [step(RETURN, 0x80000000)];

export function failWith(errno: number): Code {
  return [step(RETURN, 0x00050000 | errno)];
}

/** Runs `then` if the argument's low half, masked, has this value. */
export function ifMasked(argument: number, mask: number, value: number, then: Code): Code {
  return [loadLow(argument), step(AND, mask), [IF_EQUAL, 0, then.length, value], ...then];
}

export function ifOneOf(argument: number, values: readonly number[], then: Code): Code {
  return values.flatMap((value) => ifMasked(argument, 0xffffffff, value, then));
}

/** Runs `then` if the 64-bit argument is at least `least`. */
export function ifAtLeast(argument: number, least: number, then: Code): Code {
  const [high, low] = [Math.floor(least / 2 ** 32), least % 2 ** 32];
  return [
    loadHigh(argument),
    [IF_AT_LEAST, 3, 0, high + 1],
    [IF_EQUAL, 0, then.length + 2, high],
    loadLow(argument),
    [IF_AT_LEAST, 0, then.length, low],
    ...then,
  ];
}

/** Both halves are tested by one jump, so that timing cannot reveal one of them. */
export function ifLastArgumentIs(key: bigint, then: Code): Code {
  return [
    loadLow(5),
    step(XOR, Number(key & 0xffffffffn)),
    step(TO_X),
    loadHigh(5),
    step(XOR, Number(key >> 32n)),
    step(OR_X),
    [IF_EQUAL, 0, then.length, 0],
    ...then,
  ];
}

/** Another architecture's calls have other numbers, and would slip through. */
export function unlessArchitecture(architecture: Architecture, then: Code): Code {
  return [step(LOAD, ARCHITECTURE_OFFSET), [IF_EQUAL, then.length, 0, AUDIT_ARCHITECTURES[architecture]], ...then];
}

/** Runs the code that belongs to the call being made, which has to end in a return. */
export function byCall(architecture: Architecture, rules: Partial<Record<Syscall, Code>>): Code {
  const cases = Object.entries(rules).flatMap(([call, code]): Code => {
    const number = SYSCALLS[call as Syscall].at(architecture === "x64" ? 0 : 1);
    return number === undefined ? [] : [[IF_EQUAL, 0, code.length, number], ...code];
  });
  return [step(LOAD, NUMBER_OFFSET), ...cases];
}

export function assemble(...blocks: readonly Code[]): Buffer {
  const instructions = blocks.flat();
  const bytes = Buffer.alloc(8 * instructions.length);
  instructions.forEach(([code, ifTrue, ifFalse, operand], index) => {
    bytes.writeUInt16LE(code, 8 * index);
    bytes.writeUInt8(ifTrue, 8 * index + 2);
    bytes.writeUInt8(ifFalse, 8 * index + 3);
    bytes.writeUInt32LE(operand >>> 0, 8 * index + 4);
  });
  return bytes;
}
