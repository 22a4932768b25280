"""edits.py FOLDER SEED COUNT: after each random edit, the server finds what a plain parse of the text does."""

import json
import random
import subprocess
import sys
from pathlib import Path

from lsp_client import Client

HEADER = """#include <stdlib.h>
struct __attribute__((packed)) wire { char c; int n; };
static inline int load(void *p) { return *(int *)p; }
static inline void halt(void) { abort(); }
#define SHAPE(name) struct name { char a; long b; char c; };
"""
LINES = [
    "int *escape@(struct wire *w) { return &w->n; }",
    "int through@(struct wire *w) { return load(&w->n); }",
    "static void stop@(void) { halt(); } void call@(int bad) { if (bad) stop@(); }",
    "struct loose@ { char a; long b; char c; };",
    "#define ROUND@(x) (((x) + 23) & ~23)\nint round@(int x) { return ROUND@(x); }",
    "#if 0\nint hidden@(struct wire *w) { return load(&w->n); }\n#endif",
    "#pragma pack(push, 1)\nstruct tight@ { char c; int n; };\n#pragma pack(pop)",
    "/* " + "words " * 150 + "*/",
    "#include <stdio.h>",
]


def found_by_tool(path):
    result = subprocess.run(["attrlint", "--plain-parse", "--format=json", path, "--"], capture_output=True)
    assert result.returncode in (0, 1), result.stderr
    return sorted((each["line"] - 1, each["column"] - 1, each["message"])
                  for each in json.loads(result.stdout) if each["file"].endswith(path.name))


def try_edits(path, chance, count):
    pieces = [chance.choice(LINES).replace("@", f"_{index}") for index in range(30)]
    saved = path.with_stem("saved")

    def text():
        # The parse cannot be parked inside a macro, so a struct is finished before it is.
        return '#ifndef OFF\n#include "wire.h"\nSHAPE(first) SHAPE(second)\n' + "\n".join(pieces) + "\n#endif\n"

    path.write_text(text())
    with Client(["attrlint", "lsp", "--"], path.parent) as client:
        client.initialize()
        client.open(path)
        at = 0
        for step in range(count):
            # Most edits are near the last, where the parse is parked.
            at = chance.randrange(len(pieces)) if chance.random() < 0.3 else min(at + 1, len(pieces) - 1)
            if chance.random() < 0.2:
                client.change(path, {"text": text().replace(pieces[at], pieces[at] + "\nvoid half(int x) { if (")})
                client.diagnostics(path)
            pieces[at] = chance.choice(LINES).replace("@", str(step))
            client.change(path, {"text": text()})
            shown = sorted((*map(each["range"]["start"].get, ("line", "character")), each["message"])
                           for each in client.diagnostics(path))
            saved.write_text(text())
            assert shown and shown == found_by_tool(saved), (step, shown, found_by_tool(saved))


folder, seed, edits = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
(folder / "wire.h").write_text(HEADER)
for name in ("edited.c", "edited.cpp"):
    try_edits(folder / name, random.Random(seed), edits)
