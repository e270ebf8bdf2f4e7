import pytest
from django.db import connection

from backups import daily


@pytest.fixture
def data_folder(real_db, settings, tmp_path, monkeypatch):
    settings.DATA_FOLDER = tmp_path / "site"
    settings.DATA_FOLDER.mkdir()
    monkeypatch.setattr(daily, "_retry", daily._Retry())
    return settings.DATA_FOLDER


@pytest.fixture
def new_site(data_folder):
    """Somewhere to restore to. Other tests' threads keep the usual SQLite file open."""
    if connection.vendor == "postgresql":
        yield None
        return
    database, usual = data_folder / "kareta.sqlite3", connection.settings_dict["NAME"]
    connection.close()
    connection.settings_dict["NAME"] = database
    yield database
    connection.close()
    connection.settings_dict["NAME"] = usual
