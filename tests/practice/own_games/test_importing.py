from tests.backgammon.formats.match_samples import sample
from trainer.backgammon.formats.mat import read_mat
from trainer.practice.own_games.importing import find_player, names_with


def test_a_name_is_found_in_any_case_and_as_bgblitz_spells_it():
    match = read_mat(sample("gnubg.mat"))
    assert find_player(match, ["Carol", "ZOË_VAN_DAM", "Bob"]) == "Zoë van Dam"
    assert find_player(match, ["Zoë", ""]) is None


def test_an_unnamed_player_can_be_chosen_but_is_not_remembered():
    player = find_player(read_mat(sample("gnubg.mat").replace("Bob", "")), [""])
    assert player == "(right player)"
    assert names_with(player, ("Ann",)) == ("Ann",)


def test_the_name_chosen_last_comes_first_and_only_once():
    assert names_with("Bob", ("Ann", "bob")) == ("Bob", "Ann")
