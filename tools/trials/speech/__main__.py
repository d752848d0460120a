"""Run it with `python -m tools.trials.speech`."""

from pathlib import Path

import click
from msgspec import json

from tools.trials.speech.hearing import Recogniser, engine_for
from tools.trials.speech.scoring import Item, score
from tools.trials.speech.script import Script, write_script

_ENGINES = ("piper", "espeak-ng")
_COUNTED = ("names", "numbers", "squares")


@click.command()
@click.option("--engine", "engines", type=click.Choice(_ENGINES), multiple=True, default=_ENGINES)
@click.option("--voice", default="", help="Piper's, if not the usual one.")
@click.option("--script", "kept", type=Path, help="Keep the sentences here, or reuse those kept.")
def main(engines: tuple[str, ...], voice: str, kept: Path | None) -> None:
    """Say every kind of English sentence to whisper-base, and count what comes back right."""
    if kept and kept.exists():
        script = json.decode(kept.read_bytes(), type=Script)
    else:
        script = write_script()
    if kept:
        kept.write_bytes(json.format(json.encode(script)))
    for message in script.uncovered:
        click.echo(f"Not covered: {message}")

    recogniser = Recogniser()
    for name in engines:
        engine, totals = engine_for(name, voice), {}
        for title, texts in (("met in play", script.met), ("from the source", script.unmet)):
            items: list[Item] = []
            for window, heard in recogniser.hear(texts, engine):
                items += (scored := list(score(window, heard)))
                _tell_of_misses(scored, heard)
            totals[f"{len(texts)} sentences {title}"] = items
        totals["all"] = [item for items in totals.values() for item in items]
        for title, items in totals.items():
            click.echo(f"\n{name}, {title}")
            for what in (*zip(_COUNTED), _COUNTED, ("other words",)):
                click.echo(f"  {', '.join(what):<26}{_share([i for i in items if i.what in what])}")


def _tell_of_misses(items: list[Item], heard: str) -> None:
    misses = [it for it in items if it.what in _COUNTED and not it.sounds_right]
    for miss in misses:
        click.echo(f"Missed {miss.words!r} in: {miss.text}")
    if misses:
        click.echo(f"    Heard: {heard}")


def _share(items: list[Item]) -> str:
    right, spelt = sum(it.sounds_right for it in items), sum(it.is_spelt_right for it in items)
    count = max(1, len(items))
    return f"{right} of {len(items)}, {right / count:.1%}; by spelling {spelt / count:.1%}"


main()
