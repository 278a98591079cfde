"""A scan as JSON."""

from dataclasses import fields

import orjson

from plagcheck.cli.scanning import Scan
from similarity.results import Pair

_PAIR_FIELDS = [field.name for field in fields(Pair)]


def as_json(scan: Scan) -> bytes:
    report = scan.report
    document = {
        "submissions": [
            {
                "name": submission.name,
                "files": submission.files,
                "words": submission.words,
                "highest_score": submission.highest_score,
                "warnings": scan.warnings(submission),
            }
            for submission in report.submissions
        ],
        "pairs": [_pair(scan, pair) for pair in report.pairs],
        "own_work": [_pair(scan, p) | {"provisional": scan.is_provisional(p)} for p in report.own_work],
        "groups": report.groups,
        "common_passages": report.common_passages,
        "not_checked": scan.not_checked,
        "notes": scan.notes,
        "options": scan.options,
    }
    return orjson.dumps(document, option=orjson.OPT_SERIALIZE_NUMPY)


def _pair(scan: Scan, pair: Pair) -> dict[str, object]:
    measures = {name: getattr(pair, name) for name in _PAIR_FIELDS}
    return measures | {"b_role": scan.works[pair.b].role, "explanation": scan.explain(pair)}
