// For tests and benchmarks: a real Redis on loopback that keeps nothing.
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { execa } from "execa";

export interface RedisServer extends AsyncDisposable {
  readonly port: number;
  readonly url: string;
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

export async function startRedis(wantedPort?: number): Promise<RedisServer> {
  const port = wantedPort ?? (await freePort());
  const args = ["--bind", "127.0.0.1", "--port", String(port), "--save", "", "--requirepass", "secret"];
  const server = execa("redis-server", args, { reject: false });
  await new Promise<void>((resolve, reject) => {
    server.stdout.on("data", (text) => String(text).includes("Ready to accept") && resolve());
    server.then(({ stdout, shortMessage }) =>
      reject(new Error(`redis-server did not start: ${stdout || shortMessage}`)),
    );
  });
  return {
    port,
    url: `redis://:secret@127.0.0.1:${port}`,
    async [Symbol.asyncDispose]() {
      server.kill("SIGKILL");
      await server;
    },
  };
}
