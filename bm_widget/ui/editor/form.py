"""What the editor's forms share. A form lists its fields, and applies what was typed in them."""

import re
from collections.abc import Mapping
from typing import Any, ClassVar

from bm_widget.authoring.draft import Draft
from bm_widget.core.errors import FaultsError
from bm_widget.core.faults import Faults
from bm_widget.core.ruleset import read_rules
from bm_widget.ui.protocol.editor_scenes import Control, FormFault, FormField, FormScene

MAX_CHARACTERS = {"text": 200, "lines": 10_000}
# Each field's value: text, a flag, or a number. A number is None if it was left empty, and stays
# text if it is not one, so that whatever checks it can say what it expected.
Values = Mapping[str, Any]


def field(
    key: str,
    label: str,
    control: Control,
    value: object,
    blank: str = "",
    choices: Mapping[str, str] | None = None,
) -> FormField:
    if control == "flag":
        value = "on" if value else None
    return {
        "key": key,
        "label": label,
        "control": control,
        "value": "" if value is None else str(value),
        "blank": blank,
        "choices": [(key, str(text)) for key, text in (choices or {}).items()],
    }


class Form:
    """A form about one `subject` of a draft, such as a side or a kind of unit."""

    note: ClassVar[str] = ""
    is_table: ClassVar[bool] = False

    def __init__(self, draft: Draft, subject: str) -> None:
        self.draft, self.subject = draft, subject
        self.ruleset = read_rules(draft.base.rules)

    def title(self) -> str:
        raise NotImplementedError

    def groups(self) -> dict[str, list[FormField]]:
        """The fields, under their headings."""
        raise NotImplementedError

    def applied(self, values: Values, faults: Faults) -> Draft:
        """The changed draft. A fault whose place is a field's key is shown at that field."""
        raise NotImplementedError

    def subject_in(self, draft: Draft) -> str:
        """What the subject is called in the draft that `applied` gave."""
        return self.subject

    def removal(self) -> str:
        """What removing the subject would do, or nothing if it cannot be removed."""
        return ""

    def removed(self) -> Draft:
        raise NotImplementedError

    def scene(self) -> FormScene:
        return {
            "subject": self.subject,
            "title": self.title(),
            "note": self.note,
            "groups": [{"title": key, "fields": fields} for key, fields in self.groups().items()],
            "isTable": self.is_table,
            "removal": self.removal(),
        }

    def submit(self, typed: Mapping[str, str]) -> tuple[Draft, list[FormFault]]:
        """The changed draft, which counts only if there are no faults."""
        fields = {each["key"]: each for group in self.groups().values() for each in group}
        draft, faults = self.draft, Faults()
        values = {key: _read(each, each["value"]) for key, each in fields.items()}
        for key in filter(typed.__contains__, fields):
            with faults.at(key):
                values[key] = _read(fields[key], _checked(fields[key], typed[key]))
        try:
            draft = self.applied(values, faults)
        except FaultsError as error:
            faults.extend(error.faults)
        return draft, [_placed(fault, fields) for fault in faults]


def _checked(field: FormField, typed: str) -> str:
    most = MAX_CHARACTERS.get(field["control"])
    if most and len(typed) > most:
        raise ValueError(f"It may have up to {most:,} characters.")
    if re.search("[\\ud800-\\udfff]", typed):  # Half of an emoji, which no file could hold.
        raise ValueError("It has a broken character. Type it again.")
    return typed.strip()


def _read(field: FormField, text: str) -> Any:
    if field["control"] == "flag":
        return bool(text)
    if field["control"] != "number":
        return text
    if re.fullmatch(r"[+-]?\d{1,3}(,?\d{3}){0,4}", text):
        return int(text.replace(",", ""))
    return text or None


def _placed(fault: str, fields: Mapping[str, FormField]) -> FormFault:
    for key in fields:
        if fault.startswith(f"{key}: "):
            return {"field": key, "text": fault.removeprefix(f"{key}: ")}
    return {"field": "", "text": fault}
