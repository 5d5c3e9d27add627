"""Variants as files, under names that every system takes."""

import pytest

from simcore.errors import BadInput


@pytest.mark.parametrize(
    "name",
    ["", " ", "a/b", "a\\b", "../x", ".x", "x.", "C:x", "NUL", "com1.a", "x" * 61, "a\0", "printed GAME"],
)
def test_unfit_names_are_refused_and_can_be_made_fit(lab, name):
    with pytest.raises(BadInput):
        lab.variants.create(name, "")
    made = lab.variants.create(lab.variants.free_name(name), "")
    assert lab.variants.names() == [made]


def test_names_differ_by_more_than_letter_case(lab):
    variants = lab.variants
    variants.create("Mine", "anomaly.vp = -5")
    variants.create("other", "")
    assert variants.free_name("mine") == "mine 2"
    with pytest.raises(BadInput, match="already"):
        variants.rename("other", "MINE")
    assert [variants.rename("Mine", "MINE"), variants.rename("other", "other")] == variants.names()
    assert variants.rulebook("MINE").get("anomaly.vp") == -5


def test_deleting_and_restoring_overwrite_nothing(lab):
    variants = lab.variants
    for vp in (1, 2):
        variants.delete(variants.create("v", f"anomaly.vp = {vp}"))
    variants.create("v", "anomaly.vp = 3")
    assert variants.deleted() == ["v", "v 2"]
    names = ["v", *map(variants.restore, variants.deleted())]
    assert [variants.rulebook(name).get("anomaly.vp") for name in names] == [3, 1, 2]
    assert variants.deleted() == []


def test_a_variant_does_not_inherit_the_steps_of_another(lab):
    lab.folder.write({"history/v.json": "{}", "history/w.json": "{}"})
    lab.variants.rename(lab.variants.create("v", ""), "w")
    assert lab.folder.find("history/*") == []


@pytest.mark.parametrize("name", ["", "gone", "../bench"])
def test_only_a_variant_can_be_changed(lab, name):
    variants = lab.variants
    for change in (variants.delete, variants.restore, lambda old: variants.rename(old, "new")):
        with pytest.raises(BadInput):
            change(name)
    with pytest.raises(BadInput):
        variants.overwrite(name, b"")
    assert lab.folder.find("*") == []
