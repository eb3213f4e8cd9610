"""The file itself, the keyboard, a phone's width and both languages."""

import re

import pytest
from playwright.sync_api import expect
from support import PAGE

FAULTS = """() => {
  const shown = (all) => [...document.querySelectorAll(all)].filter((own) => own.checkVisibility());
  const isNamed = (own) => own.ariaLabel || own.labels?.length || own.matches("button") && own.innerText;
  const sticksOut = (own) => own.getBoundingClientRect().right > innerWidth && !own.closest(".scroller");
  return [
    ...(document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : []),
    ...shown("button, input, select, textarea").filter((own) => !isNamed(own) || sticksOut(own)).map((own) => own.outerHTML),
  ];
}"""


def test_it_is_one_small_file():
    assert PAGE.stat().st_size <= 8_000_000


@pytest.mark.parametrize(("locale", "width"), [("en-GB", 360), ("zh-CN", 390), ("zh-CN", 1280)])
def test_every_screen_fits_and_names_its_controls(visit, locale, width):
    tab = visit(locale=locale, width=width)
    page, is_chinese = tab.page, locale == "zh-CN"

    def check(shown):
        expect(page.locator(shown).locator("visible=true").first).to_be_visible()
        page.evaluate("document.querySelectorAll('details').forEach((own) => own.open = true)")
        assert page.evaluate(FAULTS) == []
        heads = page.locator("summary:visible, .card:not(.source) h2:visible, nav button:visible")
        for words in heads.all_inner_texts():
            assert bool(re.search("[一-鿿]", words)) == is_chinese, words

    check(".examples")
    page.locator(".examples button").nth(1).click()
    check(".trainer")
    page.locator(".trainer details select").first.select_option("adaline")
    page.locator(".trainer .go button").click()
    check("iframe")
    steps = page.locator(".steps button")
    for at, first, shown in [
        (2, None, ".profile"),
        (3, ".go button", ".found"),
        (4, ".drop-zone button >> nth=-1", "td.answer"),
        (5, None, ".offers"),
    ]:
        steps.nth(at).click()
        if first:
            page.locator("main > div > div > div > div:visible").locator(first).click()
        check(shown)
    for fragment, shown in [
        ("#points", ".verdict.yes"),
        ("#points?set=spirals&model=mlp&hidden=8,8,8", ".unit"),
        ("#letters", ".chart"),
        ("#letters?method=mlp", ".bars"),
    ]:
        page.evaluate("own => location.hash = own", fragment)
        check(shown)


def test_the_language_changes_in_place_and_goes_with_the_address(visit):
    tab = visit("#points")
    tab.press(*["Step one row"] * 4, "中文")
    expect(tab.page.locator("html")).to_have_attribute("lang", "zh-CN")
    expect(tab.role("region", "这一步")).to_contain_text("e = 0 − 1 = −1 (净输入 0.1398)")
    assert not re.search("[a-z]{3}", tab.role("region", "这一步").inner_text())
    tab.set({"学习率": "x"})
    tab.expect_beside("学习率", "学习率")
    tab.page.wait_for_url(re.compile("lang=zh"))
    expect(visit("#data?lang=zh").role("button", "你的数据")).to_be_visible()


def reach(tab, role, name):
    target = tab.page.get_by_role(role, name=name).first
    # Tab passes over a button that still waits for the engine.
    expect(target).to_be_enabled()
    for _ in range(80):
        if target.evaluate("own => own === document.activeElement"):
            return
        tab.page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {name}")


def test_the_keyboard_alone_does_each_job(tab):
    keys = tab.page.keyboard

    def enter(*names):
        for name in names:
            reach(tab, "button", re.compile(name))
            keys.press("Enter")

    enter("Reactor", "^Train$", "Download the report", "^Explore$")
    reach(tab, "slider", "minutes")
    keys.press("End")
    expect(tab.control("Value of minutes")).to_have_value("120")

    enter("Classroom", "XOR")
    reach(tab, "button", "Point 1")
    for key in ["PageUp", "ArrowRight", "ArrowRight", "Space"]:
        keys.press(key)
    expect(tab.role("button", "Point 4 at 1.2, 1, class 1")).to_be_focused()
    expect(tab.role("status", "Separability")).to_contain_text("A line can part")
    keys.press("Delete")
    enter("Step one epoch")
    expect(tab.role("group", "Every step").locator("tbody tr")).to_have_count(3)

    reach(tab, "radio", "Points")
    keys.press("ArrowRight")
    reach(tab, "button", "Row 1, column 1")
    keys.press("ArrowRight")
    keys.press("ArrowDown")
    keys.press("Space")
    expect(tab.role("button", "Row 2, column 2").first).to_have_attribute("aria-pressed", "true")
