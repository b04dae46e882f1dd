"""The manual's page on the command line is true."""

import re
import shlex
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[2] / "docs" / "cli.md").read_text(encoding="utf-8")


def blocks(language):
    found = re.findall(rf"(?ms)^```{language}\n(.*?)^```", PAGE)
    assert found
    return found


@pytest.mark.parametrize("example", "".join(blocks("console")).split("$ rummikub ")[1:], ids=lambda text: text[:20])
def test_each_example(cli, example):
    command, _, output = example.partition("\n")
    assert cli(*shlex.split(command)).out == output


@pytest.mark.parametrize("usage", blocks("text"), ids=lambda text: text.split()[1])
def test_the_flags_are_exactly_those_listed(cli, usage):
    flags = set(re.findall(r"--[a-z-]+", cli(usage.split()[1], "--help").out))
    assert flags == {"--help", *re.findall(r"--[a-z-]+", usage)}
