"""The controls that take an answer, one for each kind of reply."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from trainer.bridge.suits.holding import local_ranks
from trainer.drills.questions import Cards, Choice, Choices, Estimate
from trainer.ui.widgets.common import ENTER_KEYS, STRETCH, Button, button, column, label, row


class Reply(QWidget):
    answered = Signal(str)

    def answer_for(self, typed: str) -> str | None:
        """The answer that one key gives, if it gives one."""
        return None


class ChoiceButton(Button):
    """A button whose text wraps, with its digit in front."""

    def __init__(self, digit: int, choice: Choice) -> None:
        super().__init__()
        self.choice = choice
        self.setAccessibleName(f"{digit}. {choice.label}")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        key = label(str(digit), "key", wrap=False)
        key.setAlignment(Qt.AlignmentFlag.AlignCenter)
        key.setFixedSize(24, 24)
        self.setLayout(row(key, label(choice.label), spacing=12, margin=11))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)


class ChoicesReply(Reply):
    def __init__(self, choices: Choices) -> None:
        super().__init__()
        self.buttons = [ChoiceButton(digit, choice) for digit, choice in enumerate(choices.options, 1)]
        for each in self.buttons:
            each.clicked.connect(lambda _=False, key=each.choice.key: self.answered.emit(key))
        self.setLayout(column(*self.buttons, spacing=8))

    def answer_for(self, typed: str) -> str | None:
        return next((each.choice.key for n, each in enumerate(self.buttons, 1) if typed == str(n)), None)


class NumberField(QLineEdit):
    """Leaves letters, and the editing keys that it has no use for, to the session's own keys."""

    submitted = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        standard = QKeySequence.StandardKey
        if event.key() in ENTER_KEYS:
            if not event.isAutoRepeat():
                self.submitted.emit()
        elif (
            event.text().isalpha()
            or event.text() in ("?", " ")
            or (event.matches(standard.Undo) and not self.text())
            or (event.matches(standard.Copy) and not self.hasSelectedText())
        ):
            event.ignore()
        else:
            super().keyPressEvent(event)


class EstimateReply(Reply):
    def __init__(self, estimate: Estimate) -> None:
        super().__init__()
        self.field = NumberField()
        self.field.setProperty("kind", "answer")
        self.field.setAccessibleName("Your estimate")
        self.field.setMaxLength(12)
        self.field.setFixedWidth(120)
        self.field.submitted.connect(self._submit)
        self.submit_button = button("Answer", self._submit, "primary")
        self.setFocusProxy(self.field)
        hint = f"Answer {estimate.hint}".strip() + ", then press Enter."
        entry = row(self.field, label(estimate.unit, "prompt", wrap=False), self.submit_button, STRETCH)
        self.setLayout(column(entry, label(hint, "small")))

    def _submit(self) -> None:
        # If the number is refused, the next one typed replaces it.
        self.field.selectAll()
        self.answered.emit(self.field.text())


class CardsReply(Reply):
    """The cards themselves are in the diagram; this reads their ranks from the keyboard."""

    def __init__(self, cards: Cards, language: str) -> None:
        super().__init__()
        self._cards, self._language = cards, language
        self.setLayout(column(label(rank_hint(cards, language), "muted")))

    def answer_for(self, typed: str) -> str | None:
        return rank_for_key(self._cards, typed, self._language)


def rank_hint(cards: Cards, language: str) -> str:
    return f"Click a card, or type its rank: {' '.join(local_ranks(cards.playable, language))}"


def rank_for_key(cards: Cards, typed: str, language: str) -> str | None:
    """A 1 is the ten."""
    letter = typed.upper().replace("1", "T")
    return next((rank for rank in cards.playable if local_ranks(rank, language) == letter), None)


def reply_for(reply: Choices | Estimate | Cards, language: str) -> Reply:
    if isinstance(reply, Choices):
        return ChoicesReply(reply)
    if isinstance(reply, Estimate):
        return EstimateReply(reply)
    return CardsReply(reply, language)
