"""check_manual.py: run at the top of the checkout, checks the manual's links, headings and sample output."""

import re
import subprocess
from pathlib import Path

CHECK_HEADINGS = ["Why", "Example", "What is reported", "What is not reported", "Fix safety", "Options"]


def headings(page):
    prose = re.sub(r"^```.*?^```", "", page.read_text(), flags=re.M | re.S)
    return re.findall(r"^##+ (.*)", prose, re.M)


def anchors(page):
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings(page)]


def attrlint(arguments):
    return subprocess.run(["attrlint", *arguments.split(), "--no-cache"], capture_output=True, text=True).stdout


readme = Path("README.md").read_text()
for page in [*Path().glob("*.md"), *Path("docs").rglob("*.md")]:
    text = page.read_text()
    for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", text):
        target = page.parent / path if path else page
        assert target.exists(), f"{page} links to the missing {path}"
        assert not anchor or anchor in anchors(target), f"{page} links to the missing {path}#{anchor}"
    for arguments, shown in re.findall(r"^\$ attrlint ([^\n]*)\n(.*?)^```", text, re.M | re.S):
        printed = attrlint(arguments)
        assert shown == printed, f"{page} shows:\n{shown}but attrlint prints:\n{printed}"
    if page.parent.name == "checks":
        assert headings(page) in (CHECK_HEADINGS, CHECK_HEADINGS + ["Limits"]), f"{page} has {headings(page)}"
    if page.parts[0] == "docs":
        assert f"]({page})" in readme, f"README.md does not list {page}"

finding = re.search(r"^```\n(docs/example/.*?)^```", readme, re.M | re.S)[1]
assert finding in attrlint("-p docs/example"), f"attrlint does not print the README's finding:\n{finding}"
