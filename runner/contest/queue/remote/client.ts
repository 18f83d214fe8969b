import { DicastError } from "../../../base/errors.ts";
import { CLAIM_ALONE } from "./protocol.ts";

const CALL_TIMEOUT_MS = 30_000;

const REFUSALS: Readonly<Record<number, string>> = {
  401: "it does not accept the token. Use the one in the file worker-token in the contest's folder",
  404: "it is not a contest that was started with --queue",
  426: "it runs another version of dicast",
};

/** A worker's line to the contest's server. A `DicastError` is a refusal; any other error is the network's. */
export class ServerClient {
  readonly url: URL;

  constructor(
    address: string,
    private readonly token: string,
  ) {
    if (!/^https?:\/\//.test(address) || !URL.canParse(address)) {
      throw new DicastError(`"${address}" is not the address of a contest`, "Write it like http://10.0.0.5:8080.");
    }
    if (!/^[\w-]+$/.test(token))
      throw new DicastError("that is not a workers' token", "It is in the file worker-token in the contest's folder.");
    this.url = new URL(address);
  }

  get(path: string, signal: AbortSignal): Promise<Response> {
    return this.call(path, { signal });
  }

  post(path: string, body: object, timeoutMs = CALL_TIMEOUT_MS): Promise<Response> {
    return this.call(path, { method: "POST", body: JSON.stringify(body), signal: AbortSignal.timeout(timeoutMs) });
  }

  private async call(path: string, init: RequestInit): Promise<Response> {
    const headers = { authorization: `Bearer ${this.token}`, "content-type": "application/json" };
    const response = await fetch(new URL(`/worker/${path}`, this.url), { ...init, headers, redirect: "error" });
    if (response.ok || response.status === CLAIM_ALONE) return response;
    const reason = REFUSALS[response.status] ?? `${response.status} ${(await response.text()).slice(0, 200)}`;
    const message = `${this.url.origin} refused this worker: ${reason}`;
    throw response.status >= 500 ? new Error(message) : new DicastError(message);
  }
}
