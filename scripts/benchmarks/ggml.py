"""Whisper base as the 16-bit file that whisper.cpp loads."""

import json
import struct
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from scripts.benchmarks.textbook import published
from voice_host.speech.mel import filters
from voice_host.speech.whisper.mel import BANDS
from voice_host.storage import folders

SIZES = """vocab_size max_source_positions d_model encoder_attention_heads encoder_layers
    max_target_positions d_model decoder_attention_heads decoder_layers num_mel_bins""".split()
RENAMED = """
    model.= layers=blocks self_attn_layer_norm=attn_ln encoder_attn_layer_norm=cross_attn_ln self_attn=attn
    encoder_attn=cross_attn final_layer_norm=mlp_ln fc1=mlp.0 fc2=mlp.2 q_proj=query k_proj=key v_proj=value
    out_proj=out encoder.layer_norm=encoder.ln_post decoder.layer_norm=decoder.ln embed_tokens=token_embedding
    embed_positions.weight=positional_embedding
""".split()


def converted() -> Path:
    path, source = folders.models() / "bench" / "ggml-base.bin", published()
    if path.exists():
        return path
    config = json.loads((source / "config.json").read_bytes())
    ids = json.loads((source / "tokenizer.json").read_bytes())["model"]["vocab"]
    # GPT-2 writes the bytes that do not print as the characters from 256 up.
    printing = [*range(33, 127), *range(161, 173), *range(174, 256)]
    others = [byte for byte in range(256) if byte not in printing]
    byte_of = {chr(byte): byte for byte in printing} | {chr(256 + at): byte for at, byte in enumerate(others)}
    parts = [struct.pack("<12i", 0x67676D6C, *(config[name] for name in SIZES), 1)]
    parts += [
        struct.pack("<2i", *filters(BANDS).shape),
        filters(BANDS).tobytes(),
        struct.pack("<i", len(ids)),
    ]
    for token in sorted(ids, key=ids.get):
        parts += [struct.pack("<i", len(token)), bytes(map(byte_of.get, token))]
    for name, values in load_file(source / "model.safetensors").items():
        for pair in RENAMED:
            name = name.replace(*pair.split("="))
        half = values.ndim > 1 and "positional" not in name
        values = values[:, None] if "conv" in name and values.ndim == 1 else values
        parts += [struct.pack(f"<{3 + values.ndim}i", values.ndim, len(name), half, *values.shape[::-1])]
        parts += [name.encode(), values.astype(np.float16 if half else np.float32).tobytes()]
    path.write_bytes(b"".join(parts))
    return path
