from click.testing import CliRunner

from plagcheck.cli import main
from tests.intake.making import lines, pdf, run, word_xml


def extract(path, content):
    path.write_bytes(content)
    return CliRunner().invoke(main, ["extract", str(path)])


def test_the_text_goes_to_stdout_and_warnings_to_stderr(tmp_path):
    result = extract(tmp_path / "a.docx", word_xml(f"<w:p>{run('Café')}{run('secret', '<w:vanish/>')}</w:p>"))
    assert (result.exit_code, result.stdout_bytes) == (0, "Café\n".encode())
    assert "hidden text" in result.stderr and "secret" in result.stderr


def test_a_refusal_gives_its_reason_and_fails(tmp_path):
    result = extract(tmp_path / "a.pdf", pdf(lines("Text"), encrypt="key"))
    assert (result.exit_code, result.stdout) == (1, "")
    assert "a.pdf: It is locked with a password" in result.stderr


def test_a_bad_limit_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAGCHECK_MAX_WORDS", "-1")
    assert "PLAGCHECK_MAX_WORDS must be" in extract(tmp_path / "a.txt", b"Text").stderr
