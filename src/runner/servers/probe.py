"""Checks the syntax of a script, then describes this interpreter in one line of JSON."""

import json
import sys


def main(script: str) -> None:
    with open(script, "rb") as file:
        source = file.read()
    try:
        compile(source, script, "exec")
    except (SyntaxError, ValueError) as error:
        sys.excepthook(type(error), error.with_traceback(None), None)
        sys.exit(1)
    facts = {
        "executable": sys.executable,
        "is_pypy": sys.implementation.name == "pypy",
        "path": sys.path[1:],
    }
    print(json.dumps(facts))


main(sys.argv[1])
