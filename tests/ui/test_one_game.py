import pytest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QTabBar

from tests.practice.library.cards import fill
from tests.ui.player import Player
from trainer.drills.catalogue import CATALOGUE
from trainer.practice.session.plan import Plan
from trainer.ui.widgets.reader import Reader
from trainer.ui.window import TITLE

WORDS_OF = {
    "backgammon": ("cube", "matches", "match equity", "pip", "board", "gammon value", "position"),
    "bridge": ("suit", "honour", "holdings", "deals", "bridge odds"),
}


def words_in(screen):
    def seen(kind):
        return [part for part in screen.findChildren(kind) if part.isVisible()]

    texts = [part.text() for part in seen(QLabel) + seen(QAbstractButton)]
    texts += [box.itemText(at) for box in seen(QComboBox) for at in range(box.count())]
    texts += [bar.tabText(at) for bar in seen(QTabBar) for at in range(bar.count()) if bar.isTabVisible(at)]
    return " ".join(texts).replace(TITLE, "").lower()


@pytest.mark.parametrize("game", WORDS_OF)
@pytest.mark.parametrize("name", ["Today", "Practice", "Flashcards", "Library", "Analyse", "Settings"])
def test_a_game_leaves_the_screen_when_switched_off_and_comes_back(context, open_window, name, game):
    window = open_window(context)
    window.go_to(name)
    screen = window.screen_named(name)
    context.change_settings(**{game: False})
    assert [word for word in WORDS_OF[game] if word in words_in(screen)] == []
    context.change_settings(**{game: True})
    assert any(word in words_in(screen) for word in WORDS_OF[game])


@pytest.mark.parametrize(
    ("off", "gone", "kept"), [("bridge", "suit", "match"), ("backgammon", "match", "suit")]
)
def test_the_list_of_keys_leaves_out_a_game_that_is_off(context, open_window, off, gone, kept):
    context.change_settings(**{off: False})
    window = open_window(context)
    window.show_keys()
    text = window.findChild(Reader).text.toPlainText()
    assert (gone in text, kept in text, "Quit" in text) == (False, True, True)


def test_what_was_chosen_for_a_game_that_is_now_off_is_not_practised(context, open_window):
    window = open_window(context)
    window.go_to("Practice")
    lobby = window.screen_named("Practice").lobby
    for key in ("cube-take", "suit-play"):
        lobby.drills[CATALOGUE[key]].setChecked(True)
    lobby.away.setCurrentIndex(2)
    context.change_settings(backgammon=False)
    assert (lobby.plan().drills, lobby.plan().focus) == (("suit-play",), {})


@pytest.mark.parametrize(("off", "on"), [("backgammon", "bridge"), ("bridge", "backgammon")])
def test_the_library_and_the_history_list_only_the_game_that_is_on(context, open_window, qtbot, off, on):
    fill(context.record)
    player = Player(open_window(context, Plan(problems=2)))
    for _ in range(2):
        player.solve()
        player.go_on()
    context.change_settings(**{off: False})
    player.window.go_to("Library")
    assert {item.game for item in player.pane.list.items} == {on}
    player.pane.search.setText("no such thing")
    assert f"Switch {off} on to see" in player.pane.nothing.text()
    player.window.go_to("Progress")
    attempts = player.pane.history.attempts
    player.pane.history.refresh()
    qtbot.waitUntil(lambda: attempts.topLevelItemCount() > 0)
    titles = {drill.title for drill in CATALOGUE.values() if drill.game == on}
    assert attempts.topLevelItemCount() == 1
    assert attempts.topLevelItem(0).text(1) in titles
