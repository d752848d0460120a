import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.conftest import QUIET_CHROMIUM
from tools.screenshots.camera import Camera
from tools.screenshots.pictures import PICTURES


def _in_256_colours(picture: Image.Image) -> Image.Image:
    """Common colours keep the gradients smooth, and varied ones keep small pieces true."""
    common = picture.quantize(96, Image.Quantize.MEDIANCUT).getpalette() or []
    varied = picture.quantize(160, Image.Quantize.MAXCOVERAGE, kmeans=2).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette(common + varied)
    return picture.quantize(palette=palette, dither=Image.Dither.NONE)


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(PICTURES)))
@click.option("--to", type=Path, default="docs/images", help="The folder for the pictures.")
def main(names: tuple[str, ...], to: Path) -> None:
    """Retake the named pictures, or all of them. It needs the `dev` extra and Chromium."""
    chromium = shutil.which("chromium-headless-shell")
    if chromium is None:
        raise click.ClickException("This needs Chromium: sudo apt install chromium-headless-shell")
    to.mkdir(parents=True, exist_ok=True)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET_CHROMIUM)
        for name in names or PICTURES:
            with TemporaryDirectory() as folder, Camera(browser, Path(folder)) as camera:
                picture = PICTURES[name](camera)
            _in_256_colours(picture).save(file := to / f"{name}.png", optimize=True)
            click.echo(f"Wrote {file}: {file.stat().st_size // 1000} kB.")


if __name__ == "__main__":
    main()
