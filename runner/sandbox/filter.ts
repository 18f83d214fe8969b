// Which system calls a run may make. Paths are Landlock's job; this covers everything else.
import { constants } from "node:os";
import {
  ALLOW,
  type Architecture,
  assemble,
  byCall,
  type Code,
  failWith,
  ifAtLeast,
  ifLastArgumentIs,
  ifMasked,
  ifOneOf,
  KILL,
  unlessArchitecture,
} from "./bpf.ts";
import type { Syscall } from "./syscalls.ts";

export interface FilterOptions {
  readonly architecture: Architecture;
  /** Calls that carry this are the launcher's own. */
  readonly key: bigint;
  readonly children: boolean;
  /** A request for this much writable memory is one that the kernel would refuse. */
  readonly impossibleBytes: number;
}

/** C libraries fall back to older calls on this error, as from clone3, whose flags a filter cannot read. */
const UNKNOWN = failWith(constants.errno.ENOSYS);
const DENY = failWith(constants.errno.EPERM);

// biome-ignore format: one group to a line
const HARMLESS: readonly Syscall[] = [
  "read", "write", "futex", "brk", "munmap", "mprotect", "madvise", "msync", "mincore", "membarrier",
  "readv", "writev", "pread64", "pwrite64", "preadv", "pwritev", "lseek", "close", "close_range", "sendfile",
  "copy_file_range", "ftruncate", "fsync", "fdatasync", "fadvise64", "dup", "dup2", "dup3", "pipe", "pipe2",
  "stat", "fstat", "lstat", "newfstatat", "statx", "statfs", "fstatfs", "access", "faccessat", "faccessat2",
  "readlink", "readlinkat", "getdents", "getdents64", "getcwd", "chdir", "fchdir", "umask",
  "creat", "mkdir", "mkdirat", "rmdir", "unlink", "unlinkat", "rename", "renameat", "renameat2", "link", "linkat",
  "set_robust_list", "set_tid_address", "rseq", "arch_prctl", "getcpu", "sched_yield", "sched_getaffinity",
  "sched_getparam", "sched_getscheduler", "sched_get_priority_max", "sched_get_priority_min",
  "rt_sigaction", "rt_sigprocmask", "rt_sigreturn", "rt_sigpending", "rt_sigsuspend", "rt_sigtimedwait",
  "sigaltstack", "restart_syscall", "pause", "alarm", "setitimer", "getitimer",
  "timer_create", "timer_settime", "timer_gettime", "timer_getoverrun", "timer_delete",
  "timerfd_create", "timerfd_settime", "timerfd_gettime",
  "clock_gettime", "clock_getres", "clock_nanosleep", "nanosleep", "gettimeofday", "time", "times", "getrusage",
  "poll", "ppoll", "select", "pselect6", "epoll_create", "epoll_create1", "epoll_ctl", "epoll_wait", "epoll_pwait",
  "epoll_pwait2", "eventfd", "eventfd2", "getsockname", "getsockopt",
  "getpid", "gettid", "getppid", "getpgrp", "getuid", "geteuid", "getgid", "getegid", "getresuid", "getresgid",
  "getgroups", "getrlimit", "setrlimit", "uname", "sysinfo", "getrandom", "capget",
  "execve", "wait4", "waitid", "exit", "exit_group",
  // The only sockets that can exist are connected pairs.
  "sendto", "recvfrom", "shutdown",
  // Landlock, or else the signal filter below, keeps these inside the run.
  "kill", "tkill", "tgkill",
];

const FOR_COMPILERS: readonly Syscall[] = ["fork", "vfork", "flock", "sendmsg", "recvmsg"];

const [O_WRONLY, O_RDWR, O_ACCMODE, O_TRUNC, O_TMPFILE] = [1, 2, 3, 0o1000, 0o20000000];
const [PROT_WRITE, MAP_SHARED, MAP_ANONYMOUS, MAP_NORESERVE] = [2, 1, 0x20, 0x4000];
const [CLONE_THREAD, CLONE_PARENT, CLONE_ANY_NAMESPACE] = [0x10000, 0x8000, 0x7e020000];
const [SOCK_STREAM, SOCK_SEQPACKET] = [1, 5];
/** F_DUPFD, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_DUPFD_CLOEXEC, F_GETPIPE_SZ. No locks, leases or signal owners. */
const DESCRIPTOR_COMMANDS = [0, 1, 2, 3, 4, 1030, 1032];
/** FIONREAD, FIONBIO, FIONCLEX, FIOCLEX. */
const DESCRIPTOR_IOCTLS = [0x541b, 0x5421, 0x5450, 0x5451];
/** PR_SET_NAME, PR_GET_NAME, PR_SET_VMA. */
const NAMING_PRCTLS = [15, 16, 0x53564d41];
/** The launcher writes the run's pid in its place. */
const OWN_PID = 0x7fffdead;

function all(calls: readonly Syscall[], code: Code): Partial<Record<Syscall, Code>> {
  return Object.fromEntries(calls.map((call) => [call, code]));
}

function opening(flags: number): Code {
  return [
    // A file with no name would escape the cap on the working folder.
    ...ifMasked(flags, O_TMPFILE, O_TMPFILE, failWith(constants.errno.EOPNOTSUPP)),
    ...ifMasked(flags, O_TRUNC, 0, ALLOW),
    // Before Linux 6.2 Landlock does not see truncation, so it is allowed only along with writing, which it does see.
    ...ifMasked(flags, O_ACCMODE, O_WRONLY, ALLOW),
    ...ifMasked(flags, O_ACCMODE, O_RDWR, ALLOW),
    ...DENY,
  ];
}

function guarded({ children, impossibleBytes }: FilterOptions): Partial<Record<Syscall, Code>> {
  const cloneMask = CLONE_ANY_NAMESPACE | CLONE_PARENT | (children ? 0 : CLONE_THREAD);
  const committed = ifMasked(2, PROT_WRITE, PROT_WRITE, ifMasked(3, MAP_NORESERVE, 0, KILL));
  return {
    open: opening(1),
    openat: opening(2),
    mmap: [
      // Left to the kernel, the refusal would surface as an unexplained crash.
      ...ifAtLeast(1, impossibleBytes, committed),
      // Shared memory can be held without being resident in the process.
      ...ifMasked(3, MAP_SHARED | MAP_ANONYMOUS, MAP_SHARED | MAP_ANONYMOUS, DENY),
      ...ALLOW,
    ],
    mremap: [...ifAtLeast(2, impossibleBytes, KILL), ...ALLOW],
    clone: [...ifMasked(0, cloneMask, cloneMask & CLONE_THREAD, ALLOW), ...DENY],
    // It could take disk space beyond a file's size. Linkers manage without it when given this error.
    fallocate: failWith(constants.errno.EOPNOTSUPP),
    fcntl: [...ifOneOf(1, DESCRIPTOR_COMMANDS, ALLOW), ...DENY],
    ioctl: [...ifOneOf(1, DESCRIPTOR_IOCTLS, ALLOW), ...failWith(constants.errno.ENOTTY)],
    prctl: [...ifOneOf(0, NAMING_PRCTLS, ALLOW), ...failWith(constants.errno.EINVAL)],
    prlimit64: [...ifOneOf(0, [0], ALLOW), ...DENY],
    // Java's file channels and Python's asyncio need a pair. A datagram one could be pointed at any other socket.
    socketpair: [...ifMasked(1, 0xf, SOCK_STREAM, ALLOW), ...ifMasked(1, 0xf, SOCK_SEQPACKET, ALLOW), ...DENY],
    ...(children && {
      // Landlock does not cover modes. Build scripts stop if chmod fails, so for them it succeeds and does nothing.
      ...all(["chmod", "fchmod", "fchmodat"], failWith(0)),
    }),
  };
}

/** The filter that a launcher installs on itself, and that each of its runs inherits. */
export function inheritedFilter(options: FilterOptions): Buffer {
  const { architecture, children, key } = options;
  return assemble(
    unlessArchitecture(architecture, UNKNOWN),
    // These come before any look at the arguments, so that the kernel can cache the answer.
    byCall(architecture, all(children ? [...HARMLESS, ...FOR_COMPILERS] : HARMLESS, ALLOW)),
    ifLastArgumentIs(key, ALLOW),
    byCall(architecture, guarded(options)),
    UNKNOWN,
  );
}

/** Before Linux 6.12 Landlock cannot confine signals, so each run also gets this filter: only itself, or its group. */
export function signalFilter(architecture: Architecture): Buffer {
  const self = [...ifOneOf(0, [OWN_PID], ALLOW), ...DENY];
  return assemble(
    byCall(architecture, { kill: [...ifOneOf(0, [0], ALLOW), ...self], tkill: self, tgkill: self }),
    ALLOW,
  );
}
