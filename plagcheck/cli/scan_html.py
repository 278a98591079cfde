"""A scan as one HTML file, from the web app's templates. Django runs with no database or data folder."""

import base64
import hashlib
from functools import cache
from itertools import zip_longest
from pathlib import Path

import django
from django.conf import settings
from django.template import Context, Engine
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

import similarity
from plagcheck.cli.scanning import Scan
from plagcheck.display import wording
from plagcheck.display.comparison import Comparison, Work
from plagcheck.display.papers import Paper

PACKAGE = Path(__file__).resolve().parent.parent
STATIC = PACKAGE / "static" / "plagcheck"


def as_html(scan: Scan) -> str:
    if not settings.configured:
        settings.configure(LANGUAGE_CODE="en")
        django.setup()
    style = "".join((STATIC / name).read_text(encoding="utf-8") for name in ("base.css", "review.css"))
    script = (STATIC / "comparison.js").read_text(encoding="utf-8")
    report, comparisons = scan.report, _comparisons(scan)
    flagged, own_work = comparisons[: len(report.pairs)], comparisons[len(report.pairs) :]
    tables = [
        (_("Pairs to look at"), flagged),
        (_("Probably own earlier work"), [c for c in own_work if scan.is_provisional(c.finding)]),
        (_("Own earlier work"), [c for c in own_work if not scan.is_provisional(c.finding)]),
    ]
    context = {
        "scan": scan,
        "submissions": report.submissions,
        "pairs": flagged,
        "tables": [(title, listed) for title, listed in tables if listed],
        "pages": list(zip_longest(comparisons, comparisons[1:])),
        "groups": [group for group in report.groups if len(group) > 2],
        "warnings": [(s.name, alert) for s in report.submissions for alert in scan.warnings(s)],
        "style": mark_safe(style),
        "script": mark_safe(script),
        "policy": f"default-src 'none'; img-src data:; style-src {_hash(style)}; script-src {_hash(script)}",
    }
    # A wheel carries the templates inside the package; a checkout has them beside it.
    folder = next(path for path in (PACKAGE / "templates", PACKAGE.parent / "templates") if path.is_dir())
    engine = Engine(dirs=[str(folder)], builtins=["django.templatetags.i18n"])
    return engine.get_template("review/report.html").render(Context(context))


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def _comparisons(scan: Scan) -> list[Comparison]:
    handouts = [reading.text for reading in scan.handouts.values()]
    warnings = {s.name: [alert.message for alert in scan.warnings(s)] for s in scan.report.submissions}

    @cache
    def papers(name: str) -> list[Paper]:
        return [
            Paper(
                key=document.name,
                file_name=document.name,
                content=document.text,
                page_starts=scan.readings[name][document.name].page_starts,
                regions=similarity.regions(document.text, handouts=handouts, options=scan.options),
                question=document.question,
            )
            for document in scan.works[name].documents
        ]

    return [
        Comparison(
            a=Work(pair.a, papers(pair.a), pair.share_a, warnings=warnings.get(pair.a, [])),
            b=Work(pair.b, papers(pair.b), pair.share_b, warnings=warnings.get(pair.b, [])),
            finding=pair,
            sentence=wording.sentence(pair, scan.report.typical_words),
            score=pair.score,
            prefix=f"p{number}-",
        )
        for number, pair in enumerate([*scan.report.pairs, *scan.report.own_work], 1)
    ]
