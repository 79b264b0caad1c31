"""The Guards, the Ruins, the stormgates and artefacts."""

from bm_widget.kit import Art, Shape, hexagon, icon, shape
from bm_widget.modules.ruin_guards.state import ARTEFACT_COUNT

_VIOLET, _GLOW = "#3d2266", "#7ff0d8"
_STAR = "M0,-8L2.4,-3L7.6,-2.5L3.7,1.3L4.7,6.5L0,4L-4.7,6.5L-3.7,1.3L-7.6,-2.5L-2.4,-3z"
_GUARDS = (
    "They walk every second turn, and stop any hero that they meet. Its side must fight them, "
    "return an artefact or be cursed. They cannot be attacked."
)


def guards_art() -> dict[str, Art]:
    token = shape(
        "g",
        hexagon(19, fill=_VIOLET, stroke=_GLOW, stroke_width=2.2),
        icon("spectre", 26, fill=_GLOW),
    )
    art = {
        "guards": Art(token, "Ruin Guards", _GUARDS),
        "guards beside": Art(
            shape("g", token, transform="translate(0 -20) scale(0.6)"), "Ruin Guards", _GUARDS
        ),
        "ruins": Art(
            shape(
                "g",
                hexagon(
                    23.5,
                    fill="#cbbfd9",
                    fill_opacity=0.85,
                    stroke=_VIOLET,
                    stroke_width=1.6,
                    stroke_dasharray="5 3",
                ),
                icon("ancient-ruins", 30, fill=_VIOLET),
            ),
            "The Ruins",
            "Once a week, a side may raid them with a hero here, in place of its attack. "
            "A failed raid may wound the hero.",
        ),
    }
    for number in range(1, 7):
        art[f"stormgate {number}"] = Art(
            shape(
                "g",
                icon("magic-portal", 36, fill=_VIOLET, fill_opacity=0.55),
                shape("circle", r=6.5, fill=_VIOLET),
                _digit(number, "#fff"),
            ),
            f"Stormgate {number}",
            "The Guards enter by one of these, by the roll of a die.",
        )
    gem = shape("path", d="M0,-9L8,0L0,9L-8,0z", fill=_GLOW, stroke=_VIOLET, stroke_width=1.4)
    star = shape("path", d=_STAR, fill=_GLOW, stroke=_VIOLET, stroke_width=1.2)
    art["hero"] = Art(
        shape("g", star, transform="translate(-17 -14)"),
        "Hero",
        "The Ruin Guards stop only heroes, and only a hero may raid the Ruins.",
    )
    art["artefact"] = Art(shape("g", gem, transform="scale(2.6)"), "Artefact")
    for count in range(1, ARTEFACT_COUNT + 1):
        art[f"artefacts {count}"] = Art(
            shape("g", gem, _digit(count, _VIOLET), transform="translate(19 4)"),
            "Artefact",
            "Each gives its bearer a die more in attack and defence, "
            "and returns to the supply if it falls.",
        )
    return art


def _digit(number: int, fill: str) -> Shape:
    return shape(
        "text", str(number), y=3.3, fill=fill, font_size=9.5, font_weight=700, text_anchor="middle"
    )
