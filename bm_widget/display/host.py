"""What the widgets share: every command from the browser gets a reply."""

from collections.abc import Mapping
from typing import Any

import anywidget

from bm_widget.errors import IllegalActionError, ScenarioError


class Answering(anywidget.AnyWidget):
    """An exception in a message handler would show nowhere, so it goes back as the reply."""

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self._own_layout = self.layout
        self.on_msg(Answering._receive)

    def _obey(self, command: Mapping[str, Any]) -> dict[str, Any]:
        raise NotImplementedError

    def close(self) -> None:
        super().close()
        # The layout is a widget too, which ipywidgets would keep for good, here and in the browser.
        if layout := getattr(self, "_own_layout", None):
            layout.close()

    def _receive(self, command: object, buffers: object) -> None:
        if not isinstance(command, dict):
            return
        try:
            reply = {} if command.get("type") == "ping" else self._obey(command)
        except IllegalActionError as error:
            reply = {"refusal": _describe(error)}
        except ScenarioError as error:
            reply = {
                "refusal": " ".join(fault.partition(": ")[2] or fault for fault in error.faults)
            }
        except Exception as error:
            reply = {"error": f"{type(error).__name__}: {_describe(error)}"}
        self.send({"id": str(command.get("id")), **reply})


def _describe(error: Exception) -> str:
    return " ".join([str(error), *getattr(error, "__notes__", ())])
