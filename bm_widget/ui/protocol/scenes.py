from typing import Any

Reply = dict[str, Any]
