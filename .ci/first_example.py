"""Run the first python or pycon block of a Markdown file, with nothing but the standard library."""

import doctest
import re
import sys
from pathlib import Path


def main(path):
    block = re.search(
        r"^```(python|pycon)\n(.*?)^```", Path(path).read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )
    if block is None:
        sys.exit(f"{path} has no example")
    language, code = block.groups()
    if language == "python":
        exec(compile(code, path, "exec"), {"__name__": "__main__"})
        return
    example = doctest.DocTestParser().get_doctest(code, {"__name__": "__main__"}, path, path, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example)
    if failed or not attempted:
        sys.exit(f"{failed} of the {attempted} statements in the first example failed")


if __name__ == "__main__":
    main(sys.argv[1])
