"""Why a file is not checked. Every reason names the cause and the way out."""

from plagcheck.intake.limits import Limits, size_in_words, variable
from plagcheck.intake.records import Cause, Refusal

ASK_AGAIN = "Ask for it as a Word or PDF file."


class Unreadable(Exception):
    """Raised by code that knows what is wrong with a file, but not what the file is called."""

    def __init__(self, cause: Cause, reason: str) -> None:
        super().__init__(reason)
        self.cause: Cause = cause
        self.reason = reason

    def of(self, file: str) -> Refusal:
        return Refusal(file, self.cause, self.reason)


def password() -> Unreadable:
    return Unreadable("password", "It is locked with a password. Ask for a copy saved without one.")


def no_text() -> Unreadable:
    return Unreadable("no_text", "There is no text in it. Ask whether the right file was handed in.")


def empty_folder() -> Unreadable:
    return Unreadable("no_text", "It holds no files, so no text. Ask whether the work was handed in.")


def needs_ocr() -> Unreadable:
    return Unreadable(
        "needs_ocr",
        "It is a scan or a photo, with no text layer. "
        "Install Tesseract to have it read, or ask for the typed original.",
    )


def only_hidden_text() -> Unreadable:
    return Unreadable(
        "no_text", "There is no text in it but hidden text. Open it and select all to see that."
    )


def illegible() -> Unreadable:
    return Unreadable(
        "no_text",
        "Tesseract found no text that it could read in this scan or photo. "
        "Ask for the typed original, or a sharper copy.",
    )


def damaged() -> Unreadable:
    return Unreadable("damaged", "It is damaged or incomplete. Download it again, or ask for a new copy.")


def inaccessible(error: OSError) -> Unreadable:
    return Unreadable("damaged", f"It could not be opened ({error.strerror}). Put that right and try again.")


def unsupported(what: str, way_out: str = ASK_AGAIN) -> Unreadable:
    return Unreadable("unsupported", f"It is {what}, which cannot be read. {way_out}")


def unknown_format() -> Unreadable:
    return unsupported("in a format that is not known")


def apple_document() -> Unreadable:
    return unsupported(
        "an Apple Pages, Keynote or Numbers file", "Open it there and choose File > Export To > PDF."
    )


def google_link() -> Unreadable:
    return Unreadable(
        "unsupported",
        "It is only a link to a Google Docs file. Open that and choose File > Download > Microsoft Word.",
    )


def link() -> Unreadable:
    return Unreadable(
        "unsupported", "It is only a link to a web page. Follow it, save the work as a file and add that."
    )


def over_limit(field: str, limits: Limits) -> Unreadable:
    """The refusal for passing the limit in this field of `Limits`."""
    value = getattr(limits, field)
    cause, way_out = {
        "file_bytes": ("It is larger than {}", "Ask for a smaller copy"),
        "upload_bytes": ("It takes the upload past {}", "Add it in smaller parts"),
        "unpacked_bytes": ("Unpacked, it takes the upload past {}", "Add it in smaller parts"),
        "files": ("It takes the upload past {} files", "Add it in smaller parts"),
        "zip_depth": ("It is a zip nested more than {} deep", "Unpack it first"),
        "words": ("It is longer than {} words", "Split it"),
        "read_seconds": ("Reading it took over {} seconds", "Ask for a simpler copy"),
        "read_bytes": ("Reading it needs over {} of memory", "Ask for a simpler copy"),
    }[field]
    amount = size_in_words(value) if field.endswith("_bytes") else f"{value:,}"
    return Unreadable("limit", f"{cause.format(amount)}. {way_out}, or raise {variable(field)}.")


def crashed(limits: Limits) -> Unreadable:
    """A parser in C or Rust ends the same way whether it meets a fault or runs out of memory."""
    return Unreadable(
        "damaged",
        f"It is damaged, or needs over {size_in_words(limits.read_bytes)} of memory to read. "
        "Ask for a new copy.",
    )
