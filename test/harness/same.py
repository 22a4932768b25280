"""same.py ARGS...: prints what attrlint prints, and fails unless every way to run it prints the same."""

import shutil
import subprocess
import sys
import tempfile


def run(*options):
    result = subprocess.run(["attrlint", *options, *sys.argv[1:]], capture_output=True, text=True)
    return result.returncode, result.stdout, result.stderr


cache = tempfile.mkdtemp()
plain = run("--plain-parse", "--no-cache")
for way in (["--no-cache", "-j1"], ["--no-cache", "-j3"], [f"--cache-dir={cache}"], [f"--cache-dir={cache}"]):
    if (other := run(*way)) != plain:
        sys.exit("\n".join(map(str, [f"{way} gives:", *other, "a plain parse gives:", *plain])))
shutil.rmtree(cache)
# A shortcut that crashes gives the right result too, only slowly.
if "after a crash" in (summary := run("--shard=1/1", "-j1", f"--cache-dir={cache}")[2]):
    sys.exit(summary)
shutil.rmtree(cache, ignore_errors=True)
print(plain[1] + plain[2])
