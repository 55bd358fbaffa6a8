"""`trainer cards`."""

import click

from trainer.cli.output import Result, json_option, show
from trainer.drills.catalogue import drill_for, read_problem
from trainer.folders import data_folder
from trainer.learning.days import study_day, system_clock
from trainer.learning.events import CardAdded, Facet
from trainer.practice.library.items import Item, Kind, reading_library


@click.command()
@click.argument("words", nargs=-1)
@click.option("--collection", metavar="NAME", help="Only the cards of this collection.")
@click.option("--tag", "tags", multiple=True, help="Only the cards with this tag; may be repeated.")
@click.option("--removed", is_flag=True, help="The cards that were removed, instead.")
@json_option
def command(
    words: tuple[str, ...], collection: str | None, tags: tuple[str, ...], removed: bool, as_json: bool
) -> None:
    """List your own cards, newest first. With WORDS, those that a search for them finds."""
    today = study_day(system_clock())
    with reading_library(data_folder(), removed) as library:
        cards = library.find(" ".join(words), Kind.CARD, ((Facet.TAG, tag) for tag in tags))
        if collection is not None:
            members = {card.key for card in library.cards_in(library.collection(collection))}
            cards = [card for card in cards if card.key in members]
        found = [(card, library.card(card)) for card in cards]
    for card, added in found:
        show(_result(card, added, "Removed" if removed else card.standing(today)), as_json)
    if not (found or as_json):
        is_whole = not (words or tags or removed or collection)
        advice = "You have no cards yet. Add one in Analyse or the Library, or import a match."
        click.echo(advice if is_whole else "No card matches.")


def _result(card: Item, added: CardAdded, standing: str) -> Result:
    position = drill_for(added.drill).clipboard(read_problem(added.problem))
    fields = {
        "card": card.key,
        "game": card.game,
        "drill": added.drill,
        "skill": added.skill,
        "caption": card.caption,
        "position": position,
        "name": card.name or None,
        "tags": card.tags,
        "collections": card.collections,
        "added": card.day.isoformat(),
        "due": card.due and card.due.isoformat(),
        "source": added.source,
    }
    lines = [
        " · ".join(filter(None, (card.name, card.caption, card.detail, standing))),
        "" if position in card.caption else position,
        card.filing,
    ]
    return Result(fields, "\n  ".join(filter(None, lines)))
