import shutil

from tests.support.content import FIXTURES
from voice_host.storage.shelf import Shelf


def test_the_version_1_pack_opens_whole(home):
    shutil.copytree(FIXTURES / "packs-v1", home / "packs")
    assert Shelf(home).packs([])["film night"][0].aliases == ("Forman",)
    assert Shelf(home).remove("Film_Night.csv") == "film night"


def test_a_damaged_pack_is_kept_aside(home):
    (home / "packs").mkdir(parents=True)
    (home / "packs" / "quiz.json").write_text("{")
    notices = []
    assert Shelf(home).packs(notices) == {} and "quiz.json.damaged-1" in notices[0]
