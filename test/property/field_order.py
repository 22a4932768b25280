"""Generates structs with initialisers, and tests attr-field-order on them.

The size that it proposes must be the least that GCC gives any order of the
fields, and the fixed program must have that size and print the same.
"""

import argparse
import itertools
import json
import random
import re
import subprocess
from pathlib import Path

SCALARS = {"char": 8, "short": 16, "int": 32, "long": 64}


def make_field(rng, name):
    """The declaration, an initialiser, and the expressions that read the field."""
    base, value = rng.choice(list(SCALARS)), str(rng.randint(1, 100))
    kind = rng.choices(["scalar", "array", "bits", "aligned"], [6, 2, 2, 1])[0]
    if kind == "array":
        length = rng.randint(2, 3)
        values = [str(rng.randint(1, 100)) for _ in range(length)]
        return f"{base} {name}[{length}];", "{" + ", ".join(values) + "}", [f"{name}[{i}]" for i in range(length)]
    if kind == "bits":
        return f"unsigned {base} {name} : {rng.randint(1, SCALARS[base])};", "1", [name]
    if kind == "aligned":
        return f"{base} {name} __attribute__((aligned({rng.choice([8, 16, 32])})));", value, [name]
    return f"{base} {name};", value, [name]


def make_list(rng, fields):
    values = [value for _, value, _ in fields][:rng.randint(1, len(fields) + 2)]
    style = rng.choice(["positional", "mixed", "elided"])
    if style == "mixed":
        values = [f".f{i} = {value}" if rng.random() < 0.5 else value for i, value in enumerate(values)]
    elif style == "elided":
        values = [value.strip("{}") for value in values]
    return "{" + rng.choice([", ", ",\n    "]).join(values) + "}"


def make_program(rng, structs):
    lines, body = ["#include <stdio.h>"], []
    for index, fields in enumerate(structs):
        lines.append(f"struct s{index} {{\n" + "".join(f"  {text}\n" for text, _, _ in fields) + "};")
        lines.append(f"static struct s{index} v{index}[] = {{{make_list(rng, fields)}, {make_list(rng, fields)}}};")
        body += [f'  printf("%ld\\n", (long)v{index}[{row}].{read});'
                 for row in (0, 1) for _, _, reads in fields for read in reads]
        body.append(f'  fprintf(stderr, "%zu\\n", sizeof(struct s{index}));')
    return "\n".join([*lines, "int main(void) {", *body, "}\n"])


def run_program(source):
    subprocess.run(["gcc", "-w", source, "-o", source.with_suffix("")], check=True)
    return subprocess.run([source.with_suffix("")], capture_output=True, text=True, check=True)


def least_sizes(structs, source):
    lines = ["#include <stdio.h>", "static const unsigned short sizes[][120] = {"]
    for fields in structs:
        orders = itertools.permutations(text for text, _, _ in fields)
        lines.append("{" + ",".join("sizeof(struct {" + "".join(order) + "})" for order in orders) + "},")
    lines.append('};\nint main(void) { for (unsigned i = 0; i < sizeof sizes / 2; ++i) '
                 'printf("%d ", sizes[i / 120][i % 120]); }')
    source.write_text("\n".join(lines))
    sizes = list(map(int, run_program(source).stdout.split()))
    return [min(filter(None, sizes[start:start + 120])) for start in range(0, len(sizes), 120)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--count", type=int, required=True)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    rng = random.Random(options.seed)
    structs = [[make_field(rng, f"f{i}") for i in range(rng.randint(2, 5))] for _ in range(options.count)]
    source = options.folder / "structs.c"
    source.write_text(make_program(rng, structs))
    before = run_program(source)
    least = least_sizes(structs, options.folder / "orders.c")

    lint = ["attrlint", "--checks=-*,attr-field-order", "--exit-zero", "--format=json", source]
    proposed, expected = list(map(int, before.stderr.split())), list(map(int, before.stderr.split()))
    findings = json.loads(subprocess.run([*lint, "--"], capture_output=True, check=True).stdout)
    for finding in findings:
        index, size = map(int, re.search(r"struct s(\d+).* would take (\d+)", finding["message"]).groups())
        proposed[index] = size
        if finding["fix"]:
            expected[index] = size
    wrong = [(index, ours, best) for index, (ours, best) in enumerate(zip(proposed, least)) if ours != best]
    assert not wrong, f"(struct, proposed, least): {wrong}"

    subprocess.run([*lint, "--fix", "--"], capture_output=True, check=True)
    after = run_program(source)
    assert after.stdout == before.stdout, "the fixed program prints something else"
    assert list(map(int, after.stderr.split())) == expected, "a fixed struct has another size than proposed"
    fixed = sum(bool(finding["fix"]) for finding in findings)
    assert fixed > 0.7 * len(findings) > 0, f"only {fixed} of {len(findings)} findings have a fix"
    print(f"{options.count} structs, {len(findings)} can shrink, {fixed} fixed")


if __name__ == "__main__":
    main()
