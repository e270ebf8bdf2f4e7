import pytest

from accounts.services import wallets
from tests.accounts.visitors import url


def test_the_running_balance_carries_across_pages(as_, owner, member, club):
    expected = [(10_000, 10_000)]
    for amount in range(1, 61):
        move, change = (wallets.grant, amount) if amount % 3 else (wallets.take_back, -amount)
        move(owner, member, amount, "Side bet", key=str(amount))
        expected.insert(0, (change, expected[0][1] + change))
    pages = [as_(member).get(url("statement", club), {"page": number}) for number in (1, 2)]
    lines = [line for page in pages for line in page.context["page"]]
    assert [(line.change, line.balance) for line in lines] == expected
    assert "Taken back: Side bet" in pages[0].text


@pytest.mark.parametrize("page", ["0", "x", "99", "\0"])
def test_a_page_that_is_not_there_shows_one_that_is(as_, member, club, page):
    assert "Starting chips" in as_(member).get(url("statement", club), {"page": page}).text
