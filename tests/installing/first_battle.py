"""What a new user does first. It is run by the Python that the package has been installed in."""

import json
import sys

import bm_widget as bm

game = bm.Game(imperial="greedy", chaos="greedy", seed=7)
game.play()
game.save("friday.json")
widgets = [game.widget, bm.DiceLab(), bm.Scenario({"c7": "orcs"}).edit()]
facts = {
    "home": bm.__file__,
    "log": str(bm.load("friday.json").log),
    "picture": game._repr_mimebundle_()[0]["image/svg+xml"],
    "scripts": [widget.get_state()["_esm"] for widget in widgets],
}
json.dump(facts, sys.stdout)
