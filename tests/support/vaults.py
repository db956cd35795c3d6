"""Writing notes to import, and running the command on them."""

import io
import re
import zipfile

from click.testing import CliRunner

from screens.cli.commands import tablebook


def run(*words, status=0, input=None):
    result = CliRunner().invoke(tablebook, list(map(str, words)), input=input)
    assert result.exit_code == status, result.output
    return result.stdout + result.stderr


def folder(path, notes):
    for name, content in notes.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def zipped(notes):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in notes.items():
            archive.writestr(name, content)
    return data.getvalue()


def titles(name="C"):
    return re.findall(r"^#+ (Session .*)", run("export", name), re.MULTILINE)
