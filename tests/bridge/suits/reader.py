"""A player who is given only a line's English words, and plays them out against every defence."""

import re
from functools import cache, reduce
from operator import and_, or_
from typing import NamedTuple

from trainer.bridge.suits.fronts import undominated

NAMES = dict(enumerate("two three four five six seven eight nine ten jack queen king ace".split(), 2))  # noqa: SIM905
CARDS = {name: card for card, name in NAMES.items()}
ROUNDS = ["first", "second", "third", "fourth"]
STEP = re.compile(
    r"cash the (?P<cash>\w+(?:, (?:{names}))*(?: and \w+)?)"
    r"|(?:finesse|lead towards|lead low to) the (?P<third>\w+)"
    r"|(?:run|lead) the (?P<lead>\w+)(?: to the (?P<over>\w+))?"
    r"|lead low from (?P<low>\w)\w+ and (?:duck|(?P<cover>cover cheaply))"
    r"|(?P<again>duck again)|lead low".replace("{names}", "|".join(CARDS))
)
PLAIN = re.compile("There is no trick|A sure trick|Sure tricks|Play from the top|Keep leading")
CLAUSE = re.compile(
    r"if (west|east|either defender) (?:plays|drops) (.+?)(?: on the (\w+) round)?, "
    r"((?:play|cover|cash|lead|run|finesse).*)"
)


class Trick(NamedTuple):
    lead: int = 0
    third: int = 0
    low_from: str = ""
    ducks: bool = False
    exceptions: tuple = ()


def read_steps(text):
    tricks = []
    for step in STEP.finditer(text):
        if step["cash"]:
            tricks += [Trick(CARDS[name]) for name in re.split(", | and ", step["cash"])]
        elif step["again"]:
            tricks.append(tricks[-1])
        else:
            third = step["third"] or step["over"]
            low_from = (step["low"] or "").upper()
            ducks = bool(low_from) and not step["cover"]
            tricks.append(Trick(CARDS.get(step["lead"], 0), CARDS.get(third, 0), low_from, ducks))
    return tuple(tricks)


def read_cards(text):
    cards = [CARDS[word] for word in re.findall(r"\w+", text) if word in CARDS]
    if text == "an honour":
        return range(10, 15)
    if text.endswith("or lower"):
        return range(2, cards[0] + 1)
    return range(cards[0], 15) if text.endswith("or higher") else tuple(cards)


def read(words):
    main, *others = re.sub(r" \(.*\)", "", words).lower().rstrip(".").split(". ")
    tricks = list(read_steps(main))
    number = 0
    for clause in (clause for sentence in others for clause in sentence.split("; ")):
        who, cards, when, what = CLAUSE.fullmatch(clause).groups()
        number = ROUNDS.index(when) if when else number
        reply = re.match(r"play (?:the )?(\w+)", what)
        seats = "WE" if who == "either defender" else who[0].upper()
        exception = seats, read_cards(cards), reply and reply[1], read_steps(what)
        tricks[number] = tricks[number]._replace(exceptions=(*tricks[number].exceptions, exception))
    return tuple(tricks)


def value_of_words(solver, target, words):
    """Where the words stop he makes no plain mistake, but gets every guess wrong."""
    wanted = solver.wanted(target)

    @cache
    def follow(turn, tricks):
        if turn.void or (not turn.trick and turn != solver.start and solver.is_settled(turn, target)):
            return on_his_own(turn)
        for number, trick in enumerate(tricks):
            if led := _card_to_lead(turn, trick):
                return reduce(and_, replies(turn.after(led), trick, tricks[number + 1 :]))
        return on_his_own(turn)

    def replies(turn, trick, later):
        for second in turn.legal_cards():
            third_to_play = turn.after(second)
            if third_to_play.void:
                yield on_his_own(third_to_play)
                continue
            played = third_to_play.after(_third_hand(third_to_play, trick, turn.seat))
            for fourth in played.legal_cards():
                seen = (turn.seat, second), (played.seat, fourth)
                switches = (
                    steps
                    for seats, cards, _, steps in trick.exceptions
                    if steps and any(seat in seats and card in cards for seat, card in seen)
                )
                yield follow(played.after(fourth), next(switches, later))

    def on_his_own(turn):
        (option,) = solver.branch(turn)
        return reduce(and_, undominated(line & wanted for line in option.fronts[0]))

    readings = [read(words)]
    if PLAIN.match(words):
        # He starts with the top card of one hand, and knows enough not to crash two honours.
        readings = [(Trick(hand[-1]),) for hand in (solver.start.north, solver.start.south) if hand]
    return max(solver.layouts.value(follow(solver.start, tricks) & wanted) for tricks in readings)


def value_of_play(solver, target, declarer):
    """The declarer plays every card; each layout counts for the fewest tricks that any defence allows."""
    layouts = solver.layouts

    @cache
    def lost(moment):
        turn = moment.turn
        if turn.is_over or turn.won == target:
            return turn.layouts * (layouts.one_layout ^ layouts.up_to[turn.won])
        if turn.is_declarers:
            return lost(declarer.play(moment)[1])
        return reduce(or_, (lost(declarer.see(moment, card)) for card in turn.legal_cards()))

    return layouts.value(solver.wanted(target) & ~lost(declarer.start))


def _card_to_lead(turn, trick):
    for seat, hand, partner in (("N", turn.north, turn.south), ("S", turn.south, turn.north)):
        if hand and (not trick.third or trick.third in partner):
            if trick.lead and trick.lead in hand:
                return trick.lead
            if not trick.lead and (trick.third or trick.low_from == seat or not (partner or trick.low_from)):
                return hand[0]
    return 0


def _third_hand(turn, trick, second_seat):
    hand, (led, second) = turn.legal_cards(), turn.trick
    for seats, cards, reply, _ in trick.exceptions:
        if reply and second_seat in seats and second in cards and CARDS.get(reply, hand[0]) in hand:
            return CARDS.get(reply, hand[0])
    if trick.third > second:
        return trick.third
    covers = [card for card in hand if card > second > led and not trick.ducks]
    return (covers or hand)[0]
