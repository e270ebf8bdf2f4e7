"""What all of the REST API shares."""

from typing import Any

from rest_framework import pagination
from rest_framework.response import Response
from rest_framework.views import exception_handler


class Pagination(pagination.CursorPagination):
    page_size = 50
    ordering = "-id"


def describe_error(error: Exception, context: dict[str, Any]) -> Response | None:
    """Give every error one shape: ``{"error": {"code": ..., "message": ...}}``."""
    response = exception_handler(error, context)
    if response is not None:
        detail = response.data["detail"]
        response.data = {"error": {"code": detail.code, "message": detail}}
    return response
