"""Downloading a backup, and restoring one."""

import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from flask import Response, request, send_file
from msgspec import Struct

from treasureboard.match.refusals import ConflictError, MalformedError, NotStoredError, RefusedError
from treasureboard.system import settings_file
from treasureboard_web.context import referee
from treasureboard_web.routes import Routes
from treasureboard_web.wire import LARGEST_UPLOAD

Restart = Callable[[Callable[[], object]], None]
"""Restarts the service, and calls its argument while the data folder is not in use."""


class Restoring(Struct, frozen=True):
    matches: int


def backup_routes(settings_path: Path | None, restart: Restart) -> Routes:
    route = Routes("backup")

    @route("GET /api/backup", host_only=True, media_type="application/zip")
    def download_backup() -> Response:
        """The zip that `treasureboard restore` takes, less any password. Not during a match."""
        from treasureboard.storage import archive

        why = "A backup would show the running match's secrets."
        _refuse_during_a_match(why)
        with _refused_as(NotStoredError, "no_backup"), archive.gather(referee().folder) as backup:
            # One may have started meanwhile.
            _refuse_during_a_match(why)
            target = backup.folder / time.strftime("treasureboard-%Y-%m-%d-%H%M%S.zip")
            archive.write(backup, _unless_it_has_a_password(settings_path), target)
            # The open file outlives its folder.
            return send_file(target, as_attachment=True, conditional=False)

    @route("POST /api/backup", status=202, host_only=True)
    def restore_backup() -> Restoring:
        """Check the zip or database that is the body, and restart on it. Not during a match."""
        from treasureboard.storage import archive

        _refuse_during_a_match("A restore would replace the running match.")
        request.max_content_length = LARGEST_UPLOAD
        client = referee()
        with ExitStack() as unless_accepted:
            with tempfile.NamedTemporaryFile() as upload, _refused_as(MalformedError, "bad_backup"):
                shutil.copyfileobj(request.stream, upload)
                upload.flush()
                backup = unless_accepted.enter_context(
                    archive.gather(Path(upload.name), "That file")
                )

            def put_back() -> None:
                with gathered:
                    # Or the device that asked for this would be a stranger when it is done.
                    archive.pair_devices(backup, client.latest.board_state.host_hashes)
                    archive.put_back(backup, client.folder, settings_file=None)

            restart(put_back)
            gathered = unless_accepted.pop_all()
        return Restoring(backup.matches)

    return route


def _refuse_during_a_match(why: str) -> None:
    if (match := referee().catch_up().match) and not match.over:
        raise ConflictError("match_running", f"{why} Finish it or put it aside first.")


@contextmanager
def _refused_as(kind: type[RefusedError], code: str) -> Iterator[None]:
    from treasureboard.storage.archive import BackupError

    try:
        yield
    except BackupError as error:
        raise kind(code, str(error)) from None
    except OSError as error:
        raise NotStoredError("not_stored", f"{error.strerror}. Check the memory card.") from None


def _unless_it_has_a_password(path: Path | None) -> Path | None:
    """A file that cannot be read may have one."""
    try:
        tables = settings_file.parse(path.read_bytes()) if path else {}
    except (OSError, settings_file.MistypedError):
        return None
    return None if settings_file.look_up(tables, "mqtt", "password") else path
