"""The manual's examples run as printed, and it leaves nothing out."""

import doctest
import re
import shlex
from pathlib import Path

import click
import pytest

from trainer import api
from trainer.cli.main import trainer
from trainer.drills.catalogue import CATALOGUE

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def text_of(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def blocks(language):
    fence = re.compile(rf"```{language}\n(.*?)```", re.DOTALL)
    return [block for page in PAGES for block in fence.findall(page.read_text(encoding="utf-8"))]


@pytest.mark.parametrize(
    "example",
    [example for block in blocks("console") for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]],
    ids=lambda example: example.split("\n")[0],
)
def test_a_command_prints_what_the_manual_shows(cli, example):
    command, shown = example.split("\n", 1)
    outcome = cli(*shlex.split(command)[1:])
    assert doctest.OutputChecker().check_output(shown, outcome.out + outcome.err, LOOSELY), outcome


def test_the_python_examples_run():
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks("pycon")), {}, "manual", None, None)
    failed, attempted = doctest.DocTestRunner(optionflags=LOOSELY).run(examples)
    assert attempted
    assert not failed


def test_every_command_option_drill_and_public_name_is_documented():
    def words(group):
        for name in group.list_commands(None):
            command = group.get_command(None, name)
            yield name
            yield from (each.opts[0] for each in command.params if isinstance(each, click.Option))
            yield from words(command) if isinstance(command, click.Group) else ()

    assert not [word for word in (*words(trainer), *api.__all__) if word not in text_of("commands.md")]
    assert not [key for key in CATALOGUE if f"`{key}`" not in text_of("drills.md")]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert not [target for target in targets if not (page.parent / target).exists()]
