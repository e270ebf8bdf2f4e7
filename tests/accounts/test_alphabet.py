from accounts.nicknames import alphabetical


def test_accented_letters_are_listed_beside_their_plain_ones():
    names = ["ania", "Łucja", "Marta", "Świt", "Tomek", "Żubr", "Zygmunt"]
    assert sorted(names, key=alphabetical) == names
