"""Made-up texts that share nothing but what a test plants in them."""

import io
import random
import zipfile

SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprtvz" for vowel in "aiou"]
VOCABULARY = ["".join(random.Random(number).choices(SYLLABLES, k=3)) for number in range(4000)]


def essay(seed, sentences=24):
    rng = random.Random(seed)
    written = [
        " ".join(rng.choices(VOCABULARY, k=rng.randint(9, 15))).capitalize() + "." for _ in range(sentences)
    ]
    return "\n\n".join(" ".join(written[start : start + 6]) for start in range(0, sentences, 6))


LIFTED = essay("lifted", 6)


def a_class():
    """Ben copied all of Ana's essay, and Dev has a paragraph of Chloe's. The rest are honest."""
    return {
        "Ana Ruiz": essay("ana"),
        "Ben Okafor": essay("ana"),
        "Chloe Martin": f"{essay('chloe')}\n\n{LIFTED}",
        "Dev Patel": f"{LIFTED}\n\n{essay('dev')}",
        "Eunji Park": essay("eunji"),
        "Finn Walsh": essay("finn"),
    }


def zipped(files):
    """A zip of {path: text or bytes}."""
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return out.getvalue()
