"""Compares the verdicts of attr-packed-escape with addresses at run time.

Generates records, and passes the addresses of their members as typed pointers.
A program puts each record at every address that its alignment allows, tries
every subscript, and prints the lines on which a pointer was misaligned. Those
must be exactly the lines that the check reports.
"""

import argparse
import random
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

SCALARS = ["char", "short", "int", "long", "float", "double"]
PLACES_PER_RECORD = 8
BATCH = 200

PRELUDE = """\
extern _Alignas(64) char arena[];
#define EACH_PLACE(T, p) for (T *p = (T *)arena; (char *)p < arena + 64; p = (T *)((char *)p + _Alignof(T)))
#define EACH_INDEX(i, n) for (int i = 0; i < n; i++)
""" + "".join(f"void take_{name}({name} *, int line);\n" for name in SCALARS)

# The check does not see this file, so it must judge by the parameters' types.
RUNTIME = """\
#include <stdint.h>
#include <stdio.h>
_Alignas(64) char arena[1 << 24];
""" + "".join(
    f'void take_{name}(void *p, int line) {{ if ((uintptr_t)p % _Alignof({name})) printf("%d\\n", line); }}\n'
    for name in SCALARS
)


@dataclass
class Field:
    name: str
    type: "str | Record"
    length: int  # 0 unless it is an array


@dataclass
class Record:
    name: str
    fields: list
    depth: int


def spell(type_):
    return type_.name if isinstance(type_, Record) else type_


def attributes(rng, packed, aligned):
    chosen = ["packed"] * (rng.random() < packed) + [f"aligned({1 << rng.randrange(5)})"] * (rng.random() < aligned)
    return f" __attribute__(({', '.join(chosen)}))" if chosen else ""


def make_record(rng, number, earlier):
    """A record, and the lines that define it."""
    nestable = [record for record in earlier[-10:] if record.depth < 3]
    fields = [
        Field(f"m{index}", rng.choice(nestable if nestable and rng.random() < 0.3 else SCALARS),
              rng.choice([0, 0, 0, 2, 3]))
        for index in range(rng.randint(1, 5))
    ]
    keyword = "union" if rng.random() < 0.1 else "struct"
    lines = [f"{keyword}{attributes(rng, 0.4, 0.3)} r{number} {{"]
    lines += [
        f"  {spell(field.type)} {field.name}{f'[{field.length}]' * bool(field.length)}{attributes(rng, 0.1, 0.1)};"
        for field in fields
    ]
    lines.append("};")
    if rng.random() < 0.3:
        lines = [f"#pragma pack(push, {1 << rng.randrange(4)})", *lines, "#pragma pack(pop)"]
    depth = 1 + max(field.type.depth if isinstance(field.type, Record) else 0 for field in fields)
    return Record(f"{keyword} r{number}", fields, depth), lines


def make_place(rng, record):
    """A statement that passes on the address of some scalar in `*p`."""
    loops, path, type_ = [], "(*p)", record
    while isinstance(type_, Record):
        field = rng.choice(type_.fields)
        path, type_ = f"{path}.{field.name}", field.type
        if field.length and rng.random() < 0.5:
            path += f"[{rng.randrange(field.length)}]"
        elif field.length:
            path += f"[i{len(loops)}]"
            loops.append(f"EACH_INDEX(i{len(loops)}, {field.length}) ")
    statement = rng.choice([
        f"take_{type_}(&{path}, __LINE__);",
        f"{{ void *raw = &{path}; take_{type_}(raw, __LINE__); }}",
        f"{{ {type_} *typed = &{path}; take_{type_}(typed, __LINE__); }}",
    ])
    return f"  EACH_PLACE({record.name}, p) {''.join(loops)}{statement}"


def make_program(rng, count):
    records, lines = [], []
    for number in range(count):
        record, definition = make_record(rng, number, records)
        records.append(record)
        lines += definition
        lines += [f"void try{number}(void) {{", *(make_place(rng, record) for _ in range(PLACES_PER_RECORD)), "}"]
    lines += ["int main(void) {", *(f"  try{number}();" for number in range(count)), "}"]
    return PRELUDE + "\n".join(lines) + "\n"


def compare(folder, program):
    """Returns how many places are misaligned. Exits if the check disagrees."""
    def run(*command, statuses=(0,)):
        result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        if result.returncode not in statuses:
            sys.exit(result.stderr)
        return result.stdout

    (folder / "places.c").write_text(program)
    (folder / "runtime.c").write_text(RUNTIME)
    run("clang", "-w", "places.c", "runtime.c", "-o", "places")
    misaligned = set(map(int, run("./places").split()))
    findings = run("attrlint", "--checks=-*,attr-packed-escape", "places.c", "--", statuses=(0, 1))
    reported = set(map(int, re.findall(r"places\.c:(\d+):\d+: warning:", findings)))
    if reported != misaligned:
        sys.exit(f"{folder / 'places.c'}: missed lines {sorted(misaligned - reported)}, "
                 f"false alarms on lines {sorted(reported - misaligned)}")
    return len(misaligned)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=60, help="how many records to generate")
    options = parser.parse_args()
    options.scratch.mkdir(parents=True, exist_ok=True)
    rng = random.Random(options.seed)
    misaligned = sum(
        compare(options.scratch, make_program(rng, min(BATCH, options.count - done)))
        for done in range(0, options.count, BATCH)
    )
    places = options.count * PLACES_PER_RECORD
    if misaligned in (0, places):
        sys.exit("the places were all of one kind, which shows nothing")
    print(f"{options.count} records, {places} places, {misaligned} misaligned: no miss and no false alarm")


if __name__ == "__main__":
    main()
