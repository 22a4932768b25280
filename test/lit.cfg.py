# flake8: noqa: F821
import os
import shlex
import sys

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
