"""Leads a learner through a tutorial. A wrong try is never played, so no step can be spoilt."""

from collections.abc import Callable, Collection

from bm_widget.core import checks
from bm_widget.core.actions import Action
from bm_widget.io import saves
from bm_widget.rules.context import Factories
from bm_widget.session.match import Match
from bm_widget.ui.guide import BYPASSING_COMMANDS, LEAVE, Guide
from bm_widget.ui.protocol.scenes import GuideButton, GuidePanel
from bm_widget.ui.tutorial.steps import Step, Task, digest, matches

_NOT_ASKED_FOR = "The rules allow that, but this step asks for something else."


class TutorialGuide(Guide):
    def __init__(self, steps: list[Step], factories: Factories) -> None:
        # Named after its first step alone, so that adding steps loses nobody's progress.
        super().__init__(f"tutorial-{digest(steps[0].title)}", steps[0].start(factories))
        self._steps, self._factories = steps, factories
        self._index = self._tasks_done = 0
        self._finished: set[str] = set()  # The keys of the steps that have ever been finished.
        self._correction = ""  # The reply to a wrong try at the current task.

    @property
    def _step(self) -> Step:
        return self._steps[self._index]

    @property
    def _task(self) -> Task | None:
        return next(iter(self._step.tasks[self._tasks_done :]), None)

    @property
    def _is_done(self) -> bool:
        return not (self._task if self._step.tasks else self.match.engine.decision)

    @property
    def forbidden(self) -> Collection[str]:
        if self._step.tasks:
            return [*BYPASSING_COMMANDS, "undo", "hint", "look"]
        return [command for command in BYPASSING_COMMANDS if command not in ("resign", "help")]

    @property
    def allows_skipping(self) -> bool:
        return not self._step.tasks

    @property
    def pause(self) -> str:
        return "This step is done. Go on with the buttons above the map." if self._is_done else ""

    def panel(self) -> GuidePanel:
        step, task = self._step, self._task
        finished = self._finished | ({step.key} if self._is_done else set())
        panel: GuidePanel = {
            "label": f"Step {self._index + 1} of {len(self._steps)}",
            "title": step.title,
            "text": (task and task.text) or step.text,
            "task": task.ask if task else "",
            "verdict": "",
            "tone": "",
            "buttons": self._buttons(),
            "steps": [{"title": each.title, "done": each.key in finished} for each in self._steps],
            "current": self._index,
            "hexes": [*task.hexes] if task else [],
        }
        if self._is_done:
            panel.update({"text": "", "verdict": f"{self._result()} {step.done}", "tone": "right"})
        elif task and self._correction:
            panel.update({"text": "", "verdict": self._correction, "tone": "wrong"})
            if not task.hexes:
                panel["hexes"] = sorted({each.target for each in task.answers(self.match)} - {""})
        return panel

    def _result(self) -> str:
        outcome = self.match.engine.context.state.outcome
        if self._step.tasks or not outcome:
            return "Done."
        results = {self._step.side: "You won!", None: "A draw."}
        return results.get(outcome.winner, "You lost this one.")

    def _buttons(self) -> list[GuideButton]:
        is_done, is_last = self._is_done, self._index == len(self._steps) - 1
        labels: dict[str, str] = {}
        if not is_last:
            labels |= {"next": "Next step"} if is_done else {"skip": "Skip this step"}
        if is_done or self._tasks_done:  # Not during a battle, which it would throw away.
            labels["again"] = "Start this step again"
        labels[LEAVE] = "Leave the tutorial"
        primary = is_done and (LEAVE if is_last else "next")
        return [{"key": k, "label": label, "primary": k == primary} for k, label in labels.items()]

    def act(self, action: Action, play: Callable[[], None]) -> None:
        if not (task := self._task):
            play()
        elif action in task.answers(self.match):
            play()
            self._tasks_done, self._correction = self._tasks_done + 1, ""
        else:
            replies = (reply for pattern, reply in task.wrong.items() if matches(action, pattern))
            self._correction = f"Not played. {next(replies, _NOT_ASKED_FOR)}"

    def press(self, key: str) -> None:
        if key == "again":
            self._begin(self._index)
        else:
            self.go_to(self._index + 1)

    def go_to(self, index: int) -> None:
        """A step that was left half done goes on from there, and a finished one starts again."""
        self._restore(index)
        if self._is_done:
            self._begin(index)

    def _begin(self, index: int) -> None:
        self._enter(index, 0, self._steps[index].start(self._factories))

    def _enter(self, index: int, tasks_done: int, match: Match) -> None:
        self.show(match)
        self._index, self._tasks_done, self._correction = index, tasks_done, ""

    def _restore(self, index: int) -> None:
        step = self._steps[index]
        try:
            tasks_done, text = self.progress.read()[f"game {step.key}"]
            saved = saves.from_text(text, step.scenario.modules, "", factories=self._factories)
            tasks_done = checks.whole_number(tasks_done, "", 0, len(step.tasks))
            self._enter(index, tasks_done, Match(saved.engine, saved.seats))
        except (KeyError, TypeError, ValueError):  # Not begun, or its record is damaged.
            self._begin(index)

    def resume(self) -> None:
        stored, keys = self.progress.read(), [step.key for step in self._steps]
        self._finished = {key for key in keys if stored.get(f"finished {key}")}
        if (current := stored.get("current")) not in keys:  # It may have been rewritten since.
            current = next((key for key in keys if key not in self._finished), keys[0])
        self._restore(keys.index(current))

    def save(self) -> None:
        key = self._step.key
        game = [self._tasks_done, self.match.to_text()]
        entries: dict[str, object] = {"current": key, f"game {key}": game}
        if self._is_done:
            self._finished.add(key)
            entries[f"finished {key}"] = True
        self.progress.update(entries)
