from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.backups.keep import KEPT

KEPT_BACKUP = KEPT / "0.1.0.kareta"


def run(*arguments):
    call_command(*map(str, arguments), stdout=(output := StringIO()))
    return output.getvalue()


def refusal(*arguments):
    with pytest.raises(CommandError) as caught:
        run(*arguments)
    return str(caught.value)


def backups_in(data_folder, kind=""):
    return sorted((data_folder / "backups").glob(f"{kind}*.kareta*"))
