// Preloaded, this makes something happen at one exact step of a run. When
// FAULT_CALL, which is rename or fsync, is called for a path that matches the
// glob FAULT_PATH, the shell command FAULT_COMMAND runs first. If that fails,
// so does the call, as on a full disk.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int fails(const char *Call, const char *Path) {
  if (strcmp(Call, getenv("FAULT_CALL")) != 0 ||
      fnmatch(getenv("FAULT_PATH"), Path, 0) != 0)
    return 0;
  unsetenv("LD_PRELOAD");
  if (system(getenv("FAULT_COMMAND")) == 0)
    return 0;
  errno = ENOSPC;
  return 1;
}

int rename(const char *From, const char *To) {
  int (*Real)(const char *, const char *) = dlsym(RTLD_NEXT, "rename");
  return fails("rename", To) ? -1 : Real(From, To);
}

int fsync(int Descriptor) {
  char Link[32], Path[PATH_MAX] = "";
  snprintf(Link, sizeof(Link), "/proc/self/fd/%d", Descriptor);
  return readlink(Link, Path, sizeof(Path) - 1) < 0 || fails("fsync", Path) ? -1
                                                                            : 0;
}
