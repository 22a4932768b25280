"""database.py COMMAND...: writes compile_commands.json in the current folder.

Each COMMAND is a shell command line whose last word is the file.
"""

import json
import os
import shlex
import sys


def write_database(folder, commands):
    entries = [{"directory": str(folder), "file": words[-1], "arguments": words} for words in commands]
    with open(os.path.join(folder, "compile_commands.json"), "w") as file:
        json.dump(entries, file, indent=1)


if __name__ == "__main__":
    write_database(os.getcwd(), [shlex.split(command) for command in sys.argv[1:]])
