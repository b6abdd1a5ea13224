"""Takes the screenshots, and runs the recordings, that the panels ask for."""

import logging
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from PIL import Image

from evo3d.app.darkroom import record
from evo3d.core.errors import InputError
from evo3d.lab.desk import Message
from evo3d.lab.reel import Moment
from evo3d.render.painter import Painter
from evo3d.render.view import Habitat
from evo3d.storage.screenshots import save_screenshot
from evo3d.ui.bench import Bench
from evo3d.ui.shot import Take

log = logging.getLogger("evo3d")


class Crew:
    def __init__(self, bench: Bench, painter: Painter) -> None:
        self._bench, self._painter = bench, painter
        self._workers = ThreadPoolExecutor(2, "crew")  # a screenshot need not wait for a video
        self._screenshots: list[Future[str]] = []
        self._recording: Future[str] | None = None

    @property
    def busy(self) -> bool:
        return bool(self._screenshots or self._bench.recording or self._bench.screenshot_in)

    def tend(self, habitat: Habitat) -> None:
        """Call it when a frame has been painted, and before it is shown."""
        bench, form = self._bench, self._bench.dialog
        if isinstance(form, Take) and not form.aimed:
            form.shot, form.aimed = replace(form.shot, viewpoint=habitat.viewpoint()), True
        if (take := bench.recording) and take.path and self._recording is None:
            self._recording = self._workers.submit(_record, take, take.path)
        if bench.screenshot_in:
            bench.screenshot_in -= 1
            if not bench.screenshot_in:
                saving = self._workers.submit(_save, self._painter.image(), bench.file_stem)
                self._screenshots.append(saving)
            return  # news would get into the picture
        if self._screenshots and self._screenshots[0].done():
            self._announce(self._screenshots.pop(0))
        if self._recording and self._recording.done():
            self._announce(self._recording)
            self._recording = bench.recording = None

    def close(self) -> None:
        if self._bench.recording:
            self._bench.recording.cancelled = True
        self._workers.shutdown()

    def _announce(self, work: Future[str]) -> None:
        try:
            self._bench.desk.message = Message(work.result())
        except InputError as error:
            self._bench.complain(str(error))
        except Exception as error:  # the window must outlive any fault
            log.exception("A picture failed.")
            self._bench.complain(f"The picture failed: {type(error).__name__}: {error}")


def _save(picture: Image.Image, stem: str) -> str:
    path = save_screenshot(picture, stem, datetime.now())
    return f"Saved “{path.name}” in {path.parent}"


def _record(take: Take, path: Path) -> str:
    moment = Moment.of(take.run.result(), take.step, take.shot.lead_seconds)
    warning = record(take, path, replace(moment, pages=take.pages))
    if warning is None:
        return f"Cancelled. {path.name} was not written."
    return f"Wrote {path.name}. {warning}".strip()
