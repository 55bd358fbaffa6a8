"""What the look-ahead finds: what the roller threatens, and what the reply can do about it."""

from __future__ import annotations

from trainer.backgammon import features
from trainer.backgammon.features import DIRECT_SHOT
from trainer.backgammon.outlook import Reply, Turn
from trainer.backgammon.position import BAR, OFF
from trainer.english import percent
from trainer.explain.cube.board import facts
from trainer.explain.cube.board.next_roll import REAL_THREAT, Group, Kind
from trainer.explain.cube.board.view import Clause
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.market_words import in_36
from trainer.explain.cube.wording import YOU, sentence, spelt

# In the taker's winning chance: what a reply must add to be worth naming.
_TURNS_THE_GAME = 0.1
OFTEN, _MOST_ROLLS = 4, 27
_DEUCE = 2
_REPLIES = {Reply.HITS: "hit", Reply.ANCHORS: "anchor", Reply.ENTERS: "enter"}


def threat(decision: Decision) -> Clause | None:
    """What separates the roller's good rolls from the rest, if it is a hit or a new point."""
    good = decision.next_roll and decision.next_roll.threat
    if not good or not good.does(Kind.HIT, Kind.ATTACK, Kind.POINT):
        return None
    if all(deed.kind is Kind.HIT for deed in good.deeds):
        return shots(decision)
    # "This or that" says nothing with nearly every roll, or if it hardly ever loses the market.
    is_idle = decision.market and in_36(decision.market.losers) < OFTEN
    if len(good.deeds) > 1 and (good.count > _MOST_ROLLS or is_idle):
        return None
    return decision.roller.says(f"threaten to {good.words} ({rolls_of(decision, good)})")


def shots(decision: Decision, least: int = REAL_THREAT) -> Clause | None:
    """Those outside the roller's board, unless the best plays pass them up or the threat names them."""
    me, other, roll = decision.roller, decision.roller.other, decision.next_roll
    blots = [point for point in other.outside_blots if me.shots([point])]
    # A hit on entering is no threat if it only gives the other side a dead checker back.
    if me.own[BAR] and other.back and not other.own[OFF] and len(me.home_points) < 5:
        live = [point for point in blots if point > _DEUCE]
        hits_them_all = roll and roll.hitting_pays and roll.played[Kind.HIT] == me.shots(blots)
        blots = blots if live and hits_them_all else live
    count = me.shots(blots)
    # The plays are those with the cube turned, which a side that plays on for the gammon need not follow.
    if count >= least and decision.plays_on and not other.back:
        return _shots(decision, blots)
    if count < least or (roll and 2 * roll.played[Kind.HIT] < max(count, DIRECT_SHOT)):
        return None
    # A race leader may hit only for want of a better move.
    is_keen = roll and me.back and not me.own[BAR] and 4 * roll.played[Kind.HIT] >= 3 * count
    if roll and me.race_lead > 0 and not (roll.hitting_pays or is_keen):
        return None
    after_a_hit = roll and roll.outside_hits and roll.outside_hits.win
    if (
        after_a_hit
        and me.is_coming_home
        and len(other.home_points) >= 4
        and not decision.gammons_matter
        and after_a_hit < decision.analysis.chances.win + _TURNS_THE_GAME / 2
    ):
        return None
    if roll and (good := roll.threat) and good.does(Kind.HIT) and len(good.deeds) > 1:
        return None if good.count <= _MOST_ROLLS else _shots(decision, blots)
    return _shots(decision, blots)


def _shots(decision: Decision, blots: list[int]) -> Clause:
    me, other = decision.roller, decision.roller.other
    which = f"the blot on {other.point(blots[0])}" if len(blots) == 1 else f"{spelt(len(blots))} loose blots"
    if len(other.blots) > len(blots) > 1:
        which = f"{spelt(len(blots))} of {other.voice.possessive} {spelt(len(other.blots))} blots"
    return me.says(f"have {me.shots(blots)} shots at {which}", other.mark(blots, f"{me.shots(blots)} shots"))


def rolls_of(decision: Decision, group: Group) -> str:
    me = decision.roller
    first, *others = group.deeds
    if not others and first.kind is not Kind.CLEAR and 2 * first.could >= 3 * group.count:
        return f"{group.count} good rolls, of {first.could} that can hit"
    is_forced = group.does(Kind.ENTER, Kind.DANCE, Kind.BLOT, Kind.BREAK)
    is_every_shot = group.count == me.shots(me.other.blots)
    return group.dice(not is_forced and not (is_every_shot and group.does(Kind.HIT, Kind.ATTACK)))


def bad_rolls(decision: Decision) -> Clause | None:
    bad = decision.next_roll and decision.next_roll.bad
    if not bad or bad.count < OFTEN or bad.does(Kind.DANCE):
        return None
    return decision.roller.says(f"{bad.words} with {bad.dice()} (as best played)")


def return_hits(decision: Decision) -> Clause | None:
    """Where they bring a quarter of the taker's wins, and are a real gain."""
    (share, after), wins = decision.hit_at_once, decision.taker.chances.win
    if round(36 * share) < OFTEN or share * after < wins / 4 or after < wins + _TURNS_THE_GAME:
        return None
    why = "" if decision.roller.blots else " (at the blots that this roll leaves)"
    return decision.roller.other.says(f"will hit next turn about {round(36 * share)} times in 36{why}")


def kept_out(decision: Decision) -> Clause | None:
    """A side that has lost the race waits for its shot as well on the bar as anywhere, but for the gammon."""
    is_waiting = decision.roller.other.stays_for_a_shot and decision.roller.is_bearing_in
    is_harmless = (
        is_waiting and not decision.gammons_matter and len(decision.roller.home_points) < len(features.HOME)
    )
    return None if is_harmless else facts.on_the_bar(decision.roller)


def safe_roll(decision: Decision) -> Clause | None:
    """Why playing on for a gammon costs nothing yet."""
    me, market = decision.roller, decision.evidence.market
    if not market or me.back or not decision.plays_on:
        return None
    is_safe = not any(features.blots(*roll.play.sides_after(me.board)) for roll in market.rolls)
    return me.says("can play every roll safely this turn") if is_safe else None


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

    return reply in _REPLIES and times >= OFTEN


def next_roll_note(decision: Decision) -> str:
    """The player's wins after each kind of roll. Empty if the next exchange decides little."""
    roll, voice = decision.next_roll, decision.doubler.voice
    said = []
    if roll and (named := [group for group in (roll.good, roll.bad) if group and group.is_common]):
        otherwise = _wins(decision, roll.win_without(*named))
        kinds = [
            f"{_wins(decision, group.win)} if {voice.pronoun} {group.words} ({rolls_of(decision, group)})"
            for group in named
        ]
        said.append(f"With best play you win {', '.join(kinds)}, and {otherwise} otherwise.")
        said += ["Those rolls are played for the gammon."] * (roll.good in named and roll.swing < 0)
    if best := _best_reply(decision):
        reply, turn = best
        times = f"about {in_36(turn.exchanges)} times in 36"
        replying = f"if {voice.other.pronoun} {_REPLIES[reply]} in reply ({times})"
        said.append(sentence(f"{replying}, you win {_wins(decision, turn.win)}"))
    return " ".join(said)


def _wins(decision: Decision, win: float) -> str:
    return percent(win if decision.doubler.voice == YOU else 1 - win, 0)
