// The watchdog: it drains stderr, samples the run's usage, and stops it at the first limit that it passes.
#include "launcher.h"
#include <dirent.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <time.h>

enum { TICK_US = 10000, REMEMBERED_CANCELS = 4096, INTERRUPT = 0 };

struct sample { u64 cpu_us, waited_us, memory, threads; };

static int exits;

static u64 clock_us(clockid_t clock) {
  struct timespec time = {0, 0};
  clock_gettime(clock, &time);
  return time.tv_sec * 1000000ull + time.tv_nsec / 1000;
}

// Obeys all that has come on the control pipe. Node may cancel a run that is still queued, so ids are remembered.
int cancelled(void) {
  static u32 ids[REMEMBERED_CANCELS];
  u32 id;
  ssize_t got;
  while ((got = read(CONTROL, &id, sizeof id)) == sizeof id) {
    int names_core = ~id <= CPU_SETSIZE;
    if (id != INTERRUPT && !names_core) ids[id % REMEMBERED_CANCELS] = id;
    else if (run.pid > 0 && names_core) keep_on_core(run.pid, ~id);
    else if (run.pid > 0) keyed(SYS_kill, run.pid, SIGINT, 0, 0, 0);
  }
  if (got >= 0 || errno != EAGAIN) leave();
  return ids[run.limits.id % REMEMBERED_CANCELS] == run.limits.id;
}

// One descriptor tells of every run's end, which costs less than a pidfd for each.
int listen_for_exits(void) {
  sigset_t child;
  sigemptyset(&child);
  sigaddset(&child, SIGCHLD);
  signal(SIGCHLD, SIG_DFL);
  sigprocmask(SIG_BLOCK, &child, NULL);
  return exits = signalfd(-1, &child, SFD_CLOEXEC | SFD_NONBLOCK);
}

// The signal may be about an orphan, or an earlier run. The run is left unreaped, so that its group can still be killed.
static int has_ended(void) {
  struct signalfd_siginfo notice;
  siginfo_t ended = {.si_pid = 0};
  if (read(exits, &notice, sizeof notice) < 0) return 0;
  return waitid(P_PID, run.pid, &ended, WEXITED | WNOHANG | WNOWAIT | __WALL) < 0 || ended.si_pid != 0;
}

static char *read_task_file(char text[4096], pid_t pid, pid_t thread, const char *name) {
  snprintf(text, 4096, "/proc/%d/task/%d/%s", pid, thread, name);
  int file = open(text, O_RDONLY | O_CLOEXEC);
  ssize_t got = read(file, text, 4095);
  close(file);
  text[got < 0 ? 0 : got] = 0;
  return text;
}

static u64 status_bytes(const char *status, const char *field) {
  const char *at = strstr(status, field);
  return at ? strtoull(at + strlen(field), NULL, 10) * 1024 : 0;
}

static void sample_process(pid_t pid, struct sample *sample);

static void sample_children(pid_t pid, pid_t thread, struct sample *sample) {
  char text[4096], *rest = read_task_file(text, pid, thread, "children");
  for (pid_t child; sample->threads <= run.limits.threads && (child = strtol(rest, &rest, 10));) sample_process(child, sample);
}

// Thread by thread, because a process whose first thread has ended shows no memory of its own.
static void sample_process(pid_t pid, struct sample *sample) {
  char text[4096];
  snprintf(text, sizeof text, "/proc/%d/task", pid);
  DIR *threads = opendir(text);
  if (!threads) return;
  u64 memory = 0;
  for (struct dirent *entry; (entry = readdir(threads));) {
    pid_t thread = atoi(entry->d_name);
    if (thread == 0 || ++sample->threads > run.limits.threads) continue;
    if (memory == 0 && read_task_file(text, pid, thread, "status"))
      memory = status_bytes(text, "\nVmRSS:") + status_bytes(text, "\nVmPTE:");
    unsigned long long waited_ns = 0;
    sscanf(read_task_file(text, pid, thread, "schedstat"), "%*u %llu", &waited_ns);
    if (waited_ns / 1000 > sample->waited_us) sample->waited_us = waited_ns / 1000;
    if (setup.children) sample_children(pid, thread, sample);
  }
  closedir(threads);
  sample->memory += memory;
  clockid_t clock;
  if (clock_getcpuclockid(pid, &clock) == 0) sample->cpu_us += clock_us(clock);
}

static int limit_passed(struct facts *facts, u64 elapsed_us, u64 *waited_us) {
  struct sample sample = {0, 0, 0, 0};
  // Orphans become our children, so a tree is walked from here.
  if (setup.children) sample_children(getpid(), getpid(), &sample);
  if (sample.threads == 0) sample_process(run.pid, &sample);
  if (sample.waited_us > *waited_us) *waited_us = sample.waited_us;
  if (sample.memory > run.limits.memory) return facts->memory = sample.memory, STOP_MEMORY;
  if (sample.threads > run.limits.threads) return STOP_THREADS;
  struct stat output;
  if (fstat(run.stdio[1], &output) == 0 && (u64)output.st_size > run.limits.output) return STOP_OUTPUT;
  struct usage usage = walk_folder(run.folder, MEASURE, 0);
  if (usage.bytes > run.limits.folder_bytes || usage.entries > run.limits.folder_entries) return STOP_FILES;
  if (sample.cpu_us > run.limits.cpu_us) return STOP_CPU;
  return elapsed_us > run.limits.wall_us + *waited_us ? STOP_WALL : NOT_STOPPED;
}

// The filter keeps every descendant in the run's process group.
void kill_run(void) {
  if (run.pid > 0) keyed(SYS_kill, -run.pid, SIGKILL, 0, 0, 0);
}

static void reap(struct facts *facts) {
  kill_run();
  int status;
  struct rusage usage;
  for (pid_t pid; (pid = wait4(-1, &status, __WALL, &usage)) > 0;) {
    if (pid == run.pid) facts->status = status;
    facts->cpu_us += (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000ull + usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
    if (usage.ru_maxrss * 1024ull > facts->memory) facts->memory = usage.ru_maxrss * 1024ull;
  }
  run.pid = 0;
}

void watch(struct facts *facts) {
  static u64 flushed_at;
  int errors = open_stderr();
  if (run.failed_step) return;
  u64 start = clock_us(CLOCK_MONOTONIC), now = start, next_tick = start + TICK_US, waited_us = 0;
  run.pid = start_child();
  for (int napping = 0; run.pid > 0 && facts->stop == NOT_STOPPED;) {
    int flush_due = replies_held() && now > flushed_at + TICK_US;
    struct pollfd events[] = {
        {exits, POLLIN, 0}, {CONTROL, POLLIN, 0}, {napping ? -1 : errors, POLLIN, 0}, {flush_due ? WIRE : -1, POLLOUT, 0}};
    poll(events, 4, napping ? 1 : (next_tick - now + 999) / 1000);
    now = clock_us(CLOCK_MONOTONIC);
    if (events[0].revents && has_ended()) break;
    if (events[1].revents && cancelled()) facts->stop = STOP_CANCELLED;
    // Waking up for every small write would cost the writer more time than the write itself.
    napping = events[2].revents && drain_stderr() < 4096;
    if (events[3].revents) flush_replies(), flushed_at = now;
    if (now < next_tick || facts->stop) continue;
    facts->stop = limit_passed(facts, now - start, &waited_us);
    next_tick = now + TICK_US;
  }
  reap(facts);
  facts->wall_us = clock_us(CLOCK_MONOTONIC) - start;
  report_stderr();
}
