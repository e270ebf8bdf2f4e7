"""Keeping a file between its preview and its import."""

from django.db import transaction
from django.utils import timezone

from accounts.access import require_role
from accounts.models import Member, Role
from sheets.models import Upload
from sheets.reading.grids import require_size

MAX_KEPT = 10


@transaction.atomic
def keep(director: Member, kind: str, content: bytes, file_name: str = "") -> Upload:
    require_role(director, Role.DIRECTOR)
    require_size(len(content))
    earlier = Upload.objects.filter(club=director.club).order_by("-pk")
    earlier.filter(pk__in=list(earlier.values_list("pk", flat=True)[MAX_KEPT - 1 :])).delete()
    return earlier.create(club=director.club, kind=kind, content=content, file_name=file_name)


def forget(upload: Upload) -> None:
    upload.delete()


def forget_old() -> None:
    Upload.objects.filter(created_at__lt=timezone.now() - Upload.LIFETIME).delete()
