"""Neuroplane as a user installs it: outside the checkout, with only the dependencies that it declares."""

import shutil
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from playwright.sync_api import expect

from tests.support.server import ROOT, Server


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=600, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def uv(*arguments):
    run(sys.executable, "-m", "uv", *arguments)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The files as they are now, committed or not, in a repository of their own."""
    folder = tmp_path_factory.mktemp("repository")
    for name in run("git", "ls-files", "-z", "-co", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false")
    run("git", *author, "commit", "--message", "Snapshot", cwd=folder)
    return folder


def wheel(repository, folder):
    uv("build", "--out-dir", folder, repository)  # By way of the source archive, which is thus checked too.
    return next(folder.glob("*.whl"))


def git_url(repository, folder):
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_serves_the_page(source, repository, tmp_path, new_page):
    uv("venv", "--python", sys.executable, tmp_path / "venv")
    pins = ROOT / "requirements/run.txt"
    uv("pip", "install", "--python", tmp_path / "venv", "--constraints", pins, source(repository, tmp_path))

    with Server(command=[tmp_path / "venv/bin/neuroplane"], cwd=tmp_path, PYTHONPATH="") as server:
        page = new_page(server)
        page.goto("/?preset=penguins")
        page.get_by_role("button", name="Train", exact=True).click()
        expect(page.get_by_test_id("epoch")).not_to_have_text("0")
        page.close()
        lesson = server.http.get("/api/lessons").json()[0]["id"]
        assert server.http.get(f"/lessons/{lesson}").is_success


@pytest.mark.parametrize("pins", ["run", "test"])
def test_the_pins_satisfy_pyproject(pins):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    wanted = project["project"]["dependencies"] + (
        project["dependency-groups"]["dev"] if pins == "test" else []
    )
    lines = (ROOT / f"requirements/{pins}.txt").read_text("utf-8").splitlines()
    pinned = [line.split()[0].split("==") for line in lines if not line.startswith("#")]
    for requirement in map(Requirement, wanted):
        versions = [version for name, version in pinned if name == canonicalize_name(requirement.name)]
        assert versions, f"{requirement} is not pinned: run scripts/pin"
        assert all(version in requirement.specifier for version in versions), "run scripts/pin"
