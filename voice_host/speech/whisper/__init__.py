"""The Whisper recogniser, and the conversion of OpenAI's weights for it."""
