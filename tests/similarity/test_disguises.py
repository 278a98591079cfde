import unicodedata

import pytest

from similarity import compare, scan

from .texts import warnings

DISGUISES = {
    "cyrillic": lambda text: text.translate(str.maketrans("aeopcj", "аеорсј")),
    "greek": lambda text: text.translate(str.maketrans("ovu", "ονυ")),
    "capitals": lambda text: text.upper().translate(str.maketrans("ABEHKMOPT", "АВЕНКМОРТ")),
    "zero width": lambda text: " ".join(word[:1] + "\u200b" + word[1:] for word in text.split()),
    "joiners": lambda text: "\u200d".join(text),
    "hair spaces": lambda text: " ".join(word[:2] + "\u200a" + word[2:] for word in text.split()),
    "odd spaces": lambda text: text.replace(" ", "\u2005"),
    "blank letters": lambda text: text.replace(" ", "\u3164"),
    "mathematical": lambda text: "".join(chr(0x1D5BA + ord(c) - 97) if c.isalpha() else c for c in text),
    "full width": lambda text: "".join(chr(0xFF41 + ord(c) - 97) if c.isalpha() else c for c in text),
}
HONEST = [
    "Съешь же ещё этих мягких французских булок, да выпей чаю. Мой iPhone и Wi-Fi работают.",
    "Η γρήγορη καφέ αλεπού πηδάει πάνω από τον τεμπέλη σκύλο.",
    "من می\u200cخواهم کتاب\u200cها را به کتاب\u200cخانه ببرم.",
    "We had fun 👨\u200d👩\u200d👧 and more fun ❤\ufe0f at the fair 🏳\ufe0f\u200d🌈.",
    "Işık ılık ırmağın kıyısında sığındı, İstanbul'da kaldı.",
    "A 5 μm layer of TNFα and β-carotene; Δt is 3 µs, or 10\u2009000 cycles.",
    "Il a dit\u00a0: «\u202fbonjour\u202f» à l’inter\u00adna\u00adtio\u00adnale.",
    "ภาษา\u200bไทย\u200bไม่\u200bมี\u200bช่อง\u200bว่าง",
    "क्\u200dष और क्\u200cष अलग दिखते हैं।",
]


@pytest.mark.parametrize("disguise", DISGUISES)
def test_a_disguise_is_undone_and_reported(writer, disguise):
    essay = writer.text()
    report = scan({"ana": essay, "ben": DISGUISES[disguise](essay)})
    (pair,) = report.pairs
    assert (pair.share_a, pair.share_b) == (1, 1)
    assert pair.cosine > 0.9
    assert warnings(report) == {"ben": ["disguise"]}


@pytest.mark.parametrize("sentence", HONEST)
def test_honest_writing_gets_no_warning(sentence):
    assert warnings(scan({"ana": " ".join([sentence] * 30)})) == {}


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Việt Nam đẹp", unicodedata.normalize("NFD", "Việt Nam đẹp")),
        ("한국어 문장", unicodedata.normalize("NFD", "한국어 문장")),
        ("the ﬁnal oﬃce", "The final office"),
        ("Straße", "STRASSE"),
        ("ışık istanbul", "IŞIK İSTANBUL"),
        ("οδός νέα", "ΟΔΟΣ ΝΕΑ"),
        ("don’t inter\u00adrupt", "don't interrupt"),
    ],
)
def test_spellings_that_read_alike_are_alike(a, b):
    assert compare(a, b).cosine == 1


def test_hindi_vowel_signs_tell_words_apart():
    assert compare("काम", "कम").cosine == 0
