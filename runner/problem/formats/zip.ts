import { isUtf8 } from "node:buffer";
import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  realpathSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, extname, isAbsolute, join, resolve } from "node:path";
import { crc32 } from "node:zlib";
import pLimit from "p-limit";
import yauzl, { type Entry, type ZipFile } from "yauzl";
import { cachedFolder, cachedValue, cacheKey, sha256 } from "../../base/cache.ts";
import { DicastError, errorCode } from "../../base/errors.ts";
import { isInside } from "../../base/paths.ts";
import { formatSize, GiB, KiB } from "../../base/units.ts";
import { detectFormat } from "./detect.ts";
import { isFolder, MAX_DEPTH } from "./files.ts";

const ZIP_LIMITS = { entries: 200_000, bytes: 8 * GiB, linkBytes: 4 * KiB };

const UTF8_FLAG = 0x800;
const MODE = { type: 0o170000, link: 0o120000, executable: 0o100 };
const LITTER = /(^|\/)(__MACOSX|\.DS_Store|\._[^/]*|Thumbs\.db|desktop\.ini)(\/|$)/;

interface Member {
  readonly entry: Entry;
  readonly name: string;
  readonly kind: "file" | "folder" | "link";
  readonly mode: number;
}

/** Unpacks into the cache, once for each content, and returns the folder below any that merely wrap it. */
export async function unpackZip(path: string): Promise<string> {
  const { dev, ino, size, ctimeNs } = statSync(path, { bigint: true });
  const hash = await cachedValue("zip-hashes", cacheKey([dev, ino, size, ctimeNs].join()), async () =>
    sha256({ path }),
  );
  // A problem is called after its folder.
  const stem = basename(path, extname(path)).replace(/^\.*/, "") || "package";
  const entry = await cachedFolder("zips", cacheKey(hash, stem), (draft) => unpack(path, join(draft, stem)));
  return unwrapped(join(entry, stem));
}

function unwrapped(folder: string): string {
  const entries = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !name.startsWith("."));
  const wraps = entries.length === 1 && entries[0].isDirectory() && detectFormat(folder) === undefined;
  return wraps ? unwrapped(join(folder, entries[0].name)) : folder;
}

async function unpack(path: string, root: string): Promise<void> {
  let zip: ZipFile | undefined;
  try {
    zip = await yauzl.openPromise(path, { autoClose: false, decodeStrings: false });
    await extract(zip, await listMembers(zip), root);
  } catch (error) {
    const cause = errorCode(error) === "EEXIST" ? "it holds the same name twice" : (error as Error).message;
    throw new DicastError(`${path} cannot be unpacked: ${cause}`);
  } finally {
    zip?.close();
  }
}

/** Everything that the directory alone can show to be wrong is refused before a byte is written. */
async function listMembers(zip: ZipFile): Promise<Member[]> {
  if (zip.entryCount > ZIP_LIMITS.entries) throw new Error(`it has more than ${ZIP_LIMITS.entries} entries`);
  const members: Member[] = [];
  let bytes = 0;
  for await (const entry of zip.eachEntry()) {
    const member = memberOf(entry);
    if (LITTER.test(member.name)) continue;
    // yauzl stops an entry that yields more than it declared.
    bytes += entry.uncompressedSize;
    if (bytes > ZIP_LIMITS.bytes) throw new Error(`it holds more than ${formatSize(ZIP_LIMITS.bytes)}`);
    members.push(member);
  }
  return members;
}

function memberOf(entry: Entry): Member {
  // macOS writes UTF-8 names without saying so.
  const flags = entry.generalPurposeBitFlag | (isUtf8(entry.fileNameRaw) ? UTF8_FLAG : 0);
  const name = yauzl.getFileNameLowLevel(flags, entry.fileNameRaw, entry.extraFields, false);
  if (yauzl.validateFileName(name) !== null) throw new Error(`"${name}" would land outside its folder`);
  if (name.split("/").length > MAX_DEPTH) throw new Error(`"${name}" lies more than ${MAX_DEPTH} folders deep`);
  if (entry.isEncrypted()) throw new Error(`"${name}" needs a password`);
  const mode = entry.externalFileAttributes >>> 16;
  const kind = name.endsWith("/") ? "folder" : (mode & MODE.type) === MODE.link ? "link" : "file";
  if (kind === "link" && entry.uncompressedSize > ZIP_LIMITS.linkBytes)
    throw new Error(`the link "${name}" is too long`);
  return { entry, name, kind, mode };
}

/** Links come after all the folders and files, so nothing is ever written through one. */
async function extract(zip: ZipFile, members: readonly Member[], root: string): Promise<void> {
  const links: { name: string; path: string; target: string }[] = [];
  for (const member of members.filter(({ kind }) => kind === "link")) {
    const pieces: Buffer[] = [];
    await readMember(zip, member, (piece) => pieces.push(piece));
    const link = { name: member.name, path: join(root, member.name), target: Buffer.concat(pieces).toString() };
    if (isAbsolute(link.target) || !isInside(resolve(dirname(link.path), link.target), root)) throw leadsOut(link.name);
    links.push(link);
  }

  const folders = members.map(({ name, kind }) => join(root, kind === "folder" ? name : dirname(name)));
  for (const folder of new Set([root, ...folders])) mkdirSync(folder, { recursive: true });
  const limit = pLimit(8);
  const files = members.filter(({ kind }) => kind === "file");
  // Each has to settle before the draft folder can be removed.
  const outcomes = await Promise.allSettled(files.map((member) => limit(writeMember, zip, member, root)));
  const failure = outcomes.find((outcome) => outcome.status === "rejected");
  if (failure) throw failure.reason;

  for (const { path, target } of links) symlinkSync(target, path);
  // A chain of links can climb out even though each looks harmless alone.
  const realRoot = realpathSync.native(root);
  for (const { name, path } of links) {
    if (!existsSync(path)) throw new Error(`the link "${name}" leads to nothing`);
    const real = realpathSync.native(path);
    if (!isInside(real, realRoot)) throw leadsOut(name);
    if (isFolder(real) && isInside(join(realRoot, name), real)) throw new Error(`the link "${name}" leads in a circle`);
  }
}

function leadsOut(name: string): Error {
  return new Error(`the link "${name}" leads outside its folder`);
}

async function writeMember(zip: ZipFile, member: Member, root: string): Promise<void> {
  const file = openSync(join(root, member.name), "wx", member.mode & MODE.executable ? 0o755 : 0o644);
  try {
    await readMember(zip, member, (piece) => writeFileSync(file, piece));
  } finally {
    closeSync(file);
  }
}

/** yauzl does not look at checksums, and a damaged answer file would mean wrong verdicts. */
async function readMember(zip: ZipFile, { entry, name }: Member, take: (piece: Buffer) => unknown): Promise<void> {
  let checksum = 0;
  for await (const piece of await zip.openReadStreamPromise(entry)) {
    checksum = crc32(piece, checksum);
    take(piece);
  }
  if (checksum !== entry.crc32) throw new Error(`"${name}" is damaged`);
}
