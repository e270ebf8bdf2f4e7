import pytest
from playwright.sync_api import expect

NAMES = """async () => {
  const { cardName, handName } = await import("/static/js/table/names.js");
  const { chips } = await import("/static/js/words.js");
  const hand = (category, cards) => handName({ category, cards: cards.split(" ") });
  return [
    cardName("Qh"),
    hand("one_pair", "Ks Kd 9c 5h 2s"),
    hand("straight", "Js Td 9c 8h 7s"),
    hand("full_house", "As Ad Ac 2h 2s"),
    chips(1500),
  ];
}"""


@pytest.mark.thorough
def test_a_visitor_switches_to_polish_and_the_scripts_follow(web, browser):
    page = browser.session()
    page.goto(f"{web}/log-in/")
    page.get_by_role("link", name="How to play").click()
    page.wait_for_load_state()
    english = ["queen of hearts", "A pair of kings", "Straight, jack high"]
    assert page.evaluate(NAMES) == [*english, "Full house, aces full of twos", "1,500"]
    page.get_by_role("button", name="Polski").click()
    expect(page.get_by_role("img", name="Cztery damy i siódemka")).to_be_visible()
    page.wait_for_load_state()
    polish = ["dama kier", "Para króli", "Strit do waleta", "Full, asy na dwójkach", "1\xa0500"]
    assert page.evaluate(NAMES) == polish
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
