"""assert_layouts.py FILE -- COMPILER FLAGS...: has a compiler confirm `attrlint layout`.

Reads the JSON from standard input. Compiles the C source FILE with a static
assertion for each size, alignment and offset of its records. A bit-field has no
offsetof, so its bits are set in a constant, and read back from the object file.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path


def members(fields, prefix=""):
    """Each named member, with the path by which C reaches it."""
    for field in fields:
        if field["name"]:
            yield prefix + field["name"], field
        yield from members(field.get("fields", []), prefix + field["name"] + "." * bool(field["name"]))


def claims(record):
    name = record["name"]
    yield f"sizeof({name}) == {record['size']}"
    yield f"__alignof__({name}) == {record['alignment']}"
    for path, field in members(record["fields"]):
        if "bit_size" not in field:
            yield f"__builtin_offsetof({name}, {path}) == {field['offset']}"
            if field["size"]:
                yield f"sizeof((({name} *)0)->{path}) == {field['size']}"


def confirm(source, command, records, folder=None):
    """The number of assertions and of bit-fields. Exits if one is wrong."""
    assertions = [claim for record in records for claim in claims(record)]
    bits = [(record, *member) for record in records for member in members(record["fields"]) if "bit_size" in member[1]]
    # A name may have become a macro since the record was defined.
    names = [name for record in records for name in [record["name"], *dict(members(record["fields"]))]]
    words = set(re.findall(r"\w+", " ".join(names)))
    lines = [f'#include "{source}"', *(f"#undef {word}" for word in sorted(words - {"defined"}))]
    lines += [f'__extension__ _Static_assert({claim}, "");' for claim in assertions]
    for index, (record, path, _) in enumerate(bits):
        lines.append(f'const struct {{ char mark[16]; {record["name"]} value; }} probe{index} = '
                     f'{{"<probe {index:07}>", {{.{path} = -1}}}};')
    with tempfile.TemporaryDirectory() as scratch:
        proof, output = Path(scratch, "proof.c"), Path(scratch, "proof.o")
        proof.write_text("\n".join(lines) + "\n")
        if subprocess.run([*command, "-w", "-fno-lto", "-c", proof, "-o", output], cwd=folder).returncode:
            sys.exit(f"the compiler disagrees about {source}")
        content = output.read_bytes()
    for index, (record, path, field) in enumerate(bits):
        start = content.index(f"<probe {index:07}>".encode()) + max(16, record["alignment"])
        value = int.from_bytes(content[start:start + record["size"]], "little")
        if value != (2 ** field["bit_size"] - 1) << field["bit_offset"]:
            sys.exit(f"the compiler puts {path} of {record['name']} at {value:#x}")
    return len(assertions), len(bits)


if __name__ == "__main__":
    counts = confirm(Path(sys.argv[1]).resolve(), sys.argv[3:], json.load(sys.stdin))
    print("{} assertions and {} bit-fields hold".format(*counts))
