import sys

from django.conf import settings

from tests.config.commands import complaint, kareta


def test_kareta_and_manage_py_list_the_same_commands(tmp_path):
    manage_py = (sys.executable, settings.BASE_DIR / "manage.py")
    listed = kareta(tmp_path, "help", "--commands").stdout
    assert kareta(tmp_path, "help", "--commands", program=manage_py).stdout == listed
    assert {"serve", "audit", "replay", "simulate", "reset_link"} <= set(listed.split())


def test_help_knows_a_command_by_its_hyphens_and_makes_no_data_folder(tmp_path):
    assert "one-time link" in kareta(tmp_path / "data", "help", "reset-link").stdout
    assert not (tmp_path / "data").exists()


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
