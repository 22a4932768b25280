"""run_pages.py PAGES SCRATCH: each check's page has its sections, and its example gives the output that it shows.

In an example, a line such as `/* log.c */` starts a file.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

for page in sorted(Path(sys.argv[1]).glob("*.md")):
    text = page.read_text()
    for heading in ("Why", "Example", "Fix safety", "Options"):
        assert f"\n## {heading}\n" in text, f"{page.name} lacks '{heading}'"
    before, code, shown = re.search(r"## Example\n(.*?)```c\n(.*?)```\n(?:\n```\n(.*?)```)?", text, re.S).groups("")
    parts = re.split(r"^/\* (\w+\.\w+) \*/\n", code, flags=re.M)
    files = dict(zip(parts[1::2], parts[2::2])) or {"example.c": code}
    folder = Path(sys.argv[2], page.stem)
    folder.mkdir(parents=True)
    for name, content in files.items():
        (folder / name).write_text(content)
    (folder / "compile_commands.json").write_text(json.dumps(
        [{"directory": str(folder), "file": name, "arguments": ["clang", "-c", name]}
         for name in files if name.endswith(".c")]))
    linking = [f"--link-flags={flags}" for flags in re.findall(r"Linked with `(.*)`", before)]
    result = subprocess.run(["attrlint", f"--checks=-*,{page.stem}", *linking], cwd=folder, capture_output=True,
                            text=True)
    assert result.returncode == 1, f"{page.name}:\n{result.stderr}"
    for line in shown.splitlines():
        assert line in result.stdout, f"{page.name} shows:\n{line}\nbut attrlint prints:\n{result.stdout}"
