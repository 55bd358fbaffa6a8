from itertools import combinations

from tests.ui.player import SOLVERS
from trainer.drills.cube.drill import CUBE_TAKE
from trainer.ui.figures import board_overlay
from trainer.ui.figures.render import render_png


def test_the_labels_of_a_blitz_never_cover_each_other(qapp, monkeypatch):
    written = []
    monkeypatch.setattr(board_overlay, "write", lambda _, box, text, *__: written.append((box, text)))
    blitzes = [entry for entry in CUBE_TAKE.bank if entry["tags"]["position_type"] == "blitz"]
    for entry in blitzes[:25]:
        scene = CUBE_TAKE.solution(CUBE_TAKE.read(entry), SOLVERS).explanation.scene
        written.clear()
        render_png(scene, width=100)
        labels = [box for box, text in written if not text.isdigit()]
        assert len(labels) == len({mark for mark in scene.overlay.marks if mark.points})
        assert not any(one.intersects(other) for one, other in combinations(labels, 2))
