"""What the widgets share: every command gets a reply, and each host gets what it needs."""

from collections.abc import Mapping
from typing import Any

import anywidget
import traitlets

from bm_widget.core.errors import IllegalActionError, OverwriteError, ScenarioError
from bm_widget.ui.widgets.nulls import for_browser, from_browser


class RpcWidget(anywidget.AnyWidget):
    """An exception in a message handler would show nowhere, so it goes back as the reply."""

    # marimo re-runs the cells that read a widget only when the browser changes one of its traits.
    # So when a command has changed something, the reply asks the browser to change this one.
    _nudge = traitlets.Unicode().tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self._own_layout = self.layout
        self.on_msg(type(self)._receive)

    def get_state(self, key: Any = None, drop_defaults: bool = False) -> Any:
        return for_browser(super().get_state(key, drop_defaults))

    def set_state(self, sync_data: Any) -> None:
        super().set_state(from_browser(sync_data))

    def _is_live(self) -> bool:
        """marimo closes the comm, but not the widget, when the cell that made it runs again."""
        return self.comm is not None and not getattr(self.comm, "_closed", False)

    def _handle(self, command: Mapping[str, Any]) -> dict[str, Any]:
        raise NotImplementedError

    def close(self) -> None:
        super().close()
        # The layout is a widget too, which ipywidgets would keep for good, here and in the browser.
        if layout := getattr(self, "_own_layout", None):
            layout.close()

    def _receive(self, command: object, buffers: object) -> None:
        if not isinstance(command, dict):
            return
        has_readers = getattr(self.comm, "ui_element_id", None)  # Set by `mo.ui.anywidget`.
        before = self.get_state() if has_readers else None
        reply = {"id": str(command.get("id")), **self._answer(from_browser(command))}
        if has_readers and self.get_state() != before:
            reply["nudge"] = True
        self.send(for_browser(reply))

    def _dispatch(self, command: Mapping[str, Any]) -> dict[str, Any]:
        return {} if command.get("type") == "ping" else self._handle(command)

    def _answer(self, command: Mapping[str, Any]) -> dict[str, Any]:
        try:
            return self._dispatch(command)
        except (IllegalActionError, OverwriteError) as error:
            return {"refusal": _describe(error)}
        except ScenarioError as error:
            return {
                "refusal": " ".join(fault.partition(": ")[2] or fault for fault in error.faults)
            }
        except Exception as error:
            return {"error": f"{type(error).__name__}: {_describe(error)}"}


def _describe(error: Exception) -> str:
    return " ".join([str(error), *getattr(error, "__notes__", ())])
