"""Generated essays with the word frequencies of a real language, and ways to copy them."""

import random
from itertools import accumulate

ALPHABETS = {
    "latin": ("bcdfghjklmnprtvw", "aeiou", " "),
    "russian": ("бвгджзклмнпрстфх", "аеиоуыя", " "),
    "greek": ("βγδζθκλμνξπρστφχ", "αεηιοωά", " "),
    "arabic": ("بتثجحخدذرزسشصضطظ", "اويلم", " "),
    "hindi": ("कखगघचछजझटठडतथदधन", "ािीुूेो", " "),
    "thai": ("กขคงจฉชซดตถทนบปผ", "ะาิีุูั", ""),
    "chinese": ("".join(map(chr, range(0x4E00, 0x4E00 + 900))), [""], ""),
}


class Writer:
    """Writes independent texts on one topic: all draw on one vocabulary, by Zipf's law."""

    def __init__(self, seed=0, script="latin"):
        self.random = random.Random(seed)
        consonants, vowels, self.space = ALPHABETS[script]
        self.vocabulary = [
            "".join(self.random.choice(consonants) + self.random.choice(vowels) for _ in range(syllables))
            for syllables in [1] * 30 + [2] * 500 + [3] * 3000
        ]
        self.weights = list(accumulate(1 / (rank + 2) for rank in range(len(self.vocabulary))))

    def words(self, count):
        return self.random.choices(self.vocabulary, cum_weights=self.weights, k=count)

    def text(self, count=300):
        words = self.words(count)
        return " ".join(self.space.join(words[start : start + 15]) + "." for start in range(0, count, 15))

    def essays(self, count, words=300):
        return {f"s{number:03}": self.text(words) for number in range(count)}

    def around(self, passage, words=300):
        """A new essay with the passage in its middle."""
        before, after = (
            f"x{self.random.randrange(10_000)}" for _ in range(2)
        )  # no match by luck at its edges
        return f"{self.text(words // 2 - 1)} {before}. {passage} {after}. {self.text(words // 2 - 1)}"

    def reword(self, text, rate):
        return " ".join(self.words(1)[0] if self.random.random() < rate else word for word in text.split())

    def reorder(self, text):
        sentences = text.rstrip(".").split(". ")
        return ". ".join(self.random.sample(sentences, len(sentences))) + "."


def named(pairs):
    return {frozenset((pair.a, pair.b)) for pair in pairs}


def couples(*names):
    return {frozenset(two.split()) for two in names}


def shown(text, side):
    return text[side.start : side.end]


def warnings(report):
    return {s.name: [notice.kind for notice in s.warnings] for s in report.submissions if s.warnings}
