"""`trainer drills`."""

import click

from trainer.cli.output import Result, json_option, show
from trainer.drills.catalogue import CATALOGUE


@click.command()
@json_option
def command(as_json: bool) -> None:
    """List the drills."""
    for drill in CATALOGUE.values():
        skills = [skill.key for skill in drill.skills]
        fields = {"key": drill.key, "game": drill.game, "title": drill.title, "skills": skills}
        show(Result(fields, f"{drill.key:<19}{drill.game:<12}{drill.title}: {drill.blurb}"), as_json)
