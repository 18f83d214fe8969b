import type { Sandbox } from "../../sandbox/run.ts";
import { type CallOptions, Host, type HostSetup } from "./host.ts";
import type { Operations } from "./protocol.ts";

/** A contest has many problems, and each idle host holds tens of megabytes. */
const IDLE_MS = 60_000;
/** Starting a host and warming it up costs several times this, so a busy one is waited for first. */
const PATIENCE_MS = 15;

/**
 * Hosts that start when they are needed and are replaced after a fault. There can be as many as there are calls at
 * once, so hold a slot of the sandbox for each call.
 */
export class HostPool<Guest extends Operations> implements AsyncDisposable {
  private readonly all = new Set<Host<Guest>>();
  private idle: Host<Guest>[] = [];
  private readonly waiting = new Set<() => void>();
  private readonly retirement = setTimeout(() => this.retire(this.idle.splice(0)), IDLE_MS).unref();

  constructor(
    private readonly sandbox: Sandbox,
    private readonly setup: HostSetup,
  ) {}

  /** Lends a host, for calls that have to reach the same process. */
  async use<T>(work: (host: Host<Guest>) => Promise<T>): Promise<T> {
    if (this.idle.length === 0 && this.all.size > 0) await this.nextReturn();
    let host = this.idle.pop();
    if (!host?.usable) {
      if (host) await this.retire([host]);
      host = await Host.start<Guest>(this.sandbox, this.setup);
      this.all.add(host);
    }
    try {
      return await work(host);
    } finally {
      if (host.usable) this.idle.push(host);
      else await this.retire([host]);
      this.waiting.values().next().value?.();
      this.retirement.refresh();
    }
  }

  /** Throws `HostFault` when the author's code does not return. */
  call<Name extends keyof Guest & string>(
    operation: Name,
    argument: Parameters<Guest[Name]>[0],
    options: CallOptions,
  ): Promise<Awaited<ReturnType<Guest[Name]>>> {
    return this.use((host) => host.call(operation, argument, options));
  }

  async close(): Promise<void> {
    clearTimeout(this.retirement);
    this.idle = [];
    await this.retire([...this.all]);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  private nextReturn(): Promise<void> {
    return new Promise((resolve) => {
      const stopWaiting = (): void => {
        clearTimeout(timer);
        this.waiting.delete(stopWaiting);
        resolve();
      };
      const timer = setTimeout(stopWaiting, PATIENCE_MS);
      this.waiting.add(stopWaiting);
    });
  }

  private async retire(hosts: readonly Host<Guest>[]): Promise<void> {
    for (const host of hosts) this.all.delete(host);
    await Promise.all(hosts.map((host) => host.close()));
  }
}
