// Redis carries only the ids of tickets. Sources, tests and results go over HTTP, under the workers' token, so a
// stranger who reaches Redis can neither read nor forge anything.
import * as z from "zod";
import { VERDICT_NAMES, type Verdict } from "../../../base/verdict.ts";

export const PROTOCOL_VERSION = 1;
export const HEARTBEAT_MS = 1000;
/** A worker that has been silent for this long is taken for dead, and its jobs go to others. */
export const SILENCE_MS = 5000;
/** The reply to a claim that the worker should make again when it has no other such job. */
export const CLAIM_ALONE = 423;

const id = z.uuid();
const name = z.string().min(1).max(255);
const digest = z.string().regex(/^[0-9a-f]{32,64}$/);
const verdict = z.enum(Object.keys(VERDICT_NAMES) as Verdict[]);
const measure = z.number().nullable();

export const ticketSchema = id;

export const heartbeatSchema = z.object({
  protocol: z.number(),
  id,
  name,
  slots: z.int().min(0).max(1024),
  /** For a fixed computation. */
  yardstickMs: z.number().positive(),
  versions: z.record(name, z.string().max(1000)),
  holding: z.array(id).max(2048),
});
export type Heartbeat = z.output<typeof heartbeatSchema>;

export const welcomeSchema = z.object({
  queueName: z.string().regex(/^[\w-]+$/),
  redisUrl: z.string(),
  /** Of the tickets that the worker holds, those that no one waits for. */
  unwanted: z.array(id),
});
export type Welcome = z.output<typeof welcomeSchema>;

export const claimSchema = z.object({ worker: id, alone: z.boolean() });

const bytes = z.codec(z.base64(), z.custom<Uint8Array>(), {
  decode: (text) => Buffer.from(text, "base64"),
  encode: (data) => Buffer.from(data).toString("base64"),
});

export const orderSchema = z.object({
  problemKey: digest,
  source: z.object({ name, bytes, language: name.optional() }),
  task: z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("grade"), all: z.boolean().optional() }),
    z.object({ kind: z.literal("samples") }),
    z.object({ kind: z.literal("input"), input: bytes }),
  ]),
});

export const manifestSchema = z.object({
  problem: z.looseObject({}),
  files: z.array(z.object({ path: z.string(), hash: digest, executable: z.boolean() })),
});

export const reportSchema = z.object({
  worker: id,
  grading: z.looseObject({
    source: z.string(),
    language: z.string(),
    verdict,
    score: z.number(),
    maxScore: z.number(),
    message: z.string(),
    compileLog: z.string(),
    subtasks: z.array(z.object({ name: z.string(), verdict, score: z.number(), maxScore: z.number() })),
    tests: z.array(
      z.looseObject({
        name: z.string(),
        verdict,
        credit: z.number(),
        cpuMs: measure,
        wallMs: measure,
        memoryBytes: measure,
        message: z.string(),
      }),
    ),
  }),
});
