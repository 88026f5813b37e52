"""A Vosk model of a few kilobytes, in Kaldi's formats, whose words are each one musical note.

The real library loads it, builds grammars on it and decodes with it.
"""

import struct

import numpy as np

from voice_host.ports.speech import RATE

WORDS = ("yes", "no", "tom", "hanks", "star", "gate", "[unk]")
BANDS, BANDS_APART = 40, 5
LOWEST_HZ = 20
SILENCE_SCORE = 4
"""How far a word's band must stand above the others, in log energy."""
NOT_FINAL = float("inf")


def _band(word):
    return BANDS_APART * (WORDS.index(word) + 1)


def sung(*words):
    """Each word as a note in the middle of its mel band, with silence around it."""
    lowest, highest = np.log1p(np.array([LOWEST_HZ, RATE / 2]) / 700)
    middles = 700 * np.expm1(np.linspace(lowest, highest, BANDS + 2)[1:-1])
    time, gap = np.arange(int(0.3 * RATE)) / RATE, np.zeros(int(0.2 * RATE))
    parts = [gap]
    for word in words:
        parts += [0.3 * np.sin(2 * np.pi * middles[_band(word)] * time), gap]
    return np.concatenate(parts, dtype=np.float32)


def write(folder):
    """Word n is phone n + 1, and phone 1 is silence."""
    files = {
        "am/final.mdl": (_transitions() + _network()).encode(),
        "conf/fbank.conf": f"--num-mel-bins={BANDS}\n--low-freq={LOWEST_HZ}\n--dither=0\n".encode(),
        "conf/model.conf": b"--acoustic-scale=1.0\n--endpoint.silence-phones=1\n",
        "graph/HCLr.fst": _sounds_to_words(),
        "graph/Gr.fst": _any_words(),
        "graph/disambig_tid.int": b"",
    }
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def _transitions():
    """Each phone has one state. Transition 2 * phone enters it, and 2 * phone - 1 stays in it."""
    phones = range(1, len(WORDS) + 2)
    return f"""<TransitionModel> <Topology> <TopologyEntry>
        <ForPhones> {" ".join(map(str, phones))} </ForPhones>
        <State> 0 <PdfClass> 0 <Transition> 0 0.5 <Transition> 1 0.5 </State> <State> 1 </State>
        </TopologyEntry> </Topology>
        <Triples> {len(phones)} {" ".join(f"{phone} 0 {phone - 1}" for phone in phones)} </Triples>
        <LogProbs> [ 0 {"-0.693 -0.693 " * len(phones)}] </LogProbs> </TransitionModel>\n"""


def _network():
    """One layer, which scores a word by how far its band stands above the mean."""
    rows = [np.zeros(BANDS), *(np.eye(BANDS)[_band(word)] - 1 / BANDS for word in WORDS)]
    matrix = "\n".join(" ".join(map(str, row)) for row in rows)
    return (
        f"<Nnet3> \ninput-node name=input dim={BANDS}\n"
        "component-node name=layer component=layer input=input\n"
        "output-node name=output input=layer objective=linear\n\n"
        "<NumComponents> 1 <ComponentName> layer <FixedAffineComponent> "
        f"<LinearParams> [\n{matrix} ]\n<BiasParams> [ {SILENCE_SCORE} {'0 ' * len(WORDS)}]\n"
        "</FixedAffineComponent> </Nnet3> <LeftContext> 0 <RightContext> 0 <Priors> [ ]\n"
    )


def _sounds_to_words():
    """State n is within word n, and state 0 is silence. Silence parts each word from the next."""
    numbers = range(1, len(WORDS) + 1)
    silence = [(1, 0, 0), *((2 * (word + 1), word, word) for word in numbers)]
    within = [[(2, 0, 0), (2 * (word + 1) - 1, 0, word)] for word in numbers]
    return _fst([silence, *within])


def _any_words():
    """Like the small English model, it lists its words only here."""
    symbols = struct.pack("<i", 2125658996) + _text("words")
    symbols += struct.pack("<qq", len(WORDS) + 1, len(WORDS) + 1)
    for number, word in enumerate(("<eps>", *WORDS)):
        symbols += _text(word) + struct.pack("<q", number)
    return _fst([[(word, word, 0) for word in range(1, len(WORDS) + 1)]], symbols)


def _fst(states, output_symbols=b""):
    """OpenFst's vector format. A state is its arcs, each (input, output, next state); 0 is first and last."""
    version, flags, properties, start = 2, 2 if output_symbols else 0, 3, 0
    data = struct.pack("<i", 2125659606) + _text("vector") + _text("standard")
    data += struct.pack("<iiQqqq", version, flags, properties, start, len(states), sum(map(len, states)))
    data += output_symbols
    for number, arcs in enumerate(states):
        data += struct.pack("<fq", NOT_FINAL if number else 0, len(arcs))
        data += b"".join(struct.pack("<iifi", heard, word, 0, to) for heard, word, to in arcs)
    return data


def _text(text):
    return struct.pack("<i", len(text)) + text.encode()
