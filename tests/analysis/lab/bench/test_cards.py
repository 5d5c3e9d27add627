"""The cards as the bench shows them, and their forms."""

import shlex
from urllib.parse import parse_qsl, urlsplit

import pytest

import anasim
from analysis.lab.bench import forms
from analysis.lab.bench.catalog import cards_of
from analysis.lab.bench.editing import Draft, Edit
from simcore.anachrony import names as n
from simcore.anachrony.rulebook import load_rules
from simcore.anachrony.rulebook.keys import SCHEMA
from simcore.config.schema import fields, possible_fields

MINE = "My variant"
PRINTED = load_rules()
CARDS = cards_of(PRINTED)
# A card for each table of the schema.
KINDS = list({id(card.section): card for card in CARDS.values()}.values())


def changes(lab, name=MINE):
    return {key: new for key, _, new in lab.variants.rulebook(name).changes()}


def faces(tab):
    return {next(face.all("h3")).text: face for face in tab.page.all("article")}


def test_every_value_is_on_a_card_that_the_front_page_links_to(tab):
    links = [next(face.all("a"))["href"] for face in tab.open("/").page.all("article")]
    linked = [dict(parse_qsl(urlsplit(link).query))["card"] for link in links]
    reached = [f"{card}.{key}" for card in linked for key in CARDS[card].fields]
    assert sorted(reached) == sorted(".".join(key) for key, _, _ in fields(SCHEMA, PRINTED.values))


def test_the_cards_have_the_words_of_the_cards_command(tab):
    shown = tab.open().page.text
    sentences = anasim.cards().tables["cards"]["sentence"]
    assert [each for each in sentences if each not in shown and each != "No effect."] == []


@pytest.mark.parametrize("card", KINDS, ids=lambda card: card.key)
def test_every_key_has_a_field_whose_text_is_read(tab, card):
    """Each field is given nonsense, and must object; so none is ignored."""
    keys = dict(possible_fields(card.section))
    draft = Edit(PRINTED, card.key).draft
    for event in n.EVENTS:
        draft = Edit(PRINTED, card.key, draft).with_trigger(event, present=True)
    data = {f"typed:{key}": text for key, text in draft.typed.items()}
    form = tab._show(tab.client.post("/bench/card/triggers", data={"card": card.key} | data)).by_id("edit")
    assert {each["data-key"] for each in form.all("div") if each["data-key"]} == set(keys)
    nonsense = Edit(PRINTED, card.key, Draft(dict.fromkeys(keys, "x" * 99), {}))
    assert {*nonsense.outcome[1], *nonsense.idle} == set(keys)


def test_each_printed_text_reads_back_as_its_value():
    for card in CARDS.values():
        edit = Edit(PRINTED, card.key)
        read = {key: edit._value(key) for key in card.fields if key not in edit.idle}
        assert read == {key: card.fields[key][1] for key in read}


@pytest.mark.parametrize(
    ("card", "typed", "expected"),
    [
        ("leaders.zaida", {"cost": "Three Water"}, {"cost": "3 water"}),
        ("leaders.zaida", {"cost": ""}, {"cost": "nothing"}),
        (
            "leaders.zaida",
            {"start.water": "-2", "passive.safe_force": "1"},
            {"start.water": -2, "passive.safe_force": 1},
        ),
        (
            "leaders.zaida",
            {"use": "passive", "cost": "hidden"},
            {"use": "passive", "cost": "nothing", "gain": "nothing"},
        ),
        ("leaders.wolfe", {"passive.core_exchange": "0"}, {"passive.core_exchange": 0}),
        (
            "buildings.401",
            {"use": "worker", "gain": "1 vp or 2 water"},
            {"use": "worker", "workers": "any", "gain": ["1 vp", "2 water"]},
        ),
        ("buildings.201", {"workers": "scientist, engineer"}, {"workers": "scientist, engineer"}),
        ("paths.harmony", {"water": " 5 "}, {"start.water": 5}),
        ("game", {"seat_water": "0, 1, 2, 3"}, {"seat_water": [0, 1, 2, 3]}),
        ("boards.a", {"covered_slots": ""}, {"covered_slots": []}),
        (
            "mine",
            {"hex_bonus": "1 gold\r\n2 water, 1 vp\r\nnothing\r\n"},
            {"hex_bonus": ["1 gold", "2 water, 1 vp", "nothing"]},
        ),
        ("modules", {"variable_anomalies": "true"}, {"variable_anomalies": True}),
        ("tiles.research.vp", {"deal": "never"}, {"deal": "never"}),
    ],
)
def test_an_edit_of_the_printed_game_makes_a_variant(tab, lab, card, typed, expected):
    assert tab.card(card).save(typed).variant == MINE
    assert changes(lab) == {f"{card}.{key}": value for key, value in expected.items()}
    assert lab.variants.files(MINE)[0].read_text().startswith("format = 1\n")


def test_saving_no_change_makes_no_variant(tab, lab):
    assert tab.card("leaders.zaida").save({"cost": "two water"}).said == "Nothing was changed."
    assert lab.variants.names() == []


@pytest.mark.parametrize(
    ("card", "typed", "told"),
    [
        (
            "leaders.zaida",
            {"cost": "2 watr", "start.gold": "x"},
            {"cost": 'did you mean "water"?', "start.gold": "a whole number"},
        ),
        ("leaders.zaida", {"name": ""}, {"name": "Fill this in"}),
        ("leaders.zaida", {"name": "captain wolfe"}, {"name": "is taken by Captain Wolfe"}),
        ("leaders.zaida", {"gain": "1 clone"}, {"gain": 'needs “How it is used” = "worker"'}),
        ("game", {"impact_era": "9"}, {"impact_era": "from 1 to “Eras”, which is 7"}),
        ("game", {"eras": "3"}, {"impact_era": "This cannot be 4"}),
        ("boards.a", {"supply_water": "1, 2"}, {"supply_water": "“Morale VP” has 7"}),
        ("anomaly_tiles.x01", {"on.clean_up.per": ""}, {"on.clean_up.beyond": "it needs “For each”"}),
        ("leaders", {"name": "A"}, {"path": "Fill this in"}),
        ("buildings", {"name": "Supply", "type": "lab"}, {"name": "a word of the game's moves"}),
    ],
)
def test_mistakes_are_told_beside_their_fields(tab, rule_file, card, typed, told):
    assert tab.card(card, "v").save(typed).status == 422
    assert {key: told.get(key, "?") in text for key, text in tab.mistakes.items()} == dict.fromkeys(
        told, True
    )
    assert {key: tab.by_id(f"f-{key}").value for key in typed} == typed
    assert all(tab.by_id(f"f-{key}")["aria-invalid"] for key in told)
    assert not any(word in text for text in tab.mistakes.values() for word in ("--", "toml", "_", f"{card}."))
    assert rule_file.read_text() == "format = 1\n"


def test_a_mistake_of_two_cards_is_told_where_it_was_made_without_the_file(tab, rule_file):
    rule_file.write_text('leaders.haulani.deal = "never"')
    tab.card("leaders.zaida", "v").save({"deal": "never"})
    assert tab.mistakes == {
        "deal": 'None with “Path” = "harmony" is in play, and each Path needs at least 1.'
    }


def test_typing_is_checked_and_previewed_but_not_saved(tab, lab):
    tab.card("leaders.zaida")
    assert list(tab.type({"cost": "9 watr"})["mistakes"]) == ["cost"]
    answer = tab.type({"cost": "9 water"})
    assert (answer["mistakes"], answer["idle"], "pay <ins>9</ins> Water" in answer["preview"]) == (
        {},
        [],
        True,
    )
    assert tab.type({"use": "passive"})["idle"] == ["cost", "gain"]
    assert tab.card("leaders").type({"name": "A"})["mistakes"] == {}
    assert lab.variants.names() == []


def test_a_new_leader_with_triggers(tab, lab):
    tab.open().open(tab.link("New Leader")).press("Add this trigger", {"name": "ilse", "event": "end"})
    tab.press("Add this trigger", {"event": "research", "on.end.gain": "1 vp", "on.end.per": "1 lab"})
    tab.save({"path": "progress", "on.research.cost": "1 gold"})
    assert tab.mistakes == {"on.research.gain": "This trigger would do nothing: it needs gain or lose."}
    tab.save({"on.research.gain": "1 water"}).save({"name": "Ilse"})
    end = {"gain": "1 vp", "per": "1 lab"}
    ilse = lab.variants.rulebook(MINE).get("leaders.ilse")
    assert (ilse["name"], ilse["on"]) == (
        "Ilse",
        {"research": {"cost": "1 gold", "gain": "1 water"}, "end": end},
    )

    tab.press("Remove this trigger").save({})
    assert lab.variants.rulebook(MINE).get("leaders.ilse.on") == {"end": end}
    assert tab.press("Remove this card").said == "Ilse (Leader) is removed."
    assert lab.variants.files(MINE)[0].read_text() == "format = 1\n"


def test_a_printed_trigger_can_be_taken_away(tab, lab):
    tab.card("anomaly_tiles.x01").press("Remove this trigger").save({})
    assert lab.variants.rulebook(MINE).get("anomaly_tiles.x01.on") == {}


@pytest.mark.parametrize(
    "key",
    [
        *("leaders.caratacus", "buildings.113", "buildings.401", "superprojects.rescue_pods"),
        *("conditions.the_power_of_unity", "endgame_cards.water", "anomaly_tiles.x02"),
    ],
)
def test_a_copy_has_all_but_the_name(tab, lab, key):
    tab.card(key).open(tab.link("Add a copy")).save({"name": "Twin"})
    twin = lab.variants.rulebook(MINE).get(f"{key.split('.')[0]}.twin")
    assert twin == PRINTED.get(key) | {"name": "Twin"}


def test_a_changed_card_is_marked_with_its_printed_text_and_can_be_put_back(tab, lab, rule_file):
    rule_file.write_text('leaders.zaida.cost = "4 water"\nbuildings.101.vp = 1\n')
    shown = faces(tab.open(variant="v"))
    assert [name for name, face in shown.items() if "is-changed" in face["class"]] == [
        "Matriarch Zaida",
        "Building 101",
    ]
    assert [[each.text for each in shown["Matriarch Zaida"].all(tag)] for tag in ("ins", "del")] == [
        ["4"],
        ["2"],
    ]
    assert shown["Building 101"].text.endswith("VP: 1 Printed VP: 4")
    listed = tab.open(tab.link("Changes")).by_id("changes").text
    assert "Matriarch Zaida: Cost is 4 water, not 2 water." in listed
    tab.press("Put back as printed: Matriarch Zaida")
    assert changes(lab, "v") == {"buildings.101.vp": 1}


def test_a_card_that_others_need_is_not_put_back(tab, rule_file):
    text = 'leaders.zaida.deal = "never"\nleaders.haulani.deal = "never"\nleaders.wolfe.path = "harmony"\n'
    rule_file.write_text(text)
    assert "each Path needs at least 1" in tab.card("leaders.wolfe", "v").press("Put back").said
    assert rule_file.read_text() == text


@pytest.mark.parametrize("name", ["<b>x</b>", "=1+1", '"Zoë" d\'Arc #1', "<>", "true"])
def test_a_name_stays_text(tab, lab, name):
    tab.card("leaders").save({"name": name, "path": "harmony"})
    assert list(lab.variants.rulebook(MINE).values["leaders"].values())[-1]["name"] == name
    assert name in faces(tab)
    for view in ("", "changes", "side-by-side", "variants"):
        work = tab.open(f"/bench/{view}", variant=MINE).by_id("bench-work")
        assert (name in work.text, list(work.all("b"))) == (True, [])


@pytest.mark.parametrize(
    ("key", "words"),
    [("paths.harmony", "Why is it"), ("endgame_cards.water", "Why is it"), ("buildings.101", "Find a fair")],
)
def test_a_link_opens_the_question_about_its_card(tab, rule_file, key, words):
    tab.open(tab.card(key, "v").link(words))
    chosen = [next(tab.page.all("select", name=name)).value for name in ("variant", "subject")]
    assert (tab.status, chosen) == (200, ["v", key])


def test_the_commands_shown_give_the_same(tab, command):
    tab.card("leaders.zaida").save({"cost": "5 water"})
    sentence = "At Clean up, you may pay 5 Water to hire 1 Worker of a type on this Era's Recruit card."
    assert sentence in tab.by_id("preview").text
    status, out, _ = command(tab.commands[0].removeprefix("anasim "))
    assert (status, f"Leader Matriarch Zaida: {sentence}" in out) == (0, True)
    for view in ("", "changes", "side-by-side", "variants"):
        assert tab.open(f"/bench/{view}", variant=MINE).commands
        assert f"anasim-lab/variants/{MINE}.toml" in shlex.split(tab.commands[-1])


def test_each_example_of_the_glossary_is_a_gain():
    assert forms.glossary()["1 paradox removed"] == "Remove 1 Paradox."
    assert len(set(forms.glossary().values())) == len(forms.glossary())


@pytest.mark.parametrize("typed", ["0 2 3 4", "0; 2; 3; 4", "0, 2,3 4"])
def test_numbers_may_be_parted_as_people_type_them(typed):
    draft = Edit(PRINTED, "game").draft
    edit = Edit(PRINTED, "game", Draft(draft.typed | {"seat_water": typed}, draft.was))
    assert edit.outcome[0].get("game.seat_water") == [0, 2, 3, 4]


def test_a_building_leads_to_what_it_costs_to_construct(tab):
    address, _, field = tab.card("buildings.204").link("Player board").partition("#")
    assert tab.open(address).by_id(field).value.startswith("2 titanium, 1 neutronium")


def test_text_that_is_not_saved_is_told_on_the_other_pages(tab, rule_file):
    tab.card("leaders.zaida", "v").type({"cost": "4 water"})
    for page in (lambda: tab.open("/bench/changes", variant="v"), lambda: tab.card("game", "v")):
        assert "not in the picture yet: Matriarch Zaida" in page().page.text
    assert "not in the picture yet" not in tab.card("leaders.zaida", "v").page.text


def test_going_back_after_a_first_edit_tells_where_it_went(tab):
    assert "Your last changes" not in tab.card("leaders.zaida").page.text
    assert "Your last changes" not in tab.save({"cost": "4 water"}).page.text
    assert f"Your last changes are in {MINE}." in tab.open().page.text
