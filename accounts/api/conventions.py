"""What all of the REST API shares."""

import re
from typing import Any

from django.http import Http404
from rest_framework import exceptions, pagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import exception_handler

_ID = re.compile("[0-9]{1,18}")


class Pagination(pagination.CursorPagination):
    page_size = 50
    ordering = "-id"

    def decode_cursor(self, request: Request) -> pagination.Cursor | None:
        cursor = super().decode_cursor(request)
        if cursor and cursor.position is not None and not _ID.fullmatch(str(cursor.position)):
            raise exceptions.NotFound(self.invalid_cursor_message)
        return cursor


def describe_error(error: Exception, context: dict[str, Any]) -> Response | None:
    """Give every error one shape: ``{"error": {"code": ..., "message": ...}}``."""
    if isinstance(error, Http404):
        error = exceptions.NotFound()  # Django's own message names the model that was asked
    response = exception_handler(error, context)
    if response is not None:
        detail = response.data["detail"]
        response.data = {"error": {"code": detail.code, "message": detail}}
    return response
