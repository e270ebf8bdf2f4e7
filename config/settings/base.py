"""What is the same wherever Kareta runs."""

from pathlib import Path

BASE_DIR = Path(__file__).resolve().parents[2]
INSTALLED_APPS = ["tables"]
USE_TZ = True
