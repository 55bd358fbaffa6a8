from dataclasses import replace

from tests.bridge.deals.test_files import PBN
from trainer.bridge.deals.files import read_deals
from trainer.bridge.deals.first_guess import conditions_of, contract_of, holding_of, stronger_side
from trainer.bridge.suits.conditions import Conditions, Known
from trainer.bridge.suits.contract import Contract
from trainer.bridge.suits.holding import Holding

[DEAL] = read_deals(PBN).deals


def dealt(north, south, east, contract):
    text = f'[Deal "N:{north} {east} {south} -"]\n[Declarer "S"]\n[Contract "{contract}"]'
    return read_deals(text).deals[0]


def test_declarer_sits_south_whatever_his_seat():
    assert holding_of(DEAL, "S", "S") == Holding("AJT", "432")
    assert holding_of(DEAL, "E", "S") == Holding("Q976", "K85")
    assert stronger_side(DEAL) == "S"
    assert contract_of(DEAL, 2) == Contract(3, "NT", 2, vulnerable=True)


def test_only_the_opening_lead_is_known_of_the_defenders():
    assert (conditions_of(DEAL, "S", "S").west, conditions_of(DEAL, "S", "H").west) == (Known("6"), Known())
    swapped = replace(DEAL, hands={**DEAL.hands, "E": DEAL.hands["W"], "W": DEAL.hands["E"]}, played=())
    assert conditions_of(swapped, "S", "D") == conditions_of(DEAL, "S", "D")


def test_a_dummy_with_no_winner_outside_has_no_entry():
    deal = dealt("432.432.AKQ32.32", "AK5.AK5.54.AK654", "QJT.QJT.JT9.QJT9", "3NT")
    assert conditions_of(deal, "S", "D") == Conditions(north_entries=0)


def test_a_winner_is_no_entry_unless_partner_can_lead_to_it():
    deal = dealt("AK2.432.AKQ32.32", ".AKQ765.54.AK654", "QJT.JT9.JT9.QJT9", "3NT")
    assert conditions_of(deal, "S", "D").north_entries == 0
    assert conditions_of(deal, "S", "C").north_entries is None


def test_the_hand_with_long_trumps_can_always_be_reached_to_draw_them():
    deal = dealt("AK2.432.AKQ32.32", "3.AQJ765.54.7654", "QJT.KT9.JT9.QJT9", "4H")
    assert conditions_of(deal, "S", "H").south_entries is None


def test_a_void_hand_is_never_put_on_lead():
    deal = dealt("432.432.AKQ5432.", "AK5.AK5..AK65432", "QJT.QJT.JT9.QJT9", "3NT")
    assert conditions_of(deal, "S", "D") == Conditions(north_entries=0, lead="N")
