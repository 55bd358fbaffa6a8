"""Starts the real program and plays in it: `python -m tests.ui.autoplay PROBLEMS`.

It prints where the package is, then each attempt's id and the worker's process id once its verdict shows.
"""

import sys


def main():
    from PySide6.QtCore import Qt, QTimer
    from PySide6.QtTest import QTest

    import trainer
    from tests.ui.player import Player
    from trainer.cli.main import run
    from trainer.ui.platform import application
    from trainer.ui.window import Window

    def play():
        try:
            window = next(each for each in app.topLevelWidgets() if isinstance(each, Window))
            QTest.qWaitForWindowActive(window)
            player = Player(window)
            for number in range(int(sys.argv[1])):
                if window.current == "Today" or not player.pane.session:
                    player.press(Qt.Key.Key_Return)
                player.solve(rightly=number % 4 > 0)
                assert player.pane.view.verdict.isVisible()
                turn = player.pane.turn
                print(turn.attempt_id, turn.drill.key, window.context.worker.pid, flush=True)
                player.go_on()
        finally:
            app.quit()

    print(trainer.__file__, flush=True)
    app = application()
    QTimer.singleShot(0, play)
    sys.exit(run([]))


if __name__ == "__main__":
    main()
