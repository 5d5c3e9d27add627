"""The server as a user starts it, and whom it answers."""

import http.client
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import psutil
import pytest
from werkzeug.test import Client
from werkzeug.wrappers import Response

from analysis.lab.guard import guarded
from analysis.lab.uploads import MAX_REQUEST_BYTES


def fetch(address, path=None, method="GET", body=None, **headers):
    parts = urlsplit(address)
    connection = http.client.HTTPConnection(parts.hostname, parts.port)
    connection.request(method, path or parts.path, body, headers)
    response = connection.getresponse()
    return response.status, response.read().decode(), response.headers


def test_it_listens_on_loopback_needs_its_token_and_ends_cleanly(process):
    first = process.start()
    sockets = psutil.Process(process.running.pid).net_connections()
    assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}
    bench = fetch(first)[2]["Location"]
    status, page, headers = fetch(first, bench)
    assert (status, "anasim lab" in page) == (200, True)
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert [fetch(first, path)[0] for path in ("/", "/bench/", "/static/lab.js")] == [403] * 3

    process.running.terminate()
    assert process.running.wait() == 130 or sys.platform == "win32"
    second = process.start("--port", str(urlsplit(first).port))
    assert (fetch(first, bench)[0], fetch(second)[0]) == (403, 302)


@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [
        ("/secret/x", {"Host": "127.0.0.1:5000"}, 200),
        ("/secret/x", {"Host": "LOCALHOST:5000", "Origin": "http://localhost:5000"}, 200),
        ("/x", {"Host": "127.0.0.1:5000"}, 403),
        ("/secre/x", {"Host": "127.0.0.1:5000"}, 403),
        ("/secrets/x", {"Host": "127.0.0.1:5000"}, 403),
        ("/s\N{LATIN SMALL LETTER E WITH ACUTE}cret/x", {"Host": "127.0.0.1:5000"}, 403),
        ("/secret/x", {"Host": "other.test:5000"}, 403),
        ("/secret/x", {"Host": "127.0.0.1:5001"}, 403),
        ("/secret/x", {"Host": "127.0.0.1:5000", "Origin": "http://other.test"}, 403),
        ("/secret/x", {"Host": "127.0.0.1:5000", "Origin": "http://127.0.0.1:5001"}, 403),
        ("/secret/x", {"Host": "127.0.0.1:5000", "Origin": "null"}, 403),
    ],
)
def test_the_guard(path, headers, status):
    client = Client(guarded(Response("inside"), 5000, "secret"))
    for response in (client.get(path, headers=headers), client.post(path, headers=headers)):
        assert (response.status_code, response.text == "inside") == (status, status == 200)


def test_a_port_in_use_is_named_and_nothing_is_written(command, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        status, out, error = command(f"lab --port {port} --no-browser")
    assert (status, out, list(tmp_path.iterdir())) == (2, "", [])
    assert f"port {port} is in use" in error


def test_a_folder_has_one_lab(lab, command):
    status, _, error = command("lab --no-browser")
    assert (status, "--folder anasim-lab is being written by another process" in error) == (2, True)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--port 70000", "--port must be"),
        ("--folder a.txt", "is a file"),
        ("--folder ''", "--folder is empty"),
    ],
)
def test_bad_options(command, write, options, cause):
    write("a.txt", "kept")
    status, _, error = command(f"lab --no-browser {options}")
    assert (status, cause in error) == (2, True)


def test_an_oversized_request_is_told_so(client):
    response = client.post("/", data={"file": "x" * MAX_REQUEST_BYTES})
    assert (response.status_code, "up to 10 MB" in response.text) == (413, True)


def test_other_commands_load_nothing_of_the_lab(tmp_path):
    script = "import cli, sys; cli.main(['run', '--games=2', '--no-report']); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    loaded = set(done.stdout.split())
    assert "analysis.commands.run" in loaded
    assert not {"analysis.lab", "flask", "werkzeug", "waitress"} & loaded
