"""The explanation of one cube decision, with the player's estimate, pasted analysis and note."""

from trainer.drills.cube import grading
from trainer.drills.cube.answers import Answer, AnswerSet
from trainer.drills.cube.data import OneDecision
from trainer.drills.cube.estimate_first import PlayersEstimate
from trainer.explain.cube.explain import explain_cube
from trainer.explain.cube.pasted import pasted_key, with_pasted
from trainer.explain.figures import Explanation, Paragraph, Section


def explain_decision(
    data: OneDecision, answers: AnswerSet, answer: Answer, estimate: PlayersEstimate | None
) -> Explanation:
    analysis, ours, on_roll = data.analysis, data.ours, answers.player_on_roll
    explanation = explain_cube(ours or analysis, on_roll, data.evidence, bool(data.colours_swapped))
    if ours:
        explanation = with_pasted(explanation, pasted_key(ours, analysis), ours, analysis, on_roll)
    sections = explanation.sections
    if estimate:
        passed = grading.grade(answers, answer, analysis).verdict.passed
        figures = (Paragraph(estimate.sentence(answer, passed)), estimate.table())
        sections = (Section("Estimate", figures), *sections)
    note = data.note and f"\n\nYour note: {data.note}"
    return Explanation(explanation.reason + note, sections, explanation.scene)
