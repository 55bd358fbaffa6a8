"""Arguments from the look-ahead: what the roller threatens, and what the reply can do about it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from trainer.backgammon import features
from trainer.backgammon.features import HOME
from trainer.backgammon.outlook import Reply, Turn
from trainer.backgammon.position import BAR
from trainer.english import count_of, percent
from trainer.explain.cube.board.arguments import OPEN_GAMES, Argument
from trainer.explain.cube.board.attacks import ammunition
from trainer.explain.cube.board.coming_home import ENDINGS
from trainer.explain.cube.board.next_roll import HITS, REAL_THREAT, Group, Kind, NextRoll
from trainer.explain.cube.board.themes import Theme
from trainer.explain.cube.board.timing import stuck
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.market_words import in_36
from trainer.explain.cube.wording import YOU, sentence

# In the taker's winning chance: what a reply must add to be worth naming.
_TURNS_THE_GAME = 0.1
_OFTEN, _HALF, _MOST_ROLLS = 4, 18, 27
_CRASHING, _UNDER_ATTACK = 12, 14
_REPLIES = {Reply.HITS: "hit", Reply.ESCAPES: "escape", Reply.ANCHORS: "anchor", Reply.ENTERS: "enter"}
_PLAYED_AS = {
    Theme.SHOTS: Kind.HIT,
    Theme.LAST_SHOT: Kind.HIT,
    Theme.LOOSE_BLOTS: Kind.HIT,
    Theme.ATTACK: Kind.ATTACK,
    Theme.SLOT: Kind.POINT,
}


def threat(decision: Decision) -> Iterator[Argument]:
    roll = decision.next_roll
    if not roll or not (good := roll.threat) or good.does(Kind.ENTER):
        return
    # Running, or "this or that", with nearly every roll says nothing.
    is_plain = len(good.deeds) == 1 and not good.does(Kind.ESCAPE)
    priority = 2.5 + 25 * roll.swing if is_plain or good.count <= _MOST_ROLLS else 0
    # Unless it is a pass and most rolls do it, what is still to clear or to free is the taker's argument.
    is_a_task = all(deed.kind in (Kind.CLEAR, Kind.ESCAPE) for deed in good.deeds)
    if is_a_task and (not decision.analysis.action.passes or good.count < _HALF):
        return
    if good.does(Kind.ESCAPE) and any(stuck(decision.roller.other)):
        return
    if good.does(Kind.HIT) and decision.gammons_matter and decision.analysis.chances.win_gammon >= 0.2:
        # The wins do not show what another checker adds in gammons.
        priority += 3
    verb = "threaten to" if good.does(Kind.HIT, Kind.ATTACK, Kind.POINT) else "can"
    # More rolls may be able to do it than should.
    roller, dice = decision.roller, good.dice
    is_loose = good.does(Kind.ATTACK) and "point on" not in good.words
    if (
        verb == "can"
        or is_loose
        or (good.does(Kind.HIT) and roller.shots(roller.other.outside_blots) != good.count)
    ):
        dice = dice.replace("roll", "good roll")
    yield roller.says(Theme.NEXT_TURN, priority, f"{verb} {good.words} ({dice})")


def borne_out(decision: Decision, arguments: list[Argument]) -> Iterator[Argument]:
    """Less what the best plays belie, and any hit or cover that is already told as the threat."""
    roll = decision.next_roll
    told = roll.threat if roll else None
    for each in arguments:
        kind = _PLAYED_AS.get(each.theme) if each.subject == decision.doubler.voice else None
        if each.theme in (Theme.STRAGGLER, Theme.EXPOSED) and each.marks and decision.replies:
            yield from _under_fire(decision, each)
        elif each.theme is Theme.ZONE and roll:
            yield _in_the_zone(decision, roll, each)
        elif not roll or not kind:
            if not _is_belied(decision, each):
                yield each
        elif roll.played[kind] >= REAL_THREAT - 1 and not (told and told.does(kind)):
            yield replace(each, priority=each.priority - 1)


def _in_the_zone(decision: Decision, roll: NextRoll, attack: Argument) -> Argument:
    """Only the count, where the best plays leave the blots alone or the threat names the one target."""
    count = f"have {ammunition(decision.roller)}"
    if roll.played[Kind.ATTACK] < REAL_THREAT - 1 and attack.predicate != count:
        return replace(attack, predicate=count, priority=attack.priority - 2)
    is_named = roll.threat and roll.threat.does(Kind.ATTACK) and len(attack.marks[-1].points) == 1
    return replace(attack, predicate=count) if is_named else attack


def _under_fire(decision: Decision, blots: Argument) -> Iterator[Argument]:
    """The roller's blots count for as much of the taker's wins as come from hitting at once."""
    hit, roller = decision.hit_at_once, decision.roller
    is_straggler, times = blots.theme is Theme.STRAGGLER, round(36 * hit.share)
    is_attacking = roller.other.own[BAR] or any(BAR - point in HOME for point in roller.other.blots)
    if not is_straggler and (
        (roller.stragglers and roller.is_coming_home) or (is_attacking and roller.zone >= 9)
    ):
        return
    if times < _OFTEN:
        if is_straggler:
            yield replace(blots, priority=4)
    elif roller.back or is_attacking:
        # Other hits, on a back checker or after a loose hit, would be counted with these.
        yield blots
    else:
        priority = 2.5 + _weight(hit.share, hit.win, decision.taker.chances.win)
        yield replace(
            blots, predicate=f"{blots.predicate} (hit about {times} times in 36)", priority=priority
        )


def _is_belied(decision: Decision, argument: Argument) -> bool:
    roll, passes = decision.next_roll, decision.analysis.action.passes
    good = roll.threat if roll else None
    match argument.theme:
        # Where the threat is told, it says the same thing better.
        case Theme.NEARLY_HOME if argument.marks:
            return bool(good and good.does(Kind.CLEAR) and good.count >= _HALF and passes)
        case Theme.STILL_BACK:
            is_easy = roll and roll.played[Kind.ESCAPE] > _MOST_ROLLS and decision.roller.back == 1
            return bool(is_easy or (good and good.does(Kind.ESCAPE) and good.count >= _HALF and passes))
        case Theme.STRIPPED:
            return not (roll and roll.builds_little)
        case Theme.LONE_CHECKER if argument.marks:
            return passes or bool(roll and roll.played[Kind.ATTACK] >= _UNDER_ATTACK)
    return argument.theme is Theme.RACE_LEAD and decision.plays_on and decision.roller.kind in ENDINGS


def safe_roll(decision: Decision) -> Iterator[Argument]:
    """Why playing on for a gammon costs nothing yet."""
    me, market = decision.roller, decision.evidence.market
    if not market or me.back or me.kind in OPEN_GAMES or not decision.plays_on:
        return
    if not any(features.blots(*roll.play.sides_after(me.board)) for roll in market.rolls):
        yield me.says(Theme.SAFE_ROLL, 6.5, "can play every roll safely this turn")


def crash(decision: Decision) -> Iterator[Argument]:
    """The taker's board, where it is about to go."""
    taker, turn = decision.roller.other, decision.replies.get(Reply.CRASHES)
    if (
        turn
        and decision.roller.kind not in ENDINGS
        and not features.has_crashed(taker.own)
        and in_36(turn.exchanges) >= _CRASHING
        and turn.win > decision.analysis.chances.win + 0.02
    ):
        breaks = f"will break {taker.voice.possessive} board next turn {_times(turn)}"
        yield taker.says(Theme.CRASHING, 5 + turn.exchanges / 150, breaks, taker.board_mark)


def counterplay(decision: Decision) -> Iterator[Argument]:
    """The roller's bad rolls."""
    roller, roll, wins = decision.roller, decision.next_roll, decision.taker.chances.win
    if roll and (bad := roll.bad) and bad.count >= _OFTEN and not bad.does(Kind.DANCE):
        theme = Theme.EXPOSED if bad.does(Kind.BLOT) else Theme.TIMING
        yield roller.says(theme, _weight(bad.count / 36, 1 - bad.win, wins), f"{bad.words} with {bad.dice}")
    if (
        roll
        and roll.good
        and roller.is_at_a_shot
        and all(deed.kind in HITS for deed in roll.good.deeds)
        and roll.good.count <= 36 - _OFTEN
    ):
        misses, after = 36 - roll.good.count, roll.win_without(roll.good)
        missing = f"win only {percent(after, 0)} after the {count_of(misses, 'roll')} that miss"
        yield roller.says(Theme.LAST_MISS, 8 if after < 0.55 else 0, missing)


def _weight(share: float, wins_after: float, wins: float) -> float:
    """A priority, from the part of the taker's wins that come this way."""
    return 1 + 9 * min(share * wins_after / max(wins, 0.01), 0.6)


def _best_reply(decision: Decision) -> tuple[Reply, Turn] | None:
    win = decision.analysis.chances.win
    telling = [
        (reply, turn)
        for reply, turn in decision.replies.items()
        if _can_be_told(decision, reply, turn) and win - turn.win >= _TURNS_THE_GAME
    ]
    return max(telling, key=lambda each: each[1].exchanges * (win - each[1].win), default=None)


def _can_be_told(decision: Decision, reply: Reply, turn: Turn) -> bool:
    """Entering is told only where it is what a player would count now, whatever the roller plays first."""
    roller, times = decision.roller, in_36(turn.exchanges)
    if reply is Reply.ENTERS:
        return roller.other.own[BAR] == 1 and times == features.entering_rolls(roller.own) > 0
    if reply is Reply.ESCAPES and roller.other.anchors:
        return False
    return reply in _REPLIES and times >= _OFTEN


def _times(turn: Turn) -> str:
    return f"about {in_36(turn.exchanges)} times in 36"


def next_roll_note(decision: Decision) -> str:
    """The player's wins after each kind of roll. Empty if the next exchange decides little."""
    roll, voice = decision.next_roll, decision.doubler.voice
    said = []
    if roll and (named := [group for group in (roll.good, roll.bad) if group and group.is_common]):
        otherwise = _wins(decision, roll.win_without(*named))
        kinds = [f"{_wins(decision, group.win)} if {_doing(decision, group)}" for group in named]
        said.append(f"With best play you win {', '.join(kinds)}, and {otherwise} otherwise.")
    if best := _best_reply(decision):
        reply, turn = best
        replying = f"if {voice.other.pronoun} {_REPLIES[reply]} in reply ({_times(turn)})"
        said.append(sentence(f"{replying}, you win {_wins(decision, turn.win)}"))
    return " ".join(said)


def _doing(decision: Decision, group: Group) -> str:
    return f"{decision.doubler.voice.pronoun} {group.words} ({group.dice})"


def _wins(decision: Decision, win: float) -> str:
    return percent(win if decision.doubler.voice == YOU else 1 - win, 0)
