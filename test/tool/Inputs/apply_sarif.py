"""Applies the fixes of the SARIF log on standard input, as a viewer would."""

import base64
import json
import sys
from collections import defaultdict
from pathlib import Path
from urllib.parse import unquote, urljoin, urlparse

[run] = json.load(sys.stdin)["runs"]
edits = defaultdict(set)


def byte_offset(content, line, column):
    lines = content.splitlines(keepends=True)
    units = lines[line - 1].decode(errors="surrogateescape").encode("utf-16-le", "surrogatepass")
    before = units[:2 * (column - 1)].decode("utf-16-le", "surrogatepass")
    return len(b"".join(lines[:line - 1]) + before.encode(errors="surrogateescape"))


for result in run["results"]:
    assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"]
    for change in (change for fix in result.get("fixes", []) for change in fix["artifactChanges"]):
        place = change["artifactLocation"]
        path = Path(unquote(urlparse(urljoin(run["originalUriBaseIds"][place["uriBaseId"]]["uri"], place["uri"])).path))
        for replacement in change["replacements"]:
            region, new = replacement["deletedRegion"], replacement["insertedContent"]
            if "binary" in new:
                start = region["byteOffset"]
                edits[path].add((start, start + region["byteLength"], base64.b64decode(new["binary"])))
            else:
                ends = (byte_offset(path.read_bytes(), region[f"{end}Line"], region[f"{end}Column"])
                        for end in ("start", "end"))
                edits[path].add((*ends, new["text"].encode()))

for path, changes in edits.items():
    content = path.read_bytes()
    for start, end, text in sorted(changes, reverse=True):
        content = content[:start] + text + content[end:]
    path.write_bytes(content)
