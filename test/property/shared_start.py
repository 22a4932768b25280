"""Compares the tool with --plain-parse on projects whose files start in tangled ways.

Headers have guards of each kind or none, include each other in circles, and
test and change the macros that the sources define. The size of each source's
struct, which attr-field-order reports, encodes in which order the headers were
read, how often, and what the macros are.
"""

import argparse
import json
import random
import subprocess
import sys
from pathlib import Path

HEADERS, SOURCES = 9, 36
MACROS = ["ALPHA", "BETA", "GAMMA"]
GUARDS = ["#ifndef {0}\n#define {0}\n{1}#endif\n", "#if !defined({0})\n#define {0} 1\n{1}#endif\n",
          "#pragma once\n{1}", "#ifndef {0}\n#define {0}\n{1}#endif\nenum {{ FRESH = __COUNTER__ }};\n"]
FORCED = "#define JOIN2(a, b) a##b\n#define JOIN(a, b) JOIN2(a, b)\n#define FRESH JOIN(fresh, __COUNTER__)\n"


def condition(rng):
    first, second = (rng.choice(MACROS + [f"H{rng.randrange(HEADERS)}_H"]) for _ in range(2))
    return rng.choice([f"ifdef {first}", f"ifndef {first}", f"if defined {first} && !defined({second})",
                       f"if !defined {first} || defined({second})", "if 0", "if LEVEL", "if LEVEL + 0 > 1"])


def prologue(rng, headers, length, depth=0):
    lines = []
    for _ in range(length):
        kind = rng.random()
        if kind < 0.65 and headers:
            lines.append(rng.choice(['#include "h{}.h"\n'] * 3 + ["#include <h{}.h>\n"]).format(rng.choice(headers)))
        elif kind < 0.7:
            lines.append(f"#include <{rng.choice(['stddef.h', 'assert.h', 'stdint.h'])}>\n")
        elif kind < 0.8:
            lines.append(f"#define {rng.choice(MACROS)}\n")
        elif kind < 0.83:
            lines.append(f"#undef {rng.choice(MACROS)}\n")
        elif depth < 2:
            branches = [prologue(rng, headers, rng.randrange(3), depth + 1) for _ in range(3)]
            lines.append(f"#{condition(rng)}\n{branches[0]}" + rng.choice(
                ["", f"#else\n{branches[1]}", f"#elif defined ALPHA\n{branches[1]}#else\n{branches[2]}"]) + "#endif\n")
    return "".join(lines)


def header(rng, index, guarded):
    # Only guarded headers can be in a circle.
    earlier = list(range(index)) + ([rng.choice(guarded)] if index in guarded and rng.random() < 0.4 else [])
    text = prologue(rng, earlier, rng.randrange(4)) + "enum { FRESH = __COUNTER__ };\n"
    if index not in guarded:
        return text
    text += f"#define READ{index}\nenum {{ order{index} = __COUNTER__ }};\n" + rng.choice([""] * 6 + [
        "#ifdef NAME\nenum { FRESH = sizeof NAME };\n#endif\n", "#undef LEVEL\n#define LEVEL 2\n",
        f"#ifdef LEVEL\nstruct level{index} {{ char a; long b; char c[1 + 8 * LEVEL]; }};\n#endif\n"])
    return rng.choice(GUARDS).format(f"H{index}_H", text)


def source(rng, start, guarded):
    terms = [(f"READ{index}", f"{3 ** index} * order{index}") for index in guarded]
    terms += [(name, str(1000 << index)) for index, name in enumerate(MACROS)]
    terms += [("LEVEL", "7 * LEVEL"), ("NAME", "11 * sizeof NAME")]
    return (rng.choice(["", "/* Further down. */\n"]) + start.replace("@", "x" * rng.randrange(4))
            + prologue(rng, range(HEADERS), rng.randrange(3))
            + "struct own { char a; long b; char c[1 + 8 * (__COUNTER__\n"
            + "".join(f"#ifdef {name}\n+ {term}\n#endif\n" for name, term in terms) + ")]; };\n")


def write_project(folder, rng):
    (folder / "sub").mkdir(parents=True, exist_ok=True)
    # A long start is worth a fork.
    (folder / "forced.h").write_text(FORCED + "int filler(int, int);\n" * (2500 if rng.random() < 0.8 else 0))
    guarded = [index for index in range(HEADERS) if rng.random() < 0.8]
    for index in range(HEADERS):
        (folder / f"h{index}.h").write_text(header(rng, index, guarded))
    starts = [rng.choice(["", '#define NAME "@"\n', f"#define LEVEL {rng.randrange(3)}\n"])
              + prologue(rng, range(HEADERS), rng.randrange(3)) for _ in range(3)]
    files = [f"{rng.choice(['', '', 'sub/'])}s{index}.c" for index in range(SOURCES)]
    for name in files:
        (folder / name).write_text(source(rng, rng.choice(starts), guarded))
    (folder / "compile_commands.json").write_text(json.dumps([
        {"directory": str(folder), "file": name, "arguments": ["clang", "-I.", "-include", "forced.h", "-c", name]}
        for name in files]))


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--count", type=int, required=True)
    options = parser.parse_args()
    for seed in range(options.seed, options.seed + options.count):
        write_project(options.folder, random.Random(seed))
        fast, plain = (subprocess.run(["attrlint", "--no-cache", "-j1", "--checks=*", *more], cwd=options.folder,
                                      capture_output=True, text=True) for more in ([], ["--plain-parse"]))
        if plain.stdout.count("'struct own' takes") != SOURCES:
            sys.exit(f"seed {seed}: the project is not as intended:\n{plain.stderr}")
        if (fast.stdout, fast.stderr) != (plain.stdout, plain.stderr):
            sys.exit(f"seed {seed}: the results differ in {options.folder}")


if __name__ == "__main__":
    main()
