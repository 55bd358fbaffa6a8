"""The bridge-odds calculators: pick one, fill in its form, and the answer follows as you type."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from trainer.errors import InputError
from trainer.explain.calculators.catalogue import CALCULATORS
from trainer.explain.calculators.form import LONGEST_TEXT, Calculator, Field
from trainer.ui.context import Context
from trainer.ui.figures.explanation import ExplanationView
from trainer.ui.figures.views import view_for
from trainer.ui.widgets.common import (
    STRETCH,
    Card,
    chooser,
    clear,
    column,
    holder,
    label,
    row,
    say,
    scrolling,
)

FORM_WIDTH = 350
WIDEST = 1150
TYPING_PAUSE_MS = 250
"""Half-typed text is usually wrong, and a complaint at every key would flicker."""


class CalculatorForm(QWidget):
    edited = Signal()
    submitted = Signal()

    def __init__(self, calculator: Calculator) -> None:
        super().__init__()
        self.calculator = calculator
        self.inputs = {field.name: self._input(field) for field in calculator.fields}
        layout = column(label(calculator.blurb, "muted"), spacing=12)
        for field in calculator.fields:
            hint = [label(field.hint, "small")] if field.hint else []
            layout.addLayout(column(label(field.label, "strong"), self.inputs[field.name], *hint, spacing=3))
        self.setAccessibleName(calculator.title)
        self.setLayout(layout)

    def typed(self) -> dict[str, str]:
        return {
            name: box.text() if isinstance(box, QLineEdit) else box.currentData()
            for name, box in self.inputs.items()
        }

    def _input(self, field: Field) -> QLineEdit | QComboBox:
        start = field.example or field.default or ""
        box: QLineEdit | QComboBox
        if field.choices:
            box = chooser(field.label, ((choice.capitalize(), choice) for choice in field.choices), start)
            box.currentIndexChanged.connect(self.submitted)
        else:
            box = QLineEdit(start)
            box.setAccessibleName(field.label)
            box.setMaxLength(LONGEST_TEXT)
            box.setPlaceholderText(field.default or "")
            box.textEdited.connect(self.edited)
            box.returnPressed.connect(self.submitted)
        box.setAccessibleDescription(field.hint)
        return box


class OddsTab(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self._pause.timeout.connect(self.calculate)
        self._forms = [CalculatorForm(calculator) for calculator in CALCULATORS]
        for form in self._forms:
            form.edited.connect(self._pause.start)
            form.submitted.connect(self.calculate)
        self.chooser = chooser("Calculator", ((each.title, each.key) for each in CALCULATORS))
        self.chooser.currentIndexChanged.connect(self._show_form)
        self.complaint = label(kind="error")
        self.complaint.setAccessibleName("What is wrong")
        self.answer = ExplanationView(context)
        self._scene = column()
        self._lay_out()
        self.setFocusProxy(self.chooser)
        self._show_form()

    @property
    def form(self) -> CalculatorForm:
        return self._forms[self.chooser.currentIndex()]

    def calculate(self) -> None:
        """Every calculation takes a few milliseconds, so none needs the worker."""
        self._pause.stop()
        clear(self._scene)
        try:
            explanation = self.form.calculator.run(self.form.typed()).explanation
        except InputError as error:
            cause = str(error)
            say(self.complaint, f"{cause[0].upper()}{cause[1:]}.")
            self.answer.clear()
            return
        say(self.complaint, "")
        if explanation.scene:
            self._scene.addWidget(view_for(explanation.scene, self._context))
        self.answer.show_explanation(explanation)

    def _lay_out(self) -> None:
        forms = scrolling(holder(column(Card("", self.chooser, *self._forms), STRETCH)))
        forms.setFixedWidth(FORM_WIDTH)
        answer = scrolling(holder(column(Card("", self.complaint, self._scene, self.answer), STRETCH)))
        both = holder(row(forms, answer, spacing=16))
        both.setMaximumWidth(WIDEST)
        layout = row(STRETCH, STRETCH, spacing=0, margin=16)
        layout.insertWidget(1, both, stretch=1)
        self.setLayout(layout)

    def _show_form(self) -> None:
        for form in self._forms:
            form.setVisible(form is self.form)
        self.calculate()
