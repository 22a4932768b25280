"""The clang-tidy module."""

import os


def findings(project, name):
    result = project.run("clang-tidy", f"--load={os.environ['ATTRLINT_TIDY']}", "--config={}", "-p", ".",
                         f"--checks=-*,{project.options.checks}", "--extra-arg=-w", "--extra-arg=-ferror-limit=0", name)
    assert result.returncode in (0, 1) and "Stack dump" not in result.stderr, result.stderr
    # Clang's own errors, and their notes, are sorted in among ours.
    ours, is_ours = [], False
    for line in result.stdout.splitlines():
        if ": warning: " in line or "error: " in line:
            is_ours = ": warning: " in line
        if is_ours:
            line = line.replace(f"{project.folder.resolve()}/", "").replace("  [attr-", " [attr-")
            ours += project.diagnostics(line.removeprefix("./"))
    return ours
