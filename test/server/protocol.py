"""Talks to `attrlint lsp` as an editor does."""

import json
import os
import shlex
import unittest
from pathlib import Path

from lsp_client import Client, position

ODD = "int x __attribute__((aligned(24)));\n"
PACKED = "struct __attribute__((packed)) p { char c; int n; };\nvoid fill(void *);\n"
CALLER = '#include "p.h"\nstruct p v;\nvoid f(void) { fill(&v.n); }\n'
CALLEE = '#include "p.h"\nvoid fill(void *to) { *(int *)to = 1; }\n'
HOLEY = "struct s {\n  char a;\n  long b;\n  char c;\n};\n"
LINKED = {"p.h": PACKED, "a.c": CALLER, "b.c": CALLEE}


def span(line, start=0, end=0):
    return {"start": position(line, start), "end": position(line, end)}


def codes(found):
    return [each.get("code") for each in found]


class Session(unittest.TestCase):
    def start(self, files, commands=(), options=()):
        self.folder = Path(os.environ["SCRATCH"]).resolve() / self._testMethodName / "a b é#"
        for name, text in files.items():
            self.write(name, text)
        self.describe(*commands)
        # With no database of its own, a test would find that of attrlint's build.
        self.client = Client(["attrlint", "lsp", *options, *["--"] * (not commands)], self.folder)
        self.addCleanup(self.client.__exit__)
        self.client.initialize()

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())

    def describe(self, *commands):
        self.write("compile_commands.json", json.dumps(
            [{"directory": str(self.folder), "file": each.split()[-1], "command": each} for each in commands]))

    def open(self, name, text=None):
        self.client.open(self.folder / name, text)
        return self.client.diagnostics(self.folder / name)

    def replace(self, name, text, where=None):
        self.client.change(self.folder / name, {"text": text, **({"range": where} if where else {})})
        return self.client.diagnostics(self.folder / name)

    def expect(self, name, *checks):
        return self.client.diagnostics(self.folder / name, lambda found: codes(found) == list(checks))

    def about(self, name):
        return {"uri": (self.folder / name).as_uri()}

    def actions(self, name, line, **context):
        while True:
            found = self.client.request("textDocument/codeAction", textDocument=self.about(name), range=span(line),
                                        context={"diagnostics": [], **context})
            # On a slow machine, the server answers before the whole program has been analysed.
            if not any("disabled" in each and each["title"] == "fixes from attrlint" for each in found):
                return found

    def apply(self, name, action):
        [change] = action["edit"]["documentChanges"]
        self.assertEqual(change["textDocument"]["version"], self.client.versions[self.folder / name])
        self.client.change(self.folder / name,
                           *[{"range": each["range"], "text": each["newText"]} for each in reversed(change["edits"])])
        return self.client.diagnostics(self.folder / name)

    def hover(self, name, line, character):
        found = self.client.request("textDocument/hover", textDocument=self.about(name),
                                    position=position(line, character))
        return found and found["contents"]["value"]

    def test_positions_are_utf16(self):
        self.start({"a.c": "\r\n/* é😀 */ " + ODD.replace("\n", "\r\n")})
        [found] = [each for each in self.open("a.c") if "code" in each]
        start = found["range"]["start"]
        self.assertEqual(start["line"], 1)
        self.assertIn(start["character"] - 10, (ODD.index("aligned"), ODD.index("24")))
        self.assertEqual(self.replace("a.c", "32", span(1, 10 + ODD.index("24"), 12 + ODD.index("24"))), [])

    def test_latest_edit_wins(self):
        self.start({"a.c": ""})
        self.open("a.c")
        for text in ("struct {", "void f(int a) { if (", HOLEY):
            self.client.change(self.folder / "a.c", {"text": text}, at_once=False)
        self.assertEqual(codes(self.client.diagnostics(self.folder / "a.c")), ["attr-field-order"])
        self.assertRegex(self.replace("a.c", "void f(int a) { if (")[0]["message"], "compile error")

    def test_file_that_is_not_saved_yet(self):
        self.start({"a.c": ""}, ["clang -DOWN -c a.c"])
        self.assertEqual(codes(self.open("new.c", f"#ifdef OWN\n{HOLEY}#endif\n")), ["attr-field-order"])

    def test_actions(self):
        self.start({"a.c": HOLEY + HOLEY.replace("struct s", "struct t")}, ["clang -c a.c"])
        self.open("a.c")
        self.assertEqual(self.actions("a.c", 2), [])
        fix, everything, suppress = self.actions("a.c", 0)
        self.assertRegex(fix["title"], "^safe fix: reorder")
        self.assertRegex(everything["title"], "2 findings")
        self.assertEqual(len(self.apply("a.c", suppress)), 1)
        [everything] = self.actions("a.c", 0, only=["source.fixAll"])
        self.assertEqual(self.apply("a.c", everything), [])

    def test_fix_in_a_closed_file(self):
        source = '#include "a.h"\nvoid stop(void) { __builtin_trap(); }\n'
        self.start({"a.h": "\ufeffvoid stop(void);\r\n", "a.c": source}, ["clang -c a.c"])
        self.open("a.c")
        changes = self.actions("a.c", 1)[0]["edit"]["documentChanges"]
        [header] = [each for each in changes if each["textDocument"]["uri"].endswith("a.h")]
        self.assertIsNone(header["textDocument"]["version"])
        self.assertIn(header["edits"][0]["range"]["start"], (position(0, 0), position(0, 15)))

    def test_whole_program_decides_on_fixes(self):
        user = '#include "s.h"\nchar first(struct s *p) { return ((char *)p)[1] + p->a; }\n'
        self.start({"s.h": HOLEY, "a.c": '#include "s.h"\nstruct s one;\n', "b.c": ""},
                   ["clang -c a.c", "clang -c b.c"])
        self.open("s.h")
        self.assertRegex(self.actions("s.h", 0)[0]["title"], "^unsafe fix")
        self.open("b.c", user)
        self.assertEqual(self.actions("s.h", 0), [])

    def test_whole_program_findings_move_with_their_line(self):
        self.start(LINKED, ["clang -c a.c", "clang -c b.c"])
        self.open("a.c")
        [found] = self.expect("a.c", "attr-packed-escape")
        self.assertIn(self.about("b.c")["uri"], [note["location"]["uri"] for note in found["relatedInformation"]])
        [found] = self.replace("a.c", "\n\n", span(1))
        self.assertEqual(found["range"]["start"]["line"], 4)
        self.write("b.c", '#include "p.h"\nvoid fill(void *to) { *(char *)to = 1; }\n')
        self.expect("a.c")

    def test_header_refreshes_its_includers(self):
        self.start({"t.h": "typedef char t;\n", "a.c": '#include "t.h"\nstruct s { char a; t b; char c; };\n'})
        self.assertEqual(self.open("a.c"), [])
        self.open("t.h")
        self.replace("t.h", "typedef long t;\n")
        self.expect("a.c", "attr-field-order")
        self.client.notify("textDocument/didClose", textDocument=self.about("t.h"))
        self.expect("a.c")

    def test_headers_borrow(self):
        header = "struct s { char a; WIDE b; char c; };\n"
        self.start({"used.h": header, "alone.h": header.replace("WIDE", "FLAG"),
                    "a.c": '#define WIDE long\n#include "used.h"\n'}, ["clang -DFLAG=long -c a.c"])
        for name in ("used.h", "alone.h"):
            self.assertEqual(codes(self.open(name)), ["attr-field-order"])
            self.assertRegex(self.hover(name, 0, 7), "size: 24")

    def test_layouts(self):
        self.start({"a.c": HOLEY + "long f(struct s *p) { return p->b; }\n"})
        self.open("a.c")
        for place in ((0, 7), (5, 14)):
            self.assertRegex(self.hover("a.c", *place), "(?s)7 bytes hole.*size: 24.*best order")
        for place in ((2, 7), (5, 32)):
            self.assertRegex(self.hover("a.c", *place), "offset: 8 bytes, size: 8 bytes, alignment: 8")
        self.assertIsNone(self.hover("a.c", 5, 5))
        hints = self.client.request("textDocument/inlayHint", textDocument=self.about("a.c"),
                                    range={"start": position(0, 0), "end": position(9, 0)})
        self.assertEqual([(each["position"], each["label"]) for each in hints],
                         [(position(1, 9), "7 bytes hole"), (position(3, 9), "7 bytes padding")])

    def test_reloading(self):
        self.start({"a.c": f"#ifdef ON\n{HOLEY}#endif\n"}, ["clang -c a.c"])
        self.assertEqual(self.open("a.c"), [])
        for name, text, checks in ((None, "clang -DON -c a.c", ["attr-field-order"]),
                                   (".attrlint.yaml", "chekcs: 1\n", [None]),
                                   (".attrlint.yaml", "checks: -attr-field-order\n", [])):
            self.write(name, text) if name else self.describe(text)
            self.client.notify("workspace/didChangeWatchedFiles", changes=[])
            self.expect("a.c", *checks)

    def test_nothing_in_the_folder_is_run(self):
        # The database and its sources lie elsewhere, so only the opened folder tells against this compiler.
        outside = Path(os.environ["SCRATCH"]).resolve() / "outside"
        self.start({"tools/gcc": f"#!/bin/sh\ntouch {shlex.quote(str(outside / 'ran'))}\n", "a.c": "", "a.h": ""},
                   ["unused"], ["-p", str(outside)])
        (self.folder / "tools/gcc").chmod(0o755)
        outside.mkdir()
        (outside / "b.c").touch()
        (outside / "compile_commands.json").write_text(json.dumps(
            [{"directory": str(outside), "file": "b.c", "arguments": [str(self.folder / "tools/gcc"), "-c", "b.c"]}]))
        for name in ("a.c", "a.h"):
            self.assertRegex(self.open(name)[0]["message"], "lies inside the project")
        self.actions("a.c", 0, only=["source.fixAll"])
        self.assertEqual(self.client.leave(), 0)
        path = f"PATH={self.folder / 'tools'}:{os.environ['PATH']}"
        for name in ("clang", "cc"):
            (self.folder / "tools" / name).symlink_to("gcc")
        with Client(["env", path, "attrlint", "lsp", "--"], self.folder) as without_database:
            without_database.initialize()
            without_database.open(self.folder / "a.c")
            self.assertEqual(without_database.diagnostics(self.folder / "a.c"), [])
        self.assertFalse((outside / "ran").exists())

    def test_bad_messages(self):
        self.start({"a.c": HOLEY})
        client = self.client
        for body, code in ((b"{", -32700), (b"[" * 100000, -32700), (b"[]", -32600), (b'{"a":"\xff"}', -32600)):
            client.send_body(body)
            self.assertEqual(client.reply_to(None)["error"]["code"], code)
        client.write(b"Content-Length: x\r\n\r\n{}")
        for method in ("no/such", "textDocument/didChange", "textDocument/didOpen", "$/cancelRequest"):
            client.notify(method)
        self.assertEqual(client.reply_to(client.ask("no/such"))["error"]["code"], -32601)
        self.assertEqual(client.reply_to(client.ask("textDocument/hover"))["error"]["code"], -32602)
        self.open("a.c")
        self.assertEqual(len(self.replace("a.c", "\n", span(999, 999, -1))), 1)
        self.assertEqual(client.leave(), 0)

    def test_requests_are_cancelled_and_outdated(self):
        self.start({"a.c": HOLEY})
        self.open("a.c")
        for code, interrupt in ((-32800, lambda asked: self.client.notify("$/cancelRequest", id=asked)),
                                (-32801, lambda _: self.client.change(self.folder / "a.c", {"text": HOLEY}))):
            # The answer waits for the debounce, so it comes first only if this process stalls.
            for _ in range(20):
                self.client.change(self.folder / "a.c", {"text": HOLEY}, at_once=False)
                asked = self.client.ask("textDocument/codeAction", textDocument=self.about("a.c"), range=span(0))
                interrupt(asked)
                if "error" in (reply := self.client.reply_to(asked)):
                    break
            self.assertEqual(reply["error"]["code"], code)


if __name__ == "__main__":
    unittest.main()
