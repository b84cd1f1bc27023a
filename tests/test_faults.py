"""Whatever stops a build, the output folder holds the old dataset or the new one, whole."""

import os
import shutil
import signal
import subprocess
import sys

import pytest
from benchmarks.corpus import WARSHEET

from tests.support import RAW, build, copy_of_raw, edit, run, snapshot, write
from warsheet.system.replace import locked, replace_files

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux signals and limits")

# Runs the command, and does `fault` at the Nth change to the file system below the working folder.
STOPPED = """
import errno, os, signal, sys
from warsheet.cli import main
left, root = int(sys.argv.pop(1)), sys.argv.pop(1)
def hook(event, arguments):
    global left
    changes = event in ("os.rename", "os.link", "os.mkdir", "os.remove", "os.rmdir", "shutil.copymode")
    if changes or (event == "open" and arguments[2] & os.O_CREAT):
        if root in os.path.abspath(str(arguments[0])):
            left -= 1
            if left == 0:
                {fault}
sys.addaudithook(hook)
main()
"""
FAULTS = {
    "kill": "os.kill(os.getpid(), signal.SIGKILL)",
    "interrupt": "raise KeyboardInterrupt",
    "full disk": "raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))",
}


@pytest.fixture(scope="module")
def changed(tmp_path_factory):
    """Other input, and its dataset."""
    folder = tmp_path_factory.mktemp("changed")
    raw = copy_of_raw(folder)
    edit(raw / "export-wh40k-10e" / "Datasheets_models_cost.csv", "|55|", "|65|")
    (raw / "dumps" / "ferry-crew-11e.md").unlink()
    return raw, snapshot(build(folder / "output", raw))


def visible(folder):
    return {name: data for name, data in snapshot(folder).items() if not name.startswith(".warsheet")}


@pytest.mark.parametrize("inside", [False, True], ids=["exchange", "journal"])
@pytest.mark.parametrize("fault", FAULTS)
def test_a_build_stopped_at_any_step(samples, changed, tmp_path, fault, inside):
    raw, new = changed
    old, outcomes = snapshot(samples), set()
    for step in range(1, 200, 1 if os.environ.get("WARSHEET_TEST_EVERY_STEP") else 6):
        output = shutil.copytree(samples, tmp_path / str(step) / "output")
        command = [sys.executable, "-c", STOPPED.format(fault=FAULTS[fault]), str(step), output.parent, "build", raw]
        done = subprocess.run(
            [*command, "-o", output, "-j", "1"], cwd=output if inside else None, capture_output=True, text=True
        )
        assert "Traceback" not in done.stderr
        if inside:
            run("validate", output, "-j", 1)  # whichever command comes next finishes a complete journal
        assert visible(output) in (old, new), step
        outcomes.add(visible(output) == new)
        if done.returncode == 0 and (fault != "full disk" or step > 60):
            break
    assert outcomes == {False, True}
    assert visible(build(tmp_path / "1" / "output", raw)) == new
    assert os.listdir(tmp_path / "1") == ["output"]  # noqa: PTH208


def test_a_file_that_cannot_grow(samples, changed, tmp_path):
    import resource

    output = shutil.copytree(samples, tmp_path / "output")
    error = run(
        "build",
        changed[0],
        "-o",
        output,
        expect=1,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_000,) * 2),
    )
    assert "File too large" in error.stderr and snapshot(output) == snapshot(samples)


def test_a_worker_that_dies(samples, changed, tmp_path):
    dying = "import os, warsheet.builder.documents, warsheet.cli; warsheet.builder.documents.load = lambda _: os.kill(os.getpid(), 9); warsheet.cli.main()"
    output = shutil.copytree(samples, tmp_path / "output")
    done = subprocess.run(
        [sys.executable, "-c", dying, "build", changed[0], "-o", output, "-j", "2"], capture_output=True, text=True
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1) and "worker process died" in done.stderr
    assert snapshot(output) == snapshot(samples)


def test_builds_at_once(samples, changed, tmp_path):
    commands = [[*WARSHEET, "build", raw, "-o", tmp_path / "output", "-j", "1"] for raw in (RAW, changed[0]) * 2]
    processes = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for command in commands]
    assert [process.wait() for process in processes] == [0] * 4
    assert snapshot(tmp_path / "output") in (snapshot(samples), changed[1])


def test_builds_take_turns_whatever_their_temporary_folders(samples, changed, tmp_path):
    output = shutil.copytree(samples, tmp_path / "output")
    (tmp_path / "other").mkdir()
    announcing = "import filelock, warsheet.cli; take = filelock.FileLock.acquire; filelock.FileLock.acquire = lambda lock: (print(flush=True), take(lock)); warsheet.cli.main()"
    command = [sys.executable, "-c", announcing, "build", changed[0], "-o", output, "-j", "1"]
    with locked(output):
        replace_files(output, {"notes.txt": b"mine"}, set())  # the lock outlasts an exchange of the folder
        process = subprocess.Popen(
            command, env=os.environ | {"TMPDIR": str(tmp_path / "other")}, stdout=subprocess.PIPE
        )
        process.stdout.readline()
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(1)
        assert visible(output) == snapshot(samples) | {"notes.txt": b"mine"}
    process.communicate(timeout=60)
    assert snapshot(output) == changed[1] | {"notes.txt": b"mine"}


def test_a_lock_leaves_nothing_behind(tmp_path):
    with locked(tmp_path / "new" / "output"), locked(tmp_path / "new" / "output"):
        assert snapshot(tmp_path)
    assert list(tmp_path.iterdir()) == []


def started(tmp_path):
    """A `parse` with two workers that has begun to print, and has more to print than a pipe holds."""
    text = (RAW / "dumps" / "lantern-guard.txt").read_text(encoding="utf-8")
    folder = write(tmp_path, {f"{number}.txt": text for number in range(100)})
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    # A job that a shell put in the background ignores Ctrl-C, and would pass that on.
    own_group = {
        "start_new_session": True,
        "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    }
    process = subprocess.Popen([*WARSHEET, "parse", "--jsonl", folder, "-j", "2"], **pipes, **own_group)
    assert process.stdout.readline()
    return process


def test_ctrl_c_ends_quietly(tmp_path):
    process = started(tmp_path)
    os.killpg(process.pid, signal.SIGINT)
    assert (process.communicate(timeout=60)[1].strip(), process.returncode) == (b"", 130)


def test_a_closed_pipe_ends_quietly(tmp_path):
    process = started(tmp_path)
    process.stdout.close()
    assert process.wait(60) in (1, 141) and process.stderr.read() == b""


def test_workers_do_not_outlive_a_killed_parent(tmp_path):
    process = started(tmp_path)
    process.kill()
    assert process.communicate(timeout=60)[1] == b""  # the pipes close only when the workers have gone


DIES_SENDING = """
import os, signal, sys
from multiprocessing.connection import Connection
from warsheet.diagnostics import WarsheetError
from warsheet.system.workers import run_all

def send_half(connection, data):
    os.write(connection.fileno(), (1000).to_bytes(4) + b"half")
    os.kill(os.getpid(), signal.SIGKILL)

def work(task):
    if task == 0:
        Connection._send_bytes = send_half
    return task

try:
    list(run_all(work, range(4), jobs=2))
except WarsheetError as error:
    sys.exit(str(error))
"""


def test_a_worker_that_dies_in_the_middle_of_its_answer():
    done = subprocess.run([sys.executable, "-c", DIES_SENDING], capture_output=True, text=True, timeout=20)
    assert done.stderr.startswith("a worker process died")
