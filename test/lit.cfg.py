# flake8: noqa: F821
import os
import shlex
import sys
from pathlib import Path

import lit.formats

config.name = "attrlint"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".c", ".cpp", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.build_dir, "test")

plugin = os.path.join(config.build_dir, "lib", "attrlint-plugin.so")
config.environment["ATTRLINT_PLUGIN"] = plugin
tidy = os.path.join(config.build_dir, "lib", "attrlint-tidy.so")
config.environment["ATTRLINT_TIDY"] = tidy
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"
config.environment["PYTHONPATH"] = os.path.join(os.path.dirname(config.test_source_root), "tools")
config.environment["LC_ALL"] = "C.UTF-8"
config.environment["PATH"] = os.pathsep.join(
    [os.path.join(config.build_dir, "bin"), config.llvm_bin_dir, os.environ["PATH"]]
)


def use_sanitizer():
    """Reports go to files, since the tool takes a worker's crash in its stride and a test may pass."""
    log = f'log_path="{config.build_dir}/reports/report":handle_segv=0'
    config.environment.update(
        # LLVM is not instrumented, so its allocators and containers do not keep their half of the bookkeeping.
        ASAN_OPTIONS=f"{log}:allow_user_poisoning=0:detect_container_overflow=0:detect_leaks=0",
        UBSAN_OPTIONS=f"{log}:print_stacktrace=1",
        TSAN_OPTIONS=log,
    )
    # A host can load our libraries only after the runtime.
    folder = Path(config.test_exec_root, "hosts")
    folder.mkdir(exist_ok=True)
    for name in ("clang", "clang++", "clang-tidy"):
        (folder / name).write_text(
            f'#!/bin/sh\ncase "$*" in *attrlint-*.so*) export LD_PRELOAD={shlex.quote(config.sanitizer_runtime)};; esac\n'
            f'exec {shlex.quote(os.path.join(config.llvm_bin_dir, name))} "$@"\n')
        (folder / name).chmod(0o755)
    config.environment["PATH"] = f"{folder}{os.pathsep}{config.environment['PATH']}"
    config.available_features.add(config.sanitizer)


if config.sanitizer:
    use_sanitizer()


def script(name):
    return shlex.join([sys.executable, os.path.join(config.test_source_root, "harness", name)])


config.substitutions += [
    ("%check", script("check.py") + " %s %t"),
    ("%database", script("database.py")),
    ("%status", script("status.py")),
    ("%same", script("same.py")),
    ("%plugin", shlex.quote(plugin)),
    ("%tidy", shlex.quote(tidy)),
    ("%build", shlex.quote(config.build_dir)),
    ("%python", shlex.quote(sys.executable)),
    ("%root", shlex.quote(os.path.dirname(config.test_source_root))),
]
