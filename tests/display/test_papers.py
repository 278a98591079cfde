from hypothesis import given, settings
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from plagcheck.display import markup, papers, pdf
from plagcheck.display.comparison import Work
from plagcheck.display.stretches import words_in
from similarity import Side


def visible(text):
    return "".join(text.split())


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.text('ab <&"\nع字😀', max_size=60),
    st.lists(st.tuples(st.integers(0, 60), st.integers(1, 30)), max_size=4),
)
def test_each_highlight_covers_exactly_its_text_however_they_overlap(text, spans):
    sides = [Side("t", start, start + size, 1, []) for start, size in spans]
    highlights = [papers.Highlight(side, number, "hue-0") for number, side in enumerate(sides)]
    page = LexborHTMLParser(markup.as_html(papers.paragraphs(papers.Paper("t", "", text), highlights)))
    assert visible(page.body.text()) == visible(text)
    for number, side in enumerate(sides):
        marked = "".join(mark.text() for mark in page.css(f'mark[data-numbers~="{number}"]'))
        assert visible(marked) == visible(text[side.start : side.end])
        assert len(page.css(f'.chip[data-number="{number}"]')) == bool(marked)


def test_an_endless_paragraph_is_cut_between_words():
    text = "word " * 5000
    blocks = [
        "".join(piece.text for piece in p.pieces) for p in papers.paragraphs(papers.Paper("t", "", text), [])
    ]
    assert "".join(blocks) == text
    assert all(len(block) <= papers.MAX_BLOCK and block.endswith("word ") for block in blocks)


def test_sentences_that_a_passage_only_bridges_are_not_coloured_counted_or_quoted():
    text = "both " * 10 + "mine " * 30 + "both " * 10
    paper, side = papers.Paper("t", "", text), Side("t", 0, len(text), 50, [(50, 200)])
    (paragraph,) = papers.paragraphs(paper, [papers.Highlight(side, 1, "hue-0")])
    assert [piece.text for piece in paragraph.pieces if piece.highlights] == ["both " * 10] * 2
    assert words_in([side, side]) == 20
    (quoted,) = pdf.excerpt(Work("", [paper]), side, "hue-0")
    assert "".join(piece["text"] for piece in quoted["pieces"]) == "both " * 10 + pdf.GAP + "both " * 10


def test_a_paragraph_runs_in_the_direction_of_its_first_letter():
    paper = papers.Paper("t", "", "1. مرحبا world\n\n2. Hello عالم")
    assert [paragraph["rtl"] for paragraph in pdf.prose(papers.paragraphs(paper, []))] == [True, False]
