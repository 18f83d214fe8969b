// Everything between fork and exec. The child shares the launcher's memory until then, as with vfork.
#include "launcher.h"
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>

enum { PID_PLACEHOLDER = 0x7fffdead };

static struct sock_filter *own_filter;
static size_t own_filter_length;
static int shared_ruleset, is_deferring;

// Inlined, because a child that shares our stack must not return from the function that forked.
static inline __attribute__((always_inline)) long call_with_key(long call, long a, long b, long c, long d, long e) {
#if defined(__x86_64__)
  register long r10 __asm__("r10") = d, r8 __asm__("r8") = e, r9 __asm__("r9") = setup.key;
  __asm__ volatile("syscall" : "+a"(call) : "D"(a), "S"(b), "d"(c), "r"(r10), "r"(r8), "r"(r9) : "rcx", "r11", "memory");
  return call;
#elif defined(__aarch64__)
  register long x8 __asm__("x8") = call, x0 __asm__("x0") = a, x1 __asm__("x1") = b, x2 __asm__("x2") = c;
  register long x3 __asm__("x3") = d, x4 __asm__("x4") = e, x5 __asm__("x5") = setup.key;
  __asm__ volatile("svc 0" : "+r"(x0) : "r"(x8), "r"(x1), "r"(x2), "r"(x3), "r"(x4), "r"(x5) : "memory");
  return x0;
#else
#error "The launcher supports x86-64 and arm64."
#endif
}

long keyed(long call, long a, long b, long c, long d, long e) {
  long result = call_with_key(call, a, b, c, d, e);
  if (result < 0) errno = -result;
  return result < 0 ? -1 : result;
}

int install_filter(void *code, size_t bytes) {
  struct sock_fprog program = {bytes / sizeof(struct sock_filter), code};
  // Before 5.16 a filter would also turn on a speculation defence that slows programs down, and so skews times.
  return keyed(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, (long)&program, 0, 0);
}

void keep_own_filter(char *code, size_t bytes) {
  own_filter = memcpy(malloc(bytes), code, bytes);
  own_filter_length = bytes / sizeof *own_filter;
}

static long set_policy(int policy) { return keyed(SYS_sched_setscheduler, 0, policy, (long)&(struct sched_param){0}, 0, 0); }

// A child's exec wakes the launcher. As a batch task it does not take the core from the child only to go back to sleep.
void defer_to_runs(void) { is_deferring = sched_getscheduler(0) == SCHED_OTHER && set_policy(SCHED_BATCH) == 0; }

// Cores count from 1, and 0 gives back all of the launcher's. It only saves time, so a refusal is no fault.
void keep_on_core(pid_t thread, u32 core) {
  cpu_set_t cores;
  CPU_ZERO(&cores);
  if (core) CPU_SET(core - 1, &cores);
  else sched_getaffinity(0, sizeof cores, &cores);
  keyed(SYS_sched_setaffinity, thread, sizeof cores, (long)&cores, 0, 0);
}

static long must(long result, const char *step) {
  if (check(result, step) < 0) _exit(127);
  return result;
}

static void restrict_paths(void) {
  int ruleset = shared_ruleset >= 0 ? shared_ruleset : make_ruleset();
  if (run.failed_step) _exit(127);
  must(keyed(CALL_RESTRICT, ruleset, 0, 0, 0, 0), "apply Landlock rules");
}

// Nothing can be had above the launcher's own hard limit.
void settle_rlimit(struct wanted_limit *wanted) {
  struct rlimit own = {0, 0};
  getrlimit(wanted->resource, &own);
  if (wanted->soft > own.rlim_max) wanted->soft = own.rlim_max;
  if (wanted->hard > own.rlim_max || wanted->hard == 0) wanted->hard = own.rlim_max;
}

static void restrict_resources(void) {
  for (int i = 0; i < terms.rlimits.count; i++) {
    struct wanted_limit *wanted = (void *)terms.rlimits.items[i];
    must(setrlimit(wanted->resource, &(struct rlimit){wanted->soft, wanted->hard}), "set a limit");
  }
}

// For kernels on which Landlock cannot keep signals in: this second filter knows the run's own pid.
static void restrict_signals(void) {
  struct sock_filter code[own_filter_length];
  pid_t pid = syscall(SYS_getpid);
  for (size_t i = 0; i < own_filter_length; i++) {
    code[i] = own_filter[i];
    if (code[i].k == PID_PLACEHOLDER) code[i].k = pid;
  }
  must(install_filter(code, sizeof code), "install the signal filter");
}

static __attribute__((noinline)) _Noreturn void become_run(void) {
  must(keyed(SYS_setpgid, 0, 0, 0, 0, 0), "start a process group");
  must(fchdir(run.folder), "enter the working folder");
  for (int i = 0; i < 3; i++) must(dup3(run.stdio[i], i, 0), "redirect");
  if (setup.channel) must(dup3(CHANNEL, 3, 0), "pass the channel");
  if (is_deferring) must(set_policy(SCHED_OTHER), "restore the scheduling policy");
  if (run.limits.core) keep_on_core(0, run.limits.core);
  restrict_paths();
  restrict_resources();
  struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
  struct __user_cap_data_struct none[2] = {{0}};
  must(keyed(SYS_capset, (long)&header, (long)none, 0, 0, 0), "drop capabilities");
  must(keyed(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0), "follow the launcher");
  must(sigprocmask(SIG_SETMASK, &(sigset_t){{0}}, NULL), "unblock signals");
  if (own_filter) restrict_signals();
  must(execve(run.args.items[0], run.args.items, terms.env.items), run.args.items[0]);
  _exit(127);
}

__attribute__((noinline)) pid_t start_child(void) {
  shared_ruleset = reusable_ruleset();
  long pid = call_with_key(SYS_clone, CLONE_VM | CLONE_VFORK | SIGCHLD, 0, 0, 0, 0);
  if (pid == 0) become_run();
  if (pid < 0) errno = -pid;
  return check(pid < 0 ? -1 : pid, "start a process");
}
