"""Tables, links and exports through HTTP and the command."""

import io
import json
import subprocess
import sys
import zipfile

import pytest

from app.exchange.formats import MEDIA_TYPES
from tests.support.server import ROOT
from tests.support.workbooks import workbook

ROWS = [["Größe", "Alter", "Art"], *([i * 0.5, i * i % 11, "groß" if i > 11 else "klein"] for i in range(24))]
TABLE = "\n".join(",".join(map(str, row)) for row in ROWS).encode()


def command(*arguments, given=b""):
    return subprocess.run(
        [sys.executable, "-m", "app", *arguments], input=given, capture_output=True, cwd=ROOT
    )


@pytest.mark.parametrize("content", [TABLE, workbook(Daten=ROWS)], ids=["text", "workbook"])
def test_http_and_the_command_read_a_table_alike(server, content):
    reply = server.http.post("/api/tables?target=Art&features=1,Alter", content=content).json()
    printed = command("import", "-", "--target", "3", "--features", "größe,2", given=content)
    assert json.loads(printed.stdout) == reply["experiment"]
    assert printed.stderr.decode().splitlines() == reply["notes"]
    report = server.http.post("/api/train", json={"experiment": reply["experiment"], "epochs": 200}).json()
    assert report["learn"]["miss"] == 0


def test_empty_choices_are_guessed(server):
    data = server.http.post("/api/tables?target=&features=", content=TABLE).json()["experiment"]["data"]
    assert (data["feature_names"], data["class_names"]) == (["Größe", "Alter"], ["groß", "klein"])


def test_a_wrong_table_gets_one_message(server):
    content = TABLE.replace(b"1.5,9,", b"1.5,")
    reply, printed = server.http.post("/api/tables", content=content), command("import", "-", given=content)
    message = "line 5: expected 3 values, as in the header, but found 2"
    assert (reply.status_code, reply.json()["detail"]) == (422, message)
    assert (printed.returncode, printed.stdout, printed.stderr.decode()) == (
        1,
        b"",
        f"neuroplane: {message}\n",
    )


def test_a_table_of_the_most_rows_allowed(server):
    content = "x,y,side\n" + "".join(f"{i * 0.001},{i % 97},{'ab'[i % 2]}\n" for i in range(50_000))
    data = server.http.post("/api/tables", content=content).json()["experiment"]["data"]
    assert (len(data["learn"]["x"]), len(data["test"]["x"])) == (37_500, 12_500)


def test_an_oversized_file_is_refused(start_server):
    reply = start_server(max_bytes=100).http.post("/api/tables", content=TABLE)
    assert reply.status_code == 413 and "limit of 100 bytes" in reply.json()["detail"]


def test_a_workbook_that_unpacks_to_too_much_is_refused(server):
    file = io.BytesIO(workbook(Daten=ROWS))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 2**26)
    detail = server.http.post("/api/tables", content=file.getvalue()).json()["detail"]
    assert "more than the limit of 33,554,432" in detail


def test_a_workbook_with_one_far_off_cell_is_refused_and_the_server_lives(start_server):
    server = start_server(isolated_bytes=300 * 2**20)
    far = workbook(
        S='<row r="1"><c r="A1"><v>1</v></c></row><row r="99999"><c r="ZZ99999"><v>2</v></c></row>'
    )
    reply = server.http.post("/api/tables", content=far)
    assert reply.status_code == 422 and "limit" in reply.json()["detail"]
    assert server.http.post("/api/tables", content=TABLE).is_success


def test_a_link_from_one_server_opens_on_another(server, start_server):
    other = start_server(public_url="https://example.org/np")
    saved = server.http.post("/api/train", json={"experiment": {}, "epochs": 3}).json()["experiment"]
    link = other.http.post("/api/links", json=saved).json()
    assert link["url"].startswith("https://example.org/np/#experiment=") and link["address"]["notice"] is None
    assert server.http.post("/api/open", content=link["url"]).json() == saved


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"version": 7}', "saved by a newer Neuroplane"),
        ('{"network": {"weights": [[[1]]]}}', "network.weights"),
        ('{"seed": ', "Invalid JSON"),
        ("#experiment=eNoL", "cut short"),
    ],
)
def test_what_cannot_be_opened_says_why(server, content, cause):
    reply = server.http.post("/api/open", content=content)
    assert reply.status_code == 422 and cause in reply.json()["detail"]


@pytest.mark.parametrize("format", ["numpy", "onnx", "history"])
def test_http_and_the_command_export_alike(server, format):
    reply = server.http.post(f"/api/export/{format}?epochs=2", json={"data": {"count": 20}})
    printed = command("export", "-", "--as", format, "--epochs", "2", given=b'{"data": {"count": 20}}')
    assert (reply.status_code, reply.headers["content-type"]) == (200, MEDIA_TYPES[format])
    assert printed.stdout == reply.content


def test_the_commands_chain():
    report = command("train", "-", "--epochs", "2", given=command("import", "-", given=TABLE).stdout).stdout
    link = command("link", "-", given=report)
    assert b"only on this computer" in link.stderr
    assert json.loads(command("export", "-", given=link.stdout).stdout) == json.loads(report)["experiment"]
