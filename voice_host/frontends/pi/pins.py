"""A push-to-talk button, and a light that is on while a reply needs no wake word."""

import logging
import warnings
from typing import Any

import gpiozero

from voice_host.errors import UserError, cause
from voice_host.ports.effects import Event, Response
from voice_host.ports.frontend import Command, KeyPress, Post

logger = logging.getLogger(__name__)


class Pins:
    def __init__(self, button: int, light: int) -> None:
        """GPIO numbers; 0 for none."""
        self._seconds = 0.0
        self._button: Any = None
        self._light: Any = None
        try:
            with warnings.catch_warnings(action="ignore"):  # gpiozero warns of each driver that it tries.
                self._button = gpiozero.Button(button, bounce_time=0.05) if button else None
                self._light = gpiozero.LED(light) if light else None
        except Exception as error:
            logger.exception("The pins could not be used")
            self.close()
            raise UserError(f"The button and the light cannot be used ({cause(error)}).") from error

    def open(self, post: Post) -> None:
        if self._button:
            self._button.when_pressed = lambda: post(KeyPress(Command.TALK))

    def begin(self, response: Response) -> None:
        self._seconds = response.listen.seconds if response.listen else 0
        if self._light:
            self._light.off()

    def log(self, event: Event) -> None:
        if self._light and event.name == "prompt" and self._seconds:
            self._light.blink(on_time=self._seconds, off_time=0, n=1)

    def close(self) -> None:
        for device in filter(None, (self._button, self._light)):
            device.close()
