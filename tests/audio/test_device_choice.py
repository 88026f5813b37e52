"""Which devices the box takes, from lists shaped as PortAudio gives them on a Pi."""

from itertools import chain, permutations

import pytest

from voice_host.audio.device_choice import WantedDevices

# Each is a name, and its input and output channels.
JACK, HDMI = ("bcm2835 Headphones: -", 0, 8), ("vc4-hdmi-0: MAI PCM i2s-hifi-0", 0, 2)
PC = ("HDA Intel PCH: ALC892 Analog", 2, 2)
JABRA, ANKER = ("Jabra SPEAK 410 USB: Audio", 1, 2), ("Anker PowerConf S330: USB Audio", 2, 2)
UNKNOWN = ("XK-200: USB Audio", 1, 2)
WEBCAM, MICROPHONE = ("C922 Pro Stream Webcam: USB Audio", 2, 0), ("USB PnP Sound Device: Audio", 1, 0)
YETI, ARRAY = ("Yeti Stereo Microphone: USB Audio", 2, 2), ("ReSpeaker 4 Mic Array (UAC1.0): USB Audio", 6, 2)
SPEAKER, AMPLIFIER = ("UACDemoV1.0: USB Audio", 0, 2), ("snd_rpi_hifiberry_dac: HifiBerry DAC HiFi", 0, 2)
ADAPTER = ("USB Audio Device: -", 1, 2)
DONGLE, HEADSET = ("USB-C to 3.5mm Adapter: Audio", 0, 2), ("Logi USB Headset: Audio", 1, 2)


def chosen(plugged, **wishes):
    """The microphone, the speaker and the earbud. None stands for the system's default, or for no earbud."""
    cards = [JACK, HDMI, *plugged]
    listed = [
        {"name": f"{name} (hw:{at},0)", "max_input_channels": ins, "max_output_channels": outs}
        for at, (name, ins, outs) in enumerate(cards)
    ]
    listed.append({"name": "default", "max_input_channels": 0, "max_output_channels": 128})
    wanted = WantedDevices(**wishes, box=True)
    best = [next(chain(*wanted.ranks(kind, listed)), None) for kind in ("input", "output", "earbud")]
    return tuple(each and cards[listed.index(each)] for each in best)


@pytest.mark.parametrize(
    ("plugged", "microphone", "speaker"),
    [
        ([JABRA], JABRA, JABRA),
        ([JABRA, WEBCAM, SPEAKER], JABRA, JABRA),
        ([ANKER, YETI, ADAPTER], ANKER, ANKER),
        ([UNKNOWN, WEBCAM], UNKNOWN, UNKNOWN),
        ([MICROPHONE, SPEAKER], MICROPHONE, SPEAKER),
        ([WEBCAM, SPEAKER], WEBCAM, SPEAKER),
        ([WEBCAM, ADAPTER], WEBCAM, ADAPTER),
        ([MICROPHONE, AMPLIFIER], MICROPHONE, AMPLIFIER),
        ([YETI, SPEAKER], YETI, SPEAKER),
        ([YETI, ADAPTER], YETI, ADAPTER),
        ([UNKNOWN, SPEAKER], UNKNOWN, SPEAKER),
        ([UNKNOWN, ADAPTER], UNKNOWN, ADAPTER),
        ([ARRAY, SPEAKER], ARRAY, SPEAKER),
        ([ARRAY], ARRAY, ARRAY),
        ([ADAPTER], ADAPTER, ADAPTER),
        ([MICROPHONE], MICROPHONE, None),
        ([PC], PC, PC),
        ([PC, MICROPHONE, SPEAKER], MICROPHONE, SPEAKER),
    ],
)
def test_the_box_finds_its_microphone_and_speaker_in_any_order(plugged, microphone, speaker):
    for order in permutations(plugged):
        assert chosen(order) == (microphone, speaker, None)


@pytest.mark.parametrize(
    ("plugged", "wishes", "wanted"),
    [
        ([WEBCAM, SPEAKER, DONGLE], {"earbud": "3.5mm"}, (WEBCAM, SPEAKER, DONGLE)),
        ([WEBCAM, SPEAKER], {"earbud": "3.5mm"}, (WEBCAM, SPEAKER, None)),
        ([WEBCAM, DONGLE], {"earbud": "3.5mm"}, (WEBCAM, None, None)),
        ([WEBCAM, DONGLE], {"earbud": "3.5mm", "output": "headphones"}, (WEBCAM, JACK, DONGLE)),
        ([WEBCAM, SPEAKER], {"earbud": "usb"}, (WEBCAM, None, None)),
        ([JABRA], {"earbud": "usb"}, (JABRA, JABRA, None)),
        ([UNKNOWN, DONGLE], {"earbud": "3.5mm"}, (UNKNOWN, UNKNOWN, DONGLE)),
        ([WEBCAM, SPEAKER, HEADSET], {"earbud": "logi"}, (WEBCAM, SPEAKER, HEADSET)),
        ([YETI, SPEAKER], {"earbud": "yeti"}, (YETI, SPEAKER, YETI)),
        ([JABRA], {"earbud": "bcm2835 Headphones: - (hw:7,0)"}, (JABRA, JABRA, JACK)),
        ([JABRA], {"earbud": "headphones"}, (JABRA, JABRA, JACK)),
        ([JABRA, DONGLE], {"earbud": "usb"}, (JABRA, JABRA, None)),
        ([JABRA], {"earbud": "usb", "output": "jabra"}, (JABRA, JABRA, None)),
        ([JABRA, SPEAKER], {"output": "uacdemo"}, (JABRA, SPEAKER, None)),
    ],
)
def test_the_earbud_and_the_rooms_speaker_are_never_taken_for_each_other(plugged, wishes, wanted):
    for order in permutations(plugged):
        assert chosen(order, **wishes) == wanted
