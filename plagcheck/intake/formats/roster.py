"""Gradescope's submission_metadata.yml."""

from plagcheck.intake.formats.source import Source
from plagcheck.intake.text import clean_name


def submitters(source: Source) -> dict[str, list[dict[str, str]]]:
    """For each submission's folder or file: the name, sid and email of its students, and its time."""
    import yaml

    # The base loader makes only strings, lists and dicts.
    listing = yaml.load(source.text, Loader=getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    return {
        clean_name(submission): [
            {key: _field(person, key) for key in ("name", "sid", "email")}
            | {"time": _field(details, "created_at")}
            for person in details.get(":submitters") or details.get("submitters") or ()
        ]
        for submission, details in listing.items()
    }


def _field(mapping: dict[str, object], key: str) -> str:
    value = mapping.get(f":{key}", mapping.get(key))
    return clean_name(value).strip() if isinstance(value, str) else ""
