import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { getMimeType } from "hono/utils/mime";
import { cacheKey } from "../../base/cache.ts";
import { builtFile } from "../../base/installation.ts";
import { found } from "../state/refusal.ts";
import type { Exchange } from "./site.ts";

interface Asset {
  readonly plain: Buffer<ArrayBuffer>;
  readonly version: string;
  zipped?: Buffer<ArrayBuffer>;
}

let assets: Map<string, Asset> | undefined;

/** All are read at once, so that updating dicast cannot break a contest that is running. */
function findAsset(name: string): Asset {
  assets ??= new Map(
    readdirSync(builtFile("web")).map((file) => {
      const plain = readFileSync(builtFile("web", file));
      return [file, { plain, version: cacheKey(plain).slice(0, 8) }];
    }),
  );
  return found(assets.get(name));
}

export function assetUrl(name: string): string {
  return `/assets/${name}?v=${findAsset(name).version}`;
}

export function acceptsGzip(c: Exchange): boolean {
  return /\bgzip\b/.test(c.req.header("Accept-Encoding") ?? "");
}

export function serveAsset(c: Exchange): Response {
  const name = c.req.param("name") ?? "";
  const asset = findAsset(name);
  const headers = {
    "Content-Type": getMimeType(name) ?? "",
    "Cache-Control": "max-age=86400",
    Vary: "Accept-Encoding",
  };
  if (!acceptsGzip(c)) return c.body(asset.plain, 200, headers);
  asset.zipped ??= gzipSync(asset.plain);
  return c.body(asset.zipped, 200, { ...headers, "Content-Encoding": "gzip" });
}
