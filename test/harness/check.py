"""Runs one check's test through every host, and then tries its fixes.

    // RUN: %check CHECKS [--unsafe] [--errors] [--whole] [-- FLAGS]

CHECK lines match the warnings and notes; any other warning fails the test.
CHECK-FIXES lines match the text after --fix. Without any, --fix must change
nothing. Fixed code must compile with no new warning, have nothing left to fix,
and, if it has a main, print the same without a misaligned access.

A test with `//--- NAME` lines is a project of several files, which only the
tool can link. `// FLAGS:` in a part gives that file more flags, and
`// LINK:` gives the link flags. With --whole, findings may rest on the whole
program, and hosts that see one file must only not report others.
"""

import argparse
import importlib
import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from database import write_database

# Each has findings(project, name), which gives the warnings and notes as the tool prints them.
HOSTS = [importlib.import_module(f"hosts.{path.stem}") for path in sorted(Path(__file__).parent.glob("hosts/*.py"))]
DIAGNOSTIC = re.compile(r"^\S.*:\d+:\d+: (?:warning|note): .*$", re.M)
DIRECTIVE = re.compile(r"^[ \t]*// (?:CHECK|RUN)[\w-]*:.*$", re.M)


def require(condition, *explanation):
    if not condition:
        sys.exit("\n".join(map(str, explanation)))


class Project:
    def __init__(self, options, flags):
        self.options, self.folder = options, options.scratch
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(parents=True)
        text = DIRECTIVE.sub("", options.test.read_text())
        # Every part keeps its line numbers, so that [[@LINE]] works.
        marks = list(re.finditer(r"^//--- (.*)$", text, re.M))
        ends = [mark.start() for mark in marks[1:]] + [len(text)]
        parts = {
            mark[1]: "\n" * text.count("\n", 0, mark.end()) + text[mark.end():end]
            for mark, end in zip(marks, ends)
        }
        self.texts = parts or {options.test.name: text}
        self.flags = {}
        for name, content in self.texts.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(content)
            if name.endswith((".c", ".cpp", ".s", ".S")):
                own = re.search(r"^// FLAGS:(.*)$", content, re.M)
                self.flags[name] = flags + shlex.split(own[1] if own else "")
        if link := re.search(r"^// LINK: (.*)$", text, re.M):
            (self.folder / ".attrlint.yaml").write_text(f"link-flags: {json.dumps(link[1])}\n")
        self.is_native = not any("--target" in flag for each in self.flags.values() for flag in each)
        write_database(self.folder, [self.command("clang", name) for name in self.flags])

    def command(self, compiler, name, *extra):
        is_cpp = name.endswith(".cpp")
        driver = {"clang": ("clang", "clang++"), "gcc": ("gcc", "g++")}[compiler][is_cpp]
        return [driver, "-std=gnu++17" if is_cpp else "-std=gnu11", *self.flags[name], *extra, "-c", name]

    def run(self, *command, **options):
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True, **options)

    def lint(self, *arguments):
        result = self.run("attrlint", "-p", ".", f"--checks=-*,{self.options.checks}", *arguments)
        require("crashed" not in result.stderr and result.returncode in (0, 1, 2), result)
        return result

    def diagnostics(self, output):
        return DIAGNOSTIC.findall(output)

    def match(self, prefix, text, *arguments):
        result = self.run("FileCheck", self.options.test, f"--check-prefix={prefix}", *arguments, input=text)
        require(result.returncode == 0, result.stderr)

    def expects(self, prefix):
        return re.search(rf"// {prefix}(-NEXT|-DAG|-NOT|-SAME)?:", self.options.test.read_text())

    def behaviour(self, compiler, *extra):
        """The warnings, and the output if there is a program. None if it does not compile."""
        warnings = []
        objects = [f"{index}.o" for index in range(len(self.flags))]
        for name, output in zip(self.flags, objects):
            result = self.run(*self.command(compiler, name, "-Wall", *extra, "-o", output))
            if result.returncode:
                return None
            warnings += re.findall(r"warning: .*?(?:\[(-W[\w=-]+)\])?$", result.stderr, re.M)
        if not self.is_native or self.run("g++", *objects, "-o", "program").returncode:
            return set(warnings), None
        result = self.run("./program", timeout=20)
        return set(warnings), (result.returncode, result.stdout)


def check_findings(project):
    result = project.lint()
    findings = DIAGNOSTIC.findall(result.stdout)
    status = 2 if project.options.errors else int(bool(findings))
    require(result.returncode == status, f"exit status {result.returncode}", result.stderr)
    if project.expects("CHECK"):
        project.match("CHECK", "\n".join(findings) + "\n", "--implicit-check-not=warning:")
    else:
        require(not findings, "unexpected findings:", result.stdout)
    for host in HOSTS:
        for name in (name for name in project.flags if name.endswith((".c", ".cpp"))):
            seen = host.findings(project, name)
            if project.options.whole:
                agrees = all(line in findings for line in seen if ": warning: " in line)
            else:
                agrees = len(project.flags) > 1 or seen == findings
            require(agrees, host.__name__, *seen, "the tool:", *findings)


def texts_after_export(project, boldness):
    """What clang-apply-replacements makes of --export-fixes. The files are put back."""
    (project.folder / "exported").mkdir()
    project.lint("--export-fixes=exported/fixes.yaml", *boldness)
    result = project.run("clang-apply-replacements", "exported")
    require(result.returncode == 0, result.stderr)
    texts = {name: (project.folder / name).read_text() for name in project.texts}
    for name, content in project.texts.items():
        (project.folder / name).write_text(content)
    return texts


def check_fixes(project):
    boldness = ["--unsafe-fixes"] * project.options.unsafe
    fixing = ["--fix", "--format=json", *boldness]
    is_fix_test = project.expects("CHECK-FIXES")
    compilers = ["clang", "gcc"][:1 + project.is_native] if is_fix_test else []
    before = [project.behaviour(compiler) for compiler in compilers]
    exported = is_fix_test and texts_after_export(project, boldness)
    unfixed = json.loads(project.lint(*fixing).stdout)
    fixed = {name: (project.folder / name).read_text() for name in project.texts}
    if not is_fix_test:
        return require(fixed == project.texts, "--fix changed a test that has no CHECK-FIXES")

    project.match("CHECK-FIXES", "".join(fixed.values()))
    require(exported == fixed, "--export-fixes differs from --fix")
    again = project.lint(*fixing)
    require("fixed 0 findings" in again.stderr and again.returncode != 2, "not done after --fix:", again.stderr)
    require(len(json.loads(again.stdout)) <= len(unfixed), "--fix made new findings:", again.stdout)
    for compiler, old in zip(compilers, before):
        new = project.behaviour(compiler)
        require(new or (compiler == "gcc" and not old), f"{compiler} rejects the fixed code in {project.folder}")
        if old and new:
            require(new[0] <= old[0], f"{compiler} has new warnings: {new[0] - old[0]}")
            require(old[1] in (None, new[1]), f"with {compiler}, the program changed", old[1], new[1])
    if project.is_native and not unfixed:
        trapping = project.behaviour("clang", "-fsanitize=alignment", "-fsanitize-trap=alignment")
        require(not trapping[1] or trapping[1][0] >= 0, "the fixed program makes a misaligned access")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("test", type=Path)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("checks")
    parser.add_argument("--unsafe", action="store_true", help="apply unsafe fixes too")
    parser.add_argument("--errors", action="store_true", help="the code has compile errors")
    parser.add_argument("--whole", action="store_true", help="findings may need the whole program")
    split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    project = Project(parser.parse_args(sys.argv[1:split]), sys.argv[split + 1:])
    check_findings(project)
    check_fixes(project)


if __name__ == "__main__":
    main()
