import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from cities.text import printable


def test_only_what_a_terminal_obeys_is_removed():
    assert printable("a\r\nb\x1b[2J\u202ec 東京 👩\u200d🔬 [/x]") == "a b[2Jc 東京 👩\u200d🔬 [/x]"


@given(st.text(st.characters(categories=["Cc", "Cs", "Zl", "Zp", "Ll"])))
def test_the_result_is_one_line_without_control_characters(text):
    assert {unicodedata.category(letter) for letter in printable(text)} <= {"Ll", "Zs"}
