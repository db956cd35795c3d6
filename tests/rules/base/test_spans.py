"""Text keeps its spans through whatever the prose does to it."""

import copy
import pickle

import pytest

from rules.base import spans
from rules.base.spans import Break, Name, Plain, ToType, fill, join, named, spans_of
from rules.base.text import capital, listing, sentence

KYLE, ANA = named(3, "Kyle"), named(4, "Ana")


def test_it_reads_as_its_words():
    text = "Ask " + KYLE + ". ¶ Then go."
    assert text == "Ask Kyle. ¶ Then go."
    assert text.spans == (Plain("Ask "), Name("Kyle", 3), Plain(". "), Break(), Plain(" Then go."))


def test_fill_join_and_listing_keep_names():
    expected = (Name("Kyle", 3), Plain(" and "), Name("Ana", 4))
    assert spans_of(fill("{} and {other}", KYLE, other=ANA)) == expected
    assert spans_of(join(" and ", [KYLE, ANA])) == spans_of(listing([KYLE, ANA])) == expected


def test_braces_in_the_tables_words_are_only_braces():
    assert fill("{{{}}} {} {:+}", "{0} {x}", KYLE, 2) == "{{0} {x}} Kyle +2"


def test_plain_words_stay_a_plain_str():
    made = [fill("{}!", "a"), join(", ", "ab"), spans.one_line("a ¶ b"), *spans.lines("a¶b"), spans.unlinked(KYLE)]
    assert {type(each) for each in made} == {str}


def test_a_slice_keeps_the_part_of_each_span_that_it_covers():
    text = "ab " + KYLE + " cd"
    assert spans_of(text[1:-4]) == (Plain("b "), Name("Kyl", 3))
    ends = range(-12, 12)
    assert all(text[a:b] == "ab Kyle cd"[a:b] for a in ends for b in ends)


def test_paragraphs_are_trimmed_and_never_split_a_name():
    text = " One ¶ ¶ " + named(3, "A¶B") + " ¶"
    assert [spans_of(each) for each in spans.paragraphs(text)] == [(Plain("One"),), (Name("A¶B", 3),)]
    assert spans_of(spans.one_line(text)) == (Plain("One "), Name("A¶B", 3))


def test_an_editors_lines_come_back_with_the_empty_ones():
    assert spans.from_lines(["a ", "", " b"]) == "a ¶  ¶ b"
    assert spans.lines("a ¶  ¶ b") == ["a", "", "b"]


def test_backticks_mark_what_to_type_only_in_our_own_wording():
    assert spans.from_help("Not “`x`”. Type `end`.").spans == (Plain("Not “`x`”. Type "), ToType("end"), Plain("."))
    assert spans_of("`end`") == (Plain("`end`"),)


def test_a_name_keeps_its_case_and_its_stop():
    junior = named(5, "de Wit Jr.")
    assert capital(junior + " left") == "de Wit Jr. left"
    assert spans_of(capital("then " + junior)) == (Plain("Then "), Name("de Wit Jr.", 5))
    assert spans_of(sentence(junior).removesuffix(".").removesuffix(".")) == junior.spans


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda text: pickle.loads(pickle.dumps(text))])
def test_a_copy_keeps_the_spans(copied):
    assert copied(KYLE + "!").spans == (Name("Kyle", 3), Plain("!"))
