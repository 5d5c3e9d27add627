"""The lab stays inside its folder."""

import sys

import pytest

from simcore.errors import BadInput


@pytest.mark.parametrize("place", ["../x", "a/../../x", "/x", "", "a//b", ".hidden", "C:x", "a\\b", "a\nb"])
def test_a_place_outside_is_refused(lab, tmp_path, place):
    with pytest.raises(BadInput, match="not in the lab's folder"):
        lab.folder.write({"fine.txt": "", place: "x"})
    assert (lab.folder.find("*"), [path.name for path in tmp_path.iterdir()]) == ([], ["anasim-lab"])


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs special rights")
def test_a_link_that_leads_outside_is_not_followed(lab, tmp_path):
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside" / "v.toml").write_text("")
    (lab.folder.root / "variants").symlink_to(tmp_path / "outside")
    assert lab.variants.names() == []
    with pytest.raises(BadInput):
        lab.variants.create("w", "")
    assert [path.name for path in (tmp_path / "outside").iterdir()] == ["v.toml"]
