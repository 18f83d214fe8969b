// Landlock rulesets. Making one is a tenth of a tiny run's cost, so runs that are queued together under the same terms
// and in the same folder share one.
#include "launcher.h"

enum { PATH_BENEATH = 1 };

static struct stat kept_folder;
static int kept_ruleset = -1;

static void allow(int ruleset, int file, u64 rights) {
  struct stat info;
  check(fstat(file, &info), "stat");
  struct __attribute__((packed)) { u64 rights; int32_t file; } rule = {rights, file};
  if (!S_ISDIR(info.st_mode)) rule.rights &= setup.file_rights;
  check(keyed(CALL_ADD_RULE, ruleset, PATH_BENEATH, (long)&rule, 0, 0), "add a Landlock rule");
}

// A rule is its 64-bit rights, then a path.
int make_ruleset(void) {
  int ruleset = check(keyed(CALL_RULESET, (long)setup.ruleset, setup.ruleset_bytes, 0, 0, 0), "create Landlock rules");
  allow(ruleset, run.folder, terms.folder.rights & setup.ruleset[0]);
  for (int i = 0; i < terms.rules.count; i++) {
    int file = open(terms.rules.items[i] + sizeof(u64), O_PATH | O_CLOEXEC);
    if (file < 0) continue;
    allow(ruleset, file, *(u64 *)terms.rules.items[i]);
    close(file);
  }
  return ruleset;
}

void forget_ruleset(void) {
  if (kept_ruleset >= 0) close(kept_ruleset);
  kept_ruleset = -1;
}

// Negative when the child has to make its own. A ruleset holds its folder's inode, so that number cannot be reused.
int reusable_ruleset(void) {
  struct stat folder;
  if (fstat(run.folder, &folder) < 0) return -1;
  if (kept_ruleset >= 0 && folder.st_dev == kept_folder.st_dev && folder.st_ino == kept_folder.st_ino) return kept_ruleset;
  forget_ruleset();
  // Here, /proc/self would be the launcher.
  for (int i = 0; i < terms.rules.count; i++)
    if (strncmp(terms.rules.items[i] + sizeof(u64), "/proc", 5) == 0) return -1;
  kept_folder = folder;
  kept_ruleset = make_ruleset();
  if (run.failed_step) forget_ruleset();
  return kept_ruleset;
}
