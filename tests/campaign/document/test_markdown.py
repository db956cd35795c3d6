"""Markdown becomes blocks, and comes back as it was. Nothing in it acts."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.document._long_texts import expanded
from campaign.document._markdown import blocks_of, text_of
from campaign.document.blocks import Code, Document, Grid, Heading, Item, Listing, Page, Para, Quotation, Rule
from campaign.formats import discord, html, plain_text
from campaign.formats.markdown import Markdown
from rules.base.spans import Name, Plain, Style, Styled, fill, named, spans_of
from tests.support.outputs import Shown

TIDY = """## The night

It was *cold*, **very *cold***, ~~warm~~, `a*b` and [far](https://example.org/x).

3. First
   - [x] done
   - [ ] open
4. Second

> He said:
>
> - go

| Who | Owes |
| --- | --- |
| `a\\|b` | **3** |

```text
a  b
```

* * *"""


def written(source):
    return "\n\n".join(Markdown().blocks(blocks_of(source)))


def document(source):
    return Document("T", "", [Page("P", "", blocks_of(source))], "#000000", "")


def test_each_kind_of_block_is_read():
    boxes = Listing([Item([Para("done")], True), Item([Para("open")], False)])
    assert blocks_of(TIDY) == [
        Heading("The night", 1),
        Para("It was cold, very cold, warm, a*b and far."),
        Listing([Item([Para("First"), boxes]), Item([Para("Second")])], 3),
        Quotation([Para("He said:"), Listing([Item([Para("go")])])]),
        Grid(["Who", "Owes"], [["a|b", "3"]]),
        Code("a  b", "text"),
        Rule(),
    ]


def test_tidy_markdown_is_written_as_it_was_read():
    assert written(TIDY) == TIDY


ROWS = st.tuples(
    st.sampled_from(["", "", "", "- ", "  - ", "1. ", "7) ", "> ", "## ", "- [x] ", "\t"]),
    st.lists(
        st.sampled_from(
            [
                *("word", "*soft*", "**hard**", "***both***", "~~gone~~", "`co de`", "[a *b*](http://x.y/(z))", "2."),
                *("<b>", "a|b", "http://x.y/a_b", "\\*", "-", "=", "*“so”*,", "&amp;", "![p](http://x.y/p)", "#"),
            ]
        ),
        max_size=4,
    ).map(" ".join),
).map("".join)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(ROWS, max_size=6).map("\n".join))
def test_writing_and_reading_again_changes_nothing(source):
    once = written(source)
    assert written(once) == once


def test_a_link_keeps_its_style_and_code_holds_none():
    [para] = blocks_of("**[[Kyle]]** `[[x]]`", lambda inside: named(3, inside))
    assert spans_of(para.text) == (Name("Kyle", 3, Style(strong=True)), Plain(" "), Styled("[[x]]", Style(code=True)))


@pytest.mark.parametrize(
    "source",
    ["<script>alert(1)</script>", "<img src=http://x>", "[x](javascript:alert(1))", "![x](file:///a.png)", "[x](#p1)"],
)
def test_what_could_act_is_text(source):
    shown, plain = Shown(html.write(document(source))), Shown(html.write(document("Qwerty")))
    assert [tag for tag in shown.tags if tag != "a"] == plain.tags and source in shown.text
    assert 'javascript:alert(1)"' not in html.write(document(source))


def test_an_image_by_address_is_only_a_link():
    page = html.write(document("![The map](https://example.org/map.png)"))
    assert '<a href="https://example.org/map.png" rel="noreferrer">The map</a>' in page and "<img" not in page


@pytest.mark.parametrize("source", ["> " * 500 + "deep", "- " * 40 + "deep", "*" * 3000 + "deep" + "*" * 3000])
def test_no_depth_of_nesting_loses_a_word(source):
    assert "deep" in plain_text.write(document(source)) and "deep" in html.write(document(source))


def test_discord_gets_whole_fences_and_no_ping():
    parts = discord.parts(document("`@here`\n\n```\n" + "@everyone come\n" * 400 + "```"))
    assert len(parts) > 1 and all(len(part) <= 2000 and part.count("```") % 2 == 0 for part in parts)
    assert "@everyone" not in "".join(parts) and "@here" not in "".join(parts)


def test_a_long_text_is_set_out_among_our_words_with_its_headings_below_the_page_s():
    text = text_of("# Dawn\n\nCold.", str)
    assert expanded([Heading("Mission", 2), Para(fill("Ana told: “{}”. They slept.", text))])[1:] == [
        Para("Ana told:"),
        Quotation([Heading("Dawn", 3), Para("Cold.")]),
        Para("They slept."),
    ]


def test_a_table_s_cell_has_only_the_opening_of_a_long_text():
    [table] = expanded([Grid(["Story"], [[text_of("First.\n\n" + "more " * 900, str)]])])
    assert table.rows[0][0].startswith("First. more") and table.rows[0][0].endswith("more …")
    assert len(table.rows[0][0]) < 250
