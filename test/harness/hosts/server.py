"""The language server."""

import os
from pathlib import Path
from urllib.parse import unquote, urlparse

from lsp_client import Client

NOT_OPENED = (".s", ".S", ".ld", ".yaml")


def line_of(project, uri, where, level, message):
    path = Path(unquote(urlparse(uri).path))
    line, character = where["start"]["line"], where["start"]["character"]
    before = path.read_text().split("\n")[line].encode("utf-16-le")[:2 * character].decode("utf-16-le")
    shown = path.relative_to(project.folder) if path.is_relative_to(project.folder) else path
    return f"{shown}:{line + 1}:{len(before.encode()) + 1}: {level}: {message}"


def as_printed(project, path, diagnostics):
    lines = []
    for found in diagnostics:
        if "code" in found:
            message = f"{found['message']} [{found['code']}]"
            lines.append(line_of(project, path.as_uri(), found["range"], "warning", message))
            lines += [line_of(project, note["location"]["uri"], note["location"]["range"], "note", note["message"])
                      for note in found["relatedInformation"]]
    return lines


def warnings(lines):
    return [line for line in lines if ": warning: " in line]


def in_files(project, paths, lines):
    is_kept = False
    for line in lines:
        if ": warning: " in line:
            is_kept = project.folder / line.partition(":")[0] in paths
        if is_kept:
            yield line


def findings(project, name):
    """Unlike the other hosts, the server links. So it opens all files at once, and must match on any project."""
    if name != next(each for each in project.flags if each.endswith((".c", ".cpp"))):
        return []
    paths = sorted((project.folder / each for each in project.texts if not each.endswith(NOT_OPENED)), key=os.fspath)
    with Client(["attrlint", "lsp", f"--checks=-*,{project.options.checks}"], project.folder) as client:
        client.initialize()
        client.open(project.folder / name)
        alone = as_printed(project, project.folder / name, client.diagnostics(project.folder / name))
        client.wait_for_progress_end()
        for path in paths:
            if path not in client.versions:
                client.open(path)
                client.diagnostics(path)
        linked = [line for path in paths
                  for line in as_printed(project, path, client.published[path.as_uri()]["diagnostics"])]
        assert client.leave() == 0
    if len(project.texts) == 1 and not project.options.whole:
        assert warnings(alone) == warnings(linked), "\n".join(["before the link:", *alone, "after it:", *linked])
    else:
        expected = list(in_files(project, paths, project.diagnostics(project.lint().stdout)))
        assert linked == expected, "\n".join(["the server:", *linked, "the tool:", *expected])
    return linked
