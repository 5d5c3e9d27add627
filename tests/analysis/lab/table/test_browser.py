"""A whole game in a real browser."""

import json

from playwright.sync_api import expect

from analysis.commands.playtests.reading import read_log
from simcore.anachrony.rulebook import load_rules


def test_a_whole_game_by_clicks_with_an_undo_keys_and_a_restart(process, page):
    def moves():
        return json.loads((process.folder / "games" / "1.json").read_bytes())["moves"]

    def settle():
        page.wait_for_selector("main:not([aria-busy])")

    def click(*selectors):
        for selector in selectors:
            page.locator(selector).first.click()
            settle()

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)
            settle()

    title = page.locator("h1")
    page.goto(process.start() + "table/")
    page.fill("#seed", "1")
    page.select_option("#seat", "1")
    page.select_option("#leader", "harmony.zaida")
    click("#begin")

    click("button[value='power 3']")
    page.locator("#confirm").dispatch_event("click", {"detail": 2})  # as the second half of a double click
    settle()
    expect(title).to_contain_text("Choose Warp tiles")
    click("#tile-2", "#tile-4", "#confirm")
    assert {"power 3", "warp gold, water"} <= set(moves())

    # The rival is summed up in sight, and its board is one click away.
    expect(page.locator("#glance")).to_be_in_viewport(ratio=1)
    click("#glance a")
    expect(page.locator("#player-1")).to_be_in_viewport()

    # A Worker and then a space, and a card. Harmony starts with the Titanium for it.
    click("#active-0-1", "#space-0")
    expect(title).to_contain_text("Choose what to construct")
    name = page.locator(".offer .life_support.lit .head b").first.inner_text()
    click(".offer .life_support.lit")
    expect(page.locator(".own")).to_contain_text(name)

    # The space and then the Worker, taken back, and made again by keyboard.
    before = moves()
    click("#space-14", "#active-0-0")
    assert moves()[len(before)] == "place scientist on purify"
    click("#undo")
    assert moves() == before
    expect(page.locator("#active-0-0")).to_be_focused()
    press("Enter", "Escape", "Tab", "Enter")
    expect(title).to_contain_text("Where does the Engineer go?")
    for _ in range(20):
        if page.evaluate("document.activeElement.id") != "space-14":
            page.keyboard.press("Tab")
    press("Enter")
    assert moves()[len(before)] == "place engineer on purify"

    seen = page.locator(".tabletop").inner_text()
    process.kill()
    page.goto(process.start() + "table/")
    page.get_by_role("link", name="Go on in Era 1").click()
    expect(page.locator(".tabletop")).to_have_text(seen, use_inner_text=True)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    while not page.locator("#scores").count():
        click("#confirm" if page.locator("#confirm").count() else "button.lit[name=move]")

    totals = [int(cell) for cell in page.locator("#scores .score td").all_inner_texts()]
    (game,) = read_log(list(process.folder.glob("playtests/*.csv")), load_rules()).games
    assert [(player.name, player.score) for player in game.players] == [
        ("Player 1", totals[0]),
        ("expert (computer)", totals[1]),
    ]
    expect(page.locator(".decision")).to_contain_text("Undos: 1")

    page.get_by_role("link", name="Step through it").click()
    expect(page.locator("#played")).to_contain_text("3 Exosuits")
    page.wait_for_load_state()
    press("ArrowRight", "ArrowRight")
    expect(page.locator("#played")).to_have_text("Warp Gold and Water")
