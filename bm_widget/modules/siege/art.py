"""The castle, the siege tower and the strike."""

from bm_widget.kit import Art, Shape, hexagon, icon, shape

_STONE, _DARK, _WOOD = "#b9b5aa", "#4f4b43", "#8a5a2b"


def _masonry(fill: str) -> list[Shape]:
    courses = "M-25,-9H25M-25,0H25M-25,9H25M-12,-18H12M-12,18H12"
    joints = "M-9,-9V0M9,-9V0M0,0V9M-17,0V9M17,0V9M0,-18V-9M-8,9V18M8,9V18"
    return [
        hexagon(30, fill=fill, stroke=_DARK, stroke_width=1),
        shape("path", d=courses + joints, stroke=_DARK, stroke_opacity=0.3, fill="none"),
    ]


def _battlements(outline: Shape) -> Shape:
    return shape(
        "g", outline, fill="none", stroke=_DARK, stroke_width=5, stroke_dasharray="5.4 3.6"
    )


def siege_art(gate_hp: int) -> dict[str, Art]:
    steps = "".join(f"M-20,{y}H20" for y in range(-15, 16, 6))
    art = {
        "terrain wall": Art(shape("g", *_masonry(_STONE), _battlements(hexagon(27)))),
        "terrain turret": Art(
            shape(
                "g",
                *_masonry("#8f8b81"),
                shape("circle", r=25, fill="#ddd9cd", stroke=_DARK),
                shape("circle", r=15, fill="none", stroke=_DARK, stroke_opacity=0.3),
                _battlements(shape("circle", r=24.3)),
            )
        ),
        "terrain stairs": Art(
            shape(
                "g",
                hexagon(29, fill="#d8d2bf", stroke=_DARK, stroke_opacity=0.5),
                shape("path", d=steps, stroke=_DARK, stroke_opacity=0.55, stroke_width=2.4),
            )
        ),
        "terrain gate": Art(
            shape(
                "g",
                hexagon(29, fill=_WOOD, stroke=_DARK, stroke_width=3),
                icon("medieval-gate", 40, fill="#f1e2c2"),
            )
        ),
        "terrain open gate": Art(
            shape(
                "g",
                hexagon(28.5, fill="#e6d5a8", stroke=_WOOD, stroke_width=3),
                shape("path", d="M-23,-12V14M23,-12V14", stroke=_WOOD, stroke_width=6),
                icon("open-gate", 30, fill=_WOOD),
            )
        ),
        "courtyard": Art(
            hexagon(29.6, fill="#d9cfb0", fill_opacity=0.75),
            "Courtyard",
            "The side with more units in the castle is its Lord, and opens and closes its gates.",
        ),
        # For the editor's palette, where the map's own sprites would pass for bare hexes.
        "tool courtyard": Art(
            shape(
                "g",
                hexagon(29, fill="#d9cfb0"),
                shape("text", "Court", y=-1),
                shape("text", "yard", y=13),
                fill="#4a3015",
                font_size=15,
                font_weight=700,
                text_anchor="middle",
            )
        ),
        "tool siege tower": Art(
            shape("g", hexagon(29, fill="#f1e2c2"), icon("siege-tower", 38, fill="#4a3015"))
        ),
        "broken gate": Art(
            icon("stone-pile", 30, fill=_WOOD, fill_opacity=0.8),
            "Broken gate",
            "It is plain ground now, and the walkway over it is gone.",
        ),
        "siege tower": Art(
            shape(
                "g",
                shape("circle", r=8.5, fill="#f1e2c2", stroke=_WOOD, stroke_width=1.4),
                icon("siege-tower", 13, fill="#4a3015"),
                transform="translate(-19 1)",
            ),
            "Siege tower",
            "This unit may attack ramparts in melee, but not climb them.",
        ),
        "die strike": Art(
            shape(
                "g",
                shape(
                    "rect",
                    x=-14,
                    y=-14,
                    width=28,
                    height=28,
                    rx=6,
                    fill="#fdfaf1",
                    stroke="#77705f",
                ),
                icon("crossed-swords", 20, fill="#b4400f"),
            )
        ),
    }
    for damage in range(gate_hp):
        label = shape(
            "g",
            shape("rect", x=-15, y=15, width=30, height=12, rx=6, fill="#b4400f", stroke="#fff"),
            shape(
                "text",
                f"{gate_hp - damage}/{gate_hp}",
                y=24.3,
                fill="#fff",
                font_size=9,
                font_weight=700,
                text_anchor="middle",
            ),
        )
        art[f"gate damage {damage}"] = Art(label)
    return art
