// The launcher does what Node cannot: it acts between fork and exec, and reads a child's resource usage.
// It is mechanism only. Filters, paths and limits all arrive from TypeScript; see ../wire.ts for the other side.
//
// It installs one seccomp filter on itself, which every run inherits for free. The filter lets any call through whose
// sixth argument is a random key. The launcher knows the key; a run cannot, as exec wipes memory and registers and
// Landlock bars it from inspecting the launcher.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

typedef uint32_t u32;
typedef uint64_t u64;

// Requests and replies share one socket.
enum { WIRE = 3, CONTROL, CHANNEL };
enum { SETUP, FILTER, OWN_FILTER, TERMS, ENV, RULE, RLIMIT, ARG, FOLDER, PLACE, BYTES, COPY, PIPE_IN, PIPE_OUT, COLLECT, FIFO, RUN };
enum { HELLO, STDERR, INLINE, SPILLED, ABSENT, LEFT, FAILURE, DONE, FATAL };
enum { NOT_STOPPED, STOP_CPU, STOP_WALL, STOP_MEMORY, STOP_OUTPUT, STOP_FILES, STOP_THREADS, STOP_CANCELLED };

// Landlock's and close_range's numbers are the same on every architecture, but missing from older headers.
enum { CALL_CLOSE_RANGE = 436, CALL_RULESET = 444, CALL_ADD_RULE, CALL_RESTRICT };
enum { MAX_ITEMS = 8192 };

struct setup { u64 key, ruleset_bytes, ruleset[3], file_rights, children, channel; };
struct limits { u64 id, cpu_us, wall_us, memory, output, folder_bytes, folder_entries, threads, core; };
struct facts { u64 status, stop, cpu_us, wall_us, memory, written; };
struct list { char *items[MAX_ITEMS + 1]; int count; };
struct usage { u64 bytes, entries; };
struct wanted_limit { u64 resource, soft, hard; };

// These hold from one TERMS frame to the next, for any number of runs.
struct terms {
  struct { u64 rights, single_use; } folder;
  struct list env, rules, rlimits;
};

struct run {
  struct list args, collect;
  struct limits limits;
  int folder, stdio[3];
  pid_t pid;
  const char *failed_step;
  int failed_errno;
};

extern struct setup setup;
extern struct terms terms;
extern struct run run;

// wire.c
void receive(void *into, size_t bytes);
int receive_into(int file, size_t bytes);
void reply(u32 tag, const void *data, u32 bytes);
void reply_from(u32 tag, int file, u32 bytes);
int replies_held(void);
void flush_replies(void);
int copy_file(int to, int from);

// ruleset.c
int make_ruleset(void);
int reusable_ruleset(void);
void forget_ruleset(void);

// confine.c
long keyed(long call, long a, long b, long c, long d, long e);
void keep_own_filter(char *code, size_t bytes);
int install_filter(void *code, size_t bytes);
void settle_rlimit(struct wanted_limit *wanted);
void defer_to_runs(void);
void keep_on_core(pid_t thread, u32 core);
pid_t start_child(void);

// stderr.c
int open_stderr(void);
ssize_t drain_stderr(void);
void report_stderr(void);

// watch.c
int cancelled(void);
int listen_for_exits(void);
void watch(struct facts *facts);
void kill_run(void);

// folder.c
enum walk { MEASURE, REPORT, WIPE };
struct usage walk_folder(int folder, enum walk purpose, int depth);

// main.c
int check(int result, const char *step);
_Noreturn void leave(void);
