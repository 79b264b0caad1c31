"""What users hold: `Game`, `Campaign`, `Scenario`, `Rules`, `load` and `simulate`."""

import bm_widget.api.game  # noqa: F401 (It gives `Scenario` the factories that the editor needs.)
