import shlex
import sys
import tomllib

import pytest
from django.conf import settings
from django.core.management import CommandError

from config.commands import Commands
from tests.config.commands import complaint, kareta

SWITCHED_OFF = {"changepassword", "createsuperuser"}
OURS = {
    path.stem.replace("_", "-")
    for path in settings.BASE_DIR.glob("*/management/commands/[a-z]*.py")
} - SWITCHED_OFF


def test_help_lists_our_commands_first_and_the_version_is_ours(tmp_path):
    ours, djangos = kareta(tmp_path / "data", "--help").stdout.split("Django's commands:")
    assert ours.split("Commands:")[1].split()[0] == "serve"
    assert [name for name in OURS if f"\n  {name} " not in ours] == []
    assert "migrate" in djangos
    project = tomllib.loads((settings.BASE_DIR / "pyproject.toml").read_text())["project"]
    assert kareta(tmp_path / "data", "--version").stdout == project["version"] + "\n"
    assert "--settings" not in kareta(tmp_path / "data", "serve", "--help").stdout
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("name", sorted(OURS))
def test_every_command_has_an_example_that_it_accepts(name):
    commands = Commands(["kareta"])
    command = commands.fetch_command(name)
    example = command.help.partition("Example: ")[2]
    assert shlex.split(example)[:2] == ["kareta", name]
    assert example in commands.main_help_text()
    command.create_parser("kareta", name).parse_args(shlex.split(example)[2:])


def test_a_worker_without_redis_says_who_does_its_work(tmp_path):
    assert "`kareta serve` does this work" in complaint(kareta(tmp_path, "worker"))


def test_a_name_is_printed_whatever_the_code_page(tmp_path):
    line = complaint(kareta(tmp_path, "replay", "Łódź.phh", PYTHONIOENCODING="cp1252"))
    assert "Łódź.phh" in line


def test_kareta_and_manage_py_list_the_same_commands(tmp_path):
    manage_py = (sys.executable, settings.BASE_DIR / "manage.py")
    listed = kareta(tmp_path, "help", "--commands").stdout
    assert kareta(tmp_path, "help", "--commands", program=manage_py).stdout == listed
    assert {"serve", "audit", "replay", "simulate", "reset-link"} <= set(listed.split())


def test_help_knows_a_command_by_its_hyphens_and_makes_no_data_folder(tmp_path):
    assert "one-time link" in kareta(tmp_path / "data", "help", "reset-link").stdout
    assert not (tmp_path / "data").exists()


@pytest.mark.thorough
def test_replay_and_simulate_make_no_data_folder(tmp_path):
    folder, hands = tmp_path / "data", tmp_path / "hands.phhs"
    assert kareta(folder, "simulate", "--players", 2, "--seed", 1, "--hands", hands).returncode == 0
    assert kareta(folder, "replay", hands).returncode == 0
    assert not folder.exists()


def test_audit_does_not_pass_a_site_that_is_not_there(tmp_path):
    result = kareta(tmp_path, "audit")
    assert "empty or out of date" in complaint(result)
    assert result.returncode == 2


def test_an_unusable_data_folder_gets_one_line(tmp_path):
    (tmp_path / "a file").touch()
    assert "Set KARETA_DATA" in complaint(kareta(tmp_path / "a file" / "data", "serve"))


def test_a_bad_variable_gets_one_line_from_any_command(tmp_path):
    assert "KARETA_URL must" in complaint(kareta(tmp_path, "serve", KARETA_URL="poker.example"))
    assert "DATABASE_URL must" in complaint(kareta(tmp_path, "migrate", DATABASE_URL="mysql://"))


@pytest.mark.parametrize(
    ("arguments", "words", "code"),
    [
        (["restore", "--check", "nowhere.kareta"], "nowhere.kareta", 1),
        (["demo", "--weeks", "99"], "--weeks must be 1 to 20", 2),
        (["changepassword"], "Run `kareta reset-link", 1),
    ],
)
def test_every_refusal_has_one_plain_form(capsys, monkeypatch, arguments, words, code):
    monkeypatch.setattr("django.db.connections.close_all", lambda: None)
    command = Commands(["kareta"]).fetch_command(arguments[0])
    command.requires_system_checks = []
    with pytest.raises(SystemExit) as stopped:
        command.run_from_argv(["kareta", *arguments])
    said = capsys.readouterr().err
    assert (said[:8], words in said, "Error" in said) == ("kareta: ", True, False)
    assert stopped.value.code == code
    with pytest.raises(CommandError):
        command.run_from_argv(["kareta", *arguments, "--traceback"])


def test_flush_is_neither_offered_nor_run():
    commands = Commands(["kareta"])
    assert "flush" not in commands.main_help_text()
    with pytest.raises(SystemExit, match="would erase every club"):
        commands.fetch_command("flush")
