from operator import itemgetter

from asgiref.sync import async_to_sync
from django.urls import resolve, reverse

from api.listings import Listing
from tests.config.test_routes import ROUTES

CLUB = "/api/v1/clubs/friday-club/"


def get(client, path, **query):
    answer = client.get(CLUB + path, query)
    assert answer.status_code == 200, answer.content
    return answer.json()


def rows(client, path, columns, **query):
    """Those columns of each row; one column comes bare."""
    return list(map(itemgetter(*columns.split()), get(client, path, **query)["results"]))


def error_of(response):
    ((name, error),) = response.json().items()
    assert (name, list(error)) == ("error", ["code", "message", "parameters"])
    assert error["message"]
    return response.status_code, error["code"], *error["parameters"]


def downloaded(response):
    async def read():
        return b"".join([chunk async for chunk in response.streaming_content])

    return async_to_sync(read)().decode()


def listings(route):
    """Every list of the API: its name, its path, and its view."""
    for name, parameters in ROUTES.items():
        if name.startswith("api:"):
            path = reverse(name, kwargs={each: route[each] for each in parameters})
            if issubclass(view := resolve(path).func.view_class, Listing):
                yield name.removeprefix("api:"), path, view()
