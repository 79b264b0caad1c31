"""An editor, and a hand at the browser's end of its comm."""

import bm_widget as bm

from helpers import Browser, strictly


class Hand(Browser):
    def use(self, tool, hex, side=0):
        return self.send("use", tool=tool, hex=hex, side=side)

    def paint(self, tool, hexes):
        return self.send("paint", tool=tool, hexes=hexes.split())

    def fields(self, form, subject=""):
        """The value in each field of a form."""
        strictly(scene := self.send("form", form=form, subject=subject)["form"])
        return {f["key"]: f["value"] for group in scene["groups"] for f in group["fields"]}

    def attempt(self, form, subject="", typed=(), **more):
        """Apply a form, and give its faults by field."""
        reply = self.send("apply", form=form, subject=subject, values=dict(typed, **more))
        assert reply.keys() & {"form", "faults"}, reply
        return {fault["field"]: fault["text"] for fault in reply.get("faults", ())}

    def fill(self, *arguments, **more):
        assert self.attempt(*arguments, **more) == {}

    @property
    def faults(self):
        strictly(self.state["_draft"])
        return self.state["_draft"]["faults"]


def editing(scenario=None, **options):
    editor = (scenario or bm.Scenario()).edit(**options)
    return editor, Hand(editor)
