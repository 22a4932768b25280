"""Times an edit's way to its diagnostics in `attrlint lsp` and in clangd, and watches the server's memory.

Both servers are asked to skip their debounce. Timing starts once the file is
open and attrlint has analysed the whole program; clangd builds no index.
"""

import re
import statistics
import time
from pathlib import Path

from lsp_client import Client, position

# The line of the opening brace of a function that starts in the first column.
FUNCTION_START = re.compile(r"^[A-Za-z_][^;{}=#]*\)(?: const)?\s*\{[ \t\r]*$", re.M)
EDITS_BETWEEN_PAUSES = 100
KEYSTROKE_SECONDS = 0.05


class Typist:
    """Adds a statement to the function nearest to the middle of a file, and then keeps changing it."""

    def __init__(self, client: Client, file: Path) -> None:
        text = file.read_bytes().decode("utf-8-sig", "replace")
        ends = [found.end() for found in FUNCTION_START.finditer(text)]
        if not ends:
            raise OSError(f"found no function to edit in {file}")
        self.client, self.file, self.edits = client, file, 0
        self.line = text.count("\n", 0, min(ends, key=lambda end: abs(end - len(text) // 2))) + 1
        client.initialize()
        client.open(file, text)
        client.diagnostics(file)

    def edit(self) -> float:
        """The seconds until the diagnostics arrive."""
        replaced = {"start": position(self.line, 0), "end": position(self.line + bool(self.edits), 0)}
        self.edits += 1
        statement = f"  {{ int typed = {self.edits}; (void)typed; }}\n"
        time.sleep(KEYSTROKE_SECONDS)
        start = time.perf_counter()
        self.client.change(self.file, {"range": replaced, "text": statement})
        self.client.diagnostics(self.file)
        return time.perf_counter() - start

    def median_seconds(self, edits: int) -> float:
        return statistics.median(self.edit() for _ in range(edits))


def resident_mib(process: int) -> float:
    """Of a process and its descendants. A page that several have is divided among them."""
    folder = Path("/proc") / str(process)
    try:
        own = re.search(r"^Pss:\s*(\d+) kB", (folder / "smaps_rollup").read_text(), re.M)
        children = [int(child) for each in folder.glob("task/*/children") for child in each.read_text().split()]
    except (FileNotFoundError, ProcessLookupError):
        return 0
    return (int(own[1]) / 1024 if own else 0) + sum(map(resident_mib, children))


def memory_while_typing(typist: Typist, edits: int) -> dict[int, float]:
    """MiB by the number of edits. Each reading follows a pause in which the whole program is analysed again."""
    readings = {}
    for done in range(1, edits + 1):
        typist.edit()
        if done % EDITS_BETWEEN_PAUSES == 0 or done == edits:
            typist.client.wait_for_progress_end()
            readings[done] = resident_mib(typist.client.process.pid)
    return readings


def print_editor_costs(tool: str, database: Path, file: Path, timed_edits: int, memory_edits: int) -> None:
    clangd = ["clangd-22", f"--compile-commands-dir={database}", "--background-index=false", "--pch-storage=memory",
              "--log=error"]
    with Client(clangd, database) as client:
        theirs = Typist(client, file).median_seconds(timed_edits)
    with Client([tool, "lsp", "-p", str(database)], database, patience=600) as client:
        typist = Typist(client, file)
        client.wait_for_progress_end()
        ours = typist.median_seconds(timed_edits)
        print(f"{file.name}, line {typist.line + 1}: median of {timed_edits} edits\n"
              f"  attrlint {1000 * ours:7.1f} ms\n  clangd   {1000 * theirs:7.1f} ms\n"
              f"  ratio    {ours / theirs:7.2f}", flush=True)
        for each in client.published[file.as_uri()]["diagnostics"]:
            if "code" not in each:
                print(f"  attrlint: {each['message']}")
        for edits, mib in memory_while_typing(typist, memory_edits).items():
            print(f"  {mib:6.0f} MiB after {edits} more edits")
