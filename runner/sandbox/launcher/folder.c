// Walks a working folder without following links.
#include "launcher.h"
#include <dirent.h>

enum { MAX_DEPTH = 24, MAX_REPORTED = 16 };

struct usage walk_folder(int folder, enum walk purpose, int depth) {
  struct usage usage = {0, 0};
  _Alignas(struct dirent64) char buffer[2048];
  lseek(folder, 0, SEEK_SET);
  for (long got; (got = syscall(SYS_getdents64, folder, buffer, sizeof buffer)) > 0;) {
    for (long at = 0; at < got; at += ((struct dirent64 *)(buffer + at))->d_reclen) {
      const char *name = ((struct dirent64 *)(buffer + at))->d_name;
      struct stat file;
      if (!strcmp(name, ".") || !strcmp(name, "..") || fstatat(folder, name, &file, AT_SYMLINK_NOFOLLOW)) continue;
      if (purpose == REPORT && usage.entries < MAX_REPORTED) reply(LEFT, name, strlen(name));
      usage.entries++;
      usage.bytes += file.st_size;
      if (S_ISDIR(file.st_mode) && purpose != REPORT) {
        int child = depth < MAX_DEPTH ? openat(folder, name, O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC) : -1;
        // What cannot be looked into could hide anything, so it counts as too much.
        struct usage inner = {0, child < 0 && (depth == MAX_DEPTH || errno == EACCES) ? INT_MAX : 0};
        if (child >= 0) inner = walk_folder(child, purpose, depth + 1), close(child);
        usage.entries += inner.entries;
        usage.bytes += inner.bytes;
      }
      if (purpose == WIPE) unlinkat(folder, name, S_ISDIR(file.st_mode) ? AT_REMOVEDIR : 0);
    }
    if (purpose != WIPE && usage.entries > run.limits.folder_entries) break;
  }
  return usage;
}
