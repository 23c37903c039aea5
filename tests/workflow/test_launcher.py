"""The launcher's set-up, in a copy of it, on a PATH that has no Python and only stand-ins for installers."""

import shutil
import subprocess

import pytest

from ecbench import locations

BASIC_TOOLS = ["bash", "cat", "cmp", "cp", "dirname", "env", "flock", "mkdir", "readlink", "rm"]


@pytest.fixture
def launch(tmp_path):
    root, tools = tmp_path / "a checkout", tmp_path / "bin"
    shutil.copytree(locations.ROOT / "workflow/launcher", root / "workflow/launcher")
    for name in ("ecbench", "environment.yml"):
        shutil.copy(locations.ROOT / name, root)
    tools.mkdir()
    for name in BASIC_TOOLS:
        (tools / name).symlink_to(shutil.which(name))

    def run(stand_ins):
        for name, body in stand_ins.items():
            (tools / name).write_text(f"#!{tools}/bash\n{body}\n")
            (tools / name).chmod(0o755)
        line = [root / "ecbench", "report", "results"]
        done = subprocess.run(line, env={"PATH": str(tools)}, cwd=tmp_path, capture_output=True, text=True)
        assert (done.returncode, done.stdout) == (1, "")
        return done.stderr

    return run


def test_with_no_installer_it_names_what_is_missing(launch):
    assert "missing: python3 python3-venv" in launch({})


def test_it_says_what_it_installs_and_report_asks_for_no_compiler(launch):
    said = launch({"apt-get": 'echo "apt-get $*" >&2', "sudo": '[[ $1 == -n ]] || exec "$@"'})
    assert "installing Debian's packages: python3 python3-venv ca-certificates\n" in said
    assert "apt-get install" in said


def test_where_debians_packages_fail_it_turns_to_conda(launch, tmp_path):
    said = launch({"apt-get": "exit 100", "mamba": 'printf "<%s>" "$@" >&2; exit 1'})
    assert f"<--prefix><{tmp_path}/a checkout/.conda>" in said
    assert "mamba could not create the environment" in said
