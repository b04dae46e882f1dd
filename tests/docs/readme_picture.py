"""Redraws the README's picture: python -m tests.docs.readme_picture"""

from pathlib import Path

from rummikub_core import render

PATH = Path(__file__).parents[2] / "docs" / "_static" / "turn.svg"
BEFORE, AFTER, RACK = "r5 j r7 | b1 b2 b3", "r5 r6 r7 | b1 b2 b3 | b9 k9 j", "r6 b9 k9 o12"


def draw():
    return render.turn_svg(BEFORE, AFTER, RACK, melded=True) + "\n"


if __name__ == "__main__":
    PATH.write_text(draw(), encoding="utf-8", newline="\n")
