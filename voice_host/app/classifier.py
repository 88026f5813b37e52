"""Loading the learned stage of understanding, which play can do without."""

import os
import sys
from functools import cache

from voice_host.errors import UserError
from voice_host.models import installing
from voice_host.ports.intents import Classifier
from voice_host.storage import folders

ENCODER = "minilm"
MISSING = (
    "I know only my stock phrases for now; to be understood in your own words, run voice-host setup once."
)


def classifier(*, fetch: bool = False) -> Classifier | None:
    """Nothing is fetched unless this is a first start, or scripts/play asks for it."""
    model = installing.manifest()[ENCODER]
    if fetch or os.environ.get("VOICE_HOST_FETCH"):
        try:
            installing.ensure(model)
        except UserError as error:
            print(f"The {model.title} could not be fetched ({error.__cause__}).", file=sys.stderr)
    if not installing.is_ready(model):
        return None

    @cache
    def loaded() -> Classifier:
        """At the first sentence that no template takes, so that the start does not wait for it."""
        if not installing.is_ready(model, reread=True):  # The next start then goes on without it.
            raise UserError(f"The {model.title} is damaged; run voice-host setup, or start again without it.")
        from voice_host.speech.intents import IntentModel

        return IntentModel(model.folder, folders.shipped("models") / "intents-en.onnx").guess

    return lambda words: loaded()(words)
