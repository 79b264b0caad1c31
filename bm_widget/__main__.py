"""The command `python -m bm_widget examples`, for someone who has no clone."""

import argparse
import sys
from pathlib import Path

from bm_widget.core.words import counted
from bm_widget.storage.examples import copy_examples


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m bm_widget",
        epilog="To build a site for a class, run: python -m bm_widget.lite",
    )
    about = "Copy the example notebooks into a folder. No file is overwritten."
    commands = parser.add_subparsers(dest="command", required=True)
    examples = commands.add_parser("examples", help=about, description=about)
    examples.add_argument(
        "folder", nargs="?", type=Path, default="examples", help="(default: examples)"
    )
    folder = parser.parse_args(arguments).folder.expanduser()
    try:
        copied, taken = copy_examples(folder)
    except OSError as error:
        sys.exit(f"Could not copy the examples. {error}")
    print(f"Copied {counted(len(copied), 'notebook')} to {folder}.", *copied, sep="\n  ")
    if taken:
        print("These were already there, and have not been changed:", *taken, sep="\n  ")
    print(f'To start, run: jupyter lab "{folder / "play.ipynb"}"')


if __name__ == "__main__":
    main()
