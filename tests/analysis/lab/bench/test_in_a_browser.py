"""An edit by keyboard alone, with a power cut in the middle of it and another after it."""

from playwright.sync_api import expect

from analysis.lab.folder import Folder
from analysis.lab.picture import settings
from simcore.anachrony.rulebook import load_rules


def tab_to(page, control):
    for _ in range(40):
        if control.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"the keyboard does not reach {control}")


def enter(page, control):
    expect(control).to_be_visible()
    tab_to(page, control)
    page.keyboard.press("Enter")


def expect_zaida_weaker(page):
    """At 9 Water for a Worker, the Leader who wins most does so far less."""
    expect(page.locator("#fairness-live")).to_have_attribute("data-games", "1000 1000")
    expect(page.locator("#fairness .verdict")).to_contain_text("Matriarch Zaida, \N{MINUS SIGN}")


def test_an_edit_through_to_its_result_and_its_undo(process, page):
    process.folder.mkdir()
    settings.save(Folder(process.folder), settings.Settings(games="1000"))
    cost, preview = page.get_by_label("Cost", exact=True), page.locator("#preview")
    file = process.folder / "variants" / "My variant.toml"
    page.goto(process.start())
    tab_to(page, page.get_by_label("Search"))
    page.keyboard.type("zaida 2 water")
    expect(page.locator("article:visible h3")).to_have_text(["Matriarch Zaida"])
    enter(page, page.locator("article").get_by_role("link", name="Matriarch Zaida"))
    expect(cost).to_have_value("2 water")
    tab_to(page, cost)
    page.keyboard.type("9 watr")
    expect(page.locator("#f-cost-mistake")).to_contain_text('did you mean "water"?')
    expect(cost).to_have_attribute("aria-invalid", "true")

    process.kill()
    page.keyboard.press("Enter")
    expect(page.locator("#notice")).to_contain_text("The lab is not running")
    page.goto(process.start())
    enter(page, page.locator(".note").get_by_role("link", name="Matriarch Zaida"))
    expect(cost).to_have_value("9 watr")
    tab_to(page, cost)
    page.keyboard.type("9 water")
    expect(preview).to_contain_text("pay 9 Water")
    expect(page.locator("#f-cost-mistake")).to_be_empty()
    page.keyboard.press("Enter")
    expect(page.locator("#said")).to_contain_text("Saved in a new variant")
    expect(cost).to_be_focused()
    assert load_rules([file]).changes() == [("leaders.zaida.cost", "2 water", "9 water")]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    enter(page, page.get_by_role("link", name="See how fair it is"))
    expect(page.locator("#fairness")).to_be_in_viewport()
    expect_zaida_weaker(page)

    process.kill()
    page.goto(process.start())
    expect(page.locator("h1")).to_have_text("My variant")
    expect(page.locator("article.is-changed")).to_contain_text("pay 9 Water")
    expect_zaida_weaker(page)
    enter(page, page.get_by_role("button", name="Undo"))
    expect(page.locator("article.is-changed")).to_have_count(0)
    assert load_rules([file]).changes() == []
