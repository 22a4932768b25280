"""The Clang plugin."""

import os


def findings(project, name):
    loading = [f"-fplugin={os.environ['ATTRLINT_PLUGIN']}", "-fsyntax-only", "-w", "-ferror-limit=0",
               f"-fplugin-arg-attrlint-checks=-*,{project.options.checks}"]
    result = project.run(*project.command("clang", name, *loading))
    assert result.returncode in (0, 1) and "Stack dump" not in result.stderr, result.stderr
    # Clang's own errors, and their notes, come first.
    lines = project.diagnostics(result.stderr)
    first = next((i for i, line in enumerate(lines) if ": warning: " in line), len(lines))
    return [line.removeprefix("./") for line in lines[first:]]
