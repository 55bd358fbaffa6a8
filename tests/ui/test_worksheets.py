import re
import shutil
import subprocess
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from tests.practice.library.cards import SOLVERS, boards
from trainer.drills.catalogue import CATALOGUE, drill_for
from trainer.drills.races.listing import OWN
from trainer.job import CancelledError, Job
from trainer.practice.library.worksheet import Worksheet, exercise_for
from trainer.practice.settings import Settings
from trainer.ui.figures.drawing import Look
from trainer.ui.worksheet.pdf import lay_out, write_pdf

WIDTH, HEIGHT = 698, 960
"""The narrower of A4 and Letter, and the shorter, inside the margins."""


def laid_out(*problems, title="Sheet"):
    exercises = tuple(exercise_for(SOLVERS, problem) for problem in problems)
    pages = lay_out(Worksheet(title, exercises), Look(), WIDTH, HEIGHT)
    assert all(page.width <= WIDTH + 0.01 and page.height <= HEIGHT + 0.01 for page in pages)
    texts = [page.describe() for page in pages]
    first_answer = next(at for at, text in enumerate(texts) if text.startswith("Answers"))
    return texts[:first_answer], texts[first_answer:]


@pytest.mark.parametrize("key", CATALOGUE)
def test_every_drill_prints_its_questions_first_and_its_answer_and_reason_later(qapp, key):
    rng = Random(1)
    problem = drill_for(key).make(rng.choice(CATALOGUE[key].skills).key, 2, rng, SOLVERS)
    questions, answer, explanation = drill_for(key).solution(problem, SOLVERS)
    [asked], [answered] = laid_out(problem)
    assert questions[0].prompt in asked
    assert answer in answered
    assert explanation.reason[-20:] in answered
    assert explanation.reason not in asked
    assert not [step.feedback for step in questions if step.feedback and step.feedback in asked]
    assert not re.search(r"You said|Yours|Your way|lucky", answered)


def test_a_problem_of_several_steps_asks_them_all(qapp):
    problem = drill_for("score-flip").make("gammonish", 2, Random(1), SOLVERS)
    [asked], _ = laid_out(problem)
    assert asked.count("what is the right cube action?") == len(problem.data.scores) > 1
    assert asked.count("For money this is") == 1


def test_the_answers_give_each_figure_of_a_race_and_the_working_of_a_count(qapp):
    race = drill_for("race-cube").make("rolls", 1, Random(1), SOLVERS)
    first = drill_for("race-cube").best_answer(race, (), SOLVERS)
    [asked], [answered] = laid_out(race)
    assert f"(a)\u00a0{first} rolls" in answered
    assert f"{first} rolls" not in asked
    _, [answered] = laid_out(drill_for("pip-count").make(OWN, 2, Random(1), SOLVERS))
    assert "That makes" in answered


def test_three_boards_share_a_page(qapp):
    assert len(laid_out(*boards(6))[0]) == 2


def test_a_long_note_runs_over_the_answer_pages_and_is_on_no_other(qapp):
    [problem] = boards(1)
    noted = replace(problem, data=replace(problem.data, note="Count shots. " * 750 + "x" * 200))
    [asked], answered = laid_out(noted)
    assert "shots." not in asked
    assert len(answered) > 1
    assert "".join(answered).count("Count") == 750


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")
def test_the_file_holds_the_players_text_as_text(qapp, tmp_path):
    sheet = Worksheet("<b>Zoë</b> (1)", (exercise_for(SOLVERS, boards(1)[0]),))
    assert write_pdf(sheet, tmp_path / "sheet.pdf", Settings()).pages == 2
    asked, answered, _ = (
        subprocess.check_output(["pdftotext", tmp_path / "sheet.pdf", "-"]).decode().split("\f")
    )
    assert asked.startswith("<b>Zoë</b> (1)")
    assert "XGID=" in answered


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs poppler")
@pytest.mark.parametrize("key", ["cube-action", "suit-play", "vacant-places", "doors"])
def test_a_page_of_problems_needs_no_colour_and_little_ink(qapp, tmp_path, key):
    problem = drill_for(key).make(CATALOGUE[key].skills[0].key, 2, Random(1), SOLVERS)
    write_pdf(Worksheet("Sheet", (exercise_for(SOLVERS, problem),) * 3), tmp_path / "sheet.pdf", Settings())
    picture = subprocess.check_output(["pdftoppm", "-r", "100", "-l", "1", tmp_path / "sheet.pdf"])
    pixels = np.frombuffer(picture.split(b"\n", 3)[3], np.uint8).reshape(-1, 3)
    assert np.ptp(pixels, axis=1).max() < 40
    assert (pixels.mean(axis=1) < 128).mean() < 0.04


def test_cancelling_leaves_the_earlier_file(qapp, tmp_path):
    (target := tmp_path / "sheet.pdf").write_text("earlier")
    job = Job()
    job.cancel()
    with pytest.raises(CancelledError):
        write_pdf(Worksheet("Sheet", (exercise_for(SOLVERS, boards(1)[0]),)), target, Settings(), job)
    assert [file.read_text() for file in tmp_path.glob("sheet*")] == ["earlier"]
