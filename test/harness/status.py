"""status.py STATUS COMMAND...: fails unless COMMAND exits with STATUS."""

import subprocess
import sys

expected, actual = int(sys.argv[1]), subprocess.run(sys.argv[2:]).returncode
if actual != expected:
    sys.exit(f"exit status {actual}, expected {expected}")
