//===- HostGuard.cpp - Refusing to run inside another Clang ---------------===//
//
// Another Clang would load this library and crash in it. None of its classes
// can be trusted to report that, so this is the one place in the plugin and the
// module that prints and exits.
//
//===----------------------------------------------------------------------===//

#include "clang/Basic/Version.h"
#include <cstdio>
#include <dlfcn.h>
#include <unistd.h>

[[gnu::constructor(101)]] static void refuseOtherHosts() {
  // Our own copy of Clang is not yet among the program's symbols.
  Dl_info Ours{}, Theirs{};
  dladdr(reinterpret_cast<void *>(&clang::getClangFullVersion), &Ours);
  void *Found = Ours.dli_sname
                    ? dlsym(dlopen(nullptr, RTLD_LAZY), Ours.dli_sname)
                    : nullptr;
  std::string Host = "another program";
  if (Found && dladdr(Found, &Theirs)) {
    Host = reinterpret_cast<std::string (*)()>(Found)();
    if (!llvm::StringRef(Theirs.dli_fname).contains("libclang-cpp"))
      Host += ", linked statically";
    else if (llvm::StringRef(Host).contains(
                 "version " CLANG_VERSION_MAJOR_STRING "."))
      return;
  }
  std::fprintf(stderr,
               "attrlint: error: this library needs Clang %d with a shared "
               "libclang-cpp, but was loaded into %s; the attrlint tool works "
               "with any compiler\n",
               CLANG_VERSION_MAJOR, Host.c_str());
  _exit(1);
}
