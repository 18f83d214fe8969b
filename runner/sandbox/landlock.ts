// Which paths a run may use, as Landlock rights. The bits are those of <linux/landlock.h>.
const [EXECUTE, WRITE_FILE, READ_FILE, READ_DIR, REMOVE_DIR, REMOVE_FILE] = [1, 2, 4, 8, 16, 32];
const [MAKE_DIR, MAKE_FILE, REFER, TRUNCATE, IOCTL_DEVICE] = [1 << 7, 1 << 8, 1 << 13, 1 << 14, 1 << 15];
const TCP_BIND_AND_CONNECT = 3;
const SCOPE_SOCKETS_AND_SIGNALS = 3;

export const READ = EXECUTE | READ_FILE | READ_DIR;

export const DEVICE_RIGHTS: Readonly<Record<string, number>> = {
  "/dev/null": READ_FILE | WRITE_FILE,
  "/dev/zero": READ_FILE,
  "/dev/random": READ_FILE,
  "/dev/urandom": READ_FILE,
};

export function confinesSignals(version: number): boolean {
  return version >= 6;
}

/** Everything that this version of Landlock can deny. */
function handledRights(version: number): number {
  const first = REFER - 1;
  return first | (version >= 2 ? REFER : 0) | (version >= 3 ? TRUNCATE : 0) | (version >= 5 ? IOCTL_DEVICE : 0);
}

/** The fields of `struct landlock_ruleset_attr`. Older kernels accept the later ones as long as they are zero. */
export function ruleset(version: number): [files: number, network: number, scopes: number] {
  return [
    handledRights(version),
    version >= 4 ? TCP_BIND_AND_CONNECT : 0,
    confinesSignals(version) ? SCOPE_SOCKETS_AND_SIGNALS : 0,
  ];
}

/** The rights that make sense on something that is not a folder. */
export const FILE_RIGHTS = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE | IOCTL_DEVICE;

/**
 * Nobody may make links, pipes, sockets or devices. A solution may not delete files either: a deleted file that is
 * still open would escape the cap on the folder.
 */
export function workingFolderRights(managed: boolean): number {
  const files = READ_FILE | READ_DIR | WRITE_FILE | MAKE_FILE | TRUNCATE;
  const folders = EXECUTE | MAKE_DIR | REMOVE_DIR | REMOVE_FILE | REFER;
  return managed ? files | folders : files;
}
