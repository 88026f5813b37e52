"""What the converter and the recogniser must agree on."""

ENCODER, DECODER = "encoder.onnx", "decoder.onnx"
SILENT_MEL = -0.7
"""Every spectrogram is scaled so that silence has this value."""
WINDOW, STRIDE = 1500, 16
"""Positions of 20 ms. Neighbouring silent ones are so alike that one can stand for STRIDE."""


def kept_names(layers: int) -> list[str]:
    return [f"{layer}_{part}" for layer in range(layers) for part in "kv"]
