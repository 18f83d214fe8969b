// Reads the frames that describe a run, runs it, and replies. Its argument is a private folder to make and work in.
#include "launcher.h"
#include <sys/mman.h>
#include <sys/prctl.h>

enum { MAX_INLINE = 1 << 20, SEAL_FUTURE_WRITE = 0x10 };

struct setup setup;
struct terms terms;
struct run run;

static _Alignas(8) char arena[1 << 21];
static size_t arena_used, arena_for_terms;
static char *home, scratch_name[32];
static int scratch = -1, target = -1;

// Only the first failure is kept; the request is still read to its end.
int check(int result, const char *step) {
  if (result < 0 && !run.failed_step) run.failed_step = step, run.failed_errno = errno;
  return result;
}

_Noreturn void leave(void) {
  kill_run();
  if (home) walk_folder(open(home, O_DIRECTORY), WIPE, 0), rmdir(home);
  _exit(0);
}

static void reply_error(u32 tag, const char *step, int error) {
  char message[PATH_MAX + 128];
  snprintf(message, sizeof message, "%.4000s: %s", step, strerror(error));
  reply(tag, message, strlen(message));
}

static void require(int result, const char *step) {
  if (result < 0) reply_error(FATAL, step, errno), flush_replies(), leave();
}

static void on_signal(int signal) { (void)signal, leave(); }

static char *receive_item(u32 bytes) {
  char *item = arena + arena_used;
  if ((arena_used += (bytes + 8ull) & ~7ull) > sizeof arena) leave();
  receive(item, bytes);
  item[bytes] = 0;
  return item;
}

static void append(struct list *list, char *item) {
  if (list->count == MAX_ITEMS) errno = E2BIG, check(-1, "read the request");
  else list->items[list->count++] = item, list->items[list->count] = NULL;
}

static void clear(struct list *list) { list->items[list->count = 0] = NULL; }

static void begin_terms(const char *folder) {
  memcpy(&terms.folder, folder, sizeof terms.folder);
  clear(&terms.env), clear(&terms.rules), clear(&terms.rlimits);
  forget_ruleset();
  arena_used = arena_for_terms = 0;
}

static void add_term(struct list *list, char *item) { append(list, item), arena_for_terms = arena_used; }

static int working_folder(void) {
  static u32 made;
  if (run.folder >= 0) return run.folder;
  if (scratch < 0) {
    snprintf(scratch_name, sizeof scratch_name, "run-%u", made++);
    check(mkdir(scratch_name, 0700), "make a working folder");
    scratch = open(scratch_name, O_DIRECTORY | O_CLOEXEC);
  }
  return run.folder = scratch;
}

// Standard input is a private copy, so a run can neither change the test nor learn where it is kept.
static int memory_file(int *slot) {
  if (*slot < 0) *slot = check(keyed(SYS_memfd_create, (long)"io", MFD_CLOEXEC | MFD_ALLOW_SEALING, 0, 0, 0), "make a memory file");
  return *slot;
}

// Data goes to the file that the last PLACE named, or else to standard input.
static int data_target(void) { return target >= 0 ? target : memory_file(&run.stdio[0]); }

static void end_data(void) {
  if (target >= 0) close(target);
  target = -1;
}

static int open_pipe(const char *path, int mode) {
  int pipe = check(open(path, mode | O_NONBLOCK | O_CLOEXEC), path);
  fcntl(pipe, F_SETFL, 0);
  return pipe;
}

static void return_file(int file, struct facts *facts) {
  static u32 spilled;
  struct stat info;
  if (fstat(file, &info) < 0 || !S_ISREG(info.st_mode)) return reply(ABSENT, "", 0);
  facts->written = info.st_size;
  if ((u64)info.st_size > run.limits.output && !facts->stop) facts->stop = STOP_OUTPUT;
  // The start is enough to show what a stopped run printed.
  if (info.st_size <= MAX_INLINE || facts->stop) return reply_from(INLINE, file, info.st_size < MAX_INLINE ? info.st_size : MAX_INLINE);
  char name[32];
  snprintf(name, sizeof name, "output-%u", spilled++);
  int copy = check(open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600), "store the output");
  check(copy_file(copy, file), "store the output");
  close(copy);
  reply(SPILLED, name, strlen(name));
}

static void execute(struct facts *facts) {
  keyed(SYS_fcntl, memory_file(&run.stdio[0]), F_ADD_SEALS, SEAL_FUTURE_WRITE | F_SEAL_GROW | F_SEAL_SHRINK, 0, 0);
  lseek(run.stdio[0], 0, SEEK_SET);
  memory_file(&run.stdio[1]);
  working_folder();
  if (cancelled()) facts->stop = STOP_CANCELLED;
  else if (!run.failed_step) watch(facts);
  return_file(run.stdio[1], facts);
  for (int i = 0; i < run.collect.count; i++) {
    int file = openat(run.folder, run.collect.items[i], O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    return_file(file, facts);
    close(file);
  }
}

// A folder that was written to is replaced, not emptied, so that not even its times carry over.
static void release_folder(struct facts *facts) {
  if (run.folder != scratch) return (void)close(run.folder);
  if (scratch < 0) return;
  struct usage usage = walk_folder(scratch, REPORT, 0);
  if (!facts->stop && (usage.bytes > run.limits.folder_bytes || usage.entries > run.limits.folder_entries)) facts->stop = STOP_FILES;
  if (usage.entries == 0 && !terms.folder.single_use) return;
  walk_folder(scratch, WIPE, 0);
  close(scratch);
  rmdir(scratch_name);
  scratch = -1;
}

static void reset(void) {
  clear(&run.args), clear(&run.collect);
  run.folder = run.stdio[0] = run.stdio[1] = run.stdio[2] = -1;
  run.failed_step = NULL;
  arena_used = arena_for_terms;
}

static void finish(void) {
  struct facts facts = {0, NOT_STOPPED, 0, 0, 0, 0};
  if (run.args.count > 0) execute(&facts);
  release_folder(&facts);
  close(run.stdio[0]), close(run.stdio[1]);
  if (run.failed_step) reply_error(FAILURE, run.failed_step, run.failed_errno);
  reply(DONE, &facts, sizeof facts);
  reset();
}

static void obey(u32 tag, u32 bytes) {
  if (tag == BYTES) return check(receive_into(data_target(), bytes), "write the input"), end_data();
  char *item = receive_item(bytes);
  switch (tag) {
  case SETUP: memcpy(&setup, item, sizeof setup); break;
  case FILTER: require(install_filter(item, bytes), "install the seccomp filter"); break;
  case OWN_FILTER: keep_own_filter(item, bytes); break;
  case TERMS: begin_terms(item); break;
  case ENV: add_term(&terms.env, item); break;
  case RULE: add_term(&terms.rules, item); break;
  case RLIMIT: settle_rlimit((void *)item), add_term(&terms.rlimits, item); break;
  case ARG: append(&run.args, item); break;
  case COLLECT: append(&run.collect, item); break;
  case FOLDER: run.folder = check(open(item, O_DIRECTORY | O_CLOEXEC), item); break;
  case PLACE: target = check(openat(working_folder(), item, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600), item); break;
  case PIPE_IN: run.stdio[0] = open_pipe(item, O_RDONLY); break;
  case PIPE_OUT: run.stdio[1] = open_pipe(item, O_WRONLY); break;
  case FIFO: check(keyed(SYS_mknodat, AT_FDCWD, (long)item, S_IFIFO | 0600, 0, 0), item); break;
  case COPY: {
    int source = check(open(item, O_RDONLY | O_NONBLOCK | O_CLOEXEC), item);
    check(copy_file(data_target(), source), item);
    close(source);
    end_data();
    break;
  }
  case RUN: memcpy(&run.limits, item, sizeof run.limits), finish(); break;
  }
}

int main(int count, char **args) {
  if (count != 2) return 2;
  umask(077);
  require(mkdir(args[1], 0700), args[1]);
  require(chdir(home = args[1]), args[1]);
  require(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) | prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0), "prctl");
  // Whatever else was inherited must not reach a run. Some containers forbid close_range.
  if (syscall(CALL_CLOSE_RANGE, CHANNEL + 1, ~0u, 0))
    for (int file = CHANNEL + 1; file < sysconf(_SC_OPEN_MAX) && file < 65536; file++) close(file);
  for (int file = WIRE; file <= CHANNEL; file++) fcntl(file, F_SETFD, FD_CLOEXEC);
  fcntl(CONTROL, F_SETFL, O_NONBLOCK);
  // Handlers, unlike ignored signals, are reset by exec.
  for (int *fatal = (int[]){SIGPIPE, SIGTERM, SIGINT, SIGHUP, 0}; *fatal; fatal++) signal(*fatal, on_signal);
  require(listen_for_exits(), "signalfd");
  defer_to_runs();
  int32_t landlock_version = syscall(CALL_RULESET, NULL, 0, 1);
  if (landlock_version < 0) landlock_version = -errno;
  reply(HELLO, &landlock_version, sizeof landlock_version);
  reset();
  for (u32 header[2];;) receive(header, sizeof header), obey(header[0], header[1]);
}
