import io

import schemathesis
from django.core.management import call_command
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from accounts.models import Club
from api.services import make_token
from tests.config.test_routes import ROUTES

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]


def test_the_schema_is_valid_and_has_no_warnings():
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=io.StringIO())


def test_schemathesis_finds_no_server_error_and_no_mismatch(web, played, member):
    Club.objects.update(shows_style=True)
    schema = schemathesis.openapi.from_url(f"{web}/api/v1/schema/")
    headers = {"Authorization": f"Bearer {make_token(member, 'Fuzz')}"}
    operations = [each.ok() for each in schema.get_all_operations()]
    assert len(operations) == sum(name.startswith("api:") for name in ROUTES) - 2  # its own two

    def real(operation, **changes):
        return {
            each.name: (played.route | changes)[each.name] for each in operation.path_parameters
        }

    for operation in operations:
        for tournament in (played.night, played.running)[: 1 + ("tournament_id" in operation.path)]:
            plain = operation.Case(path_parameters=real(operation, tournament_id=tournament.pk))
            assert plain.call_and_validate(headers=headers, checks=CHECKS).status_code == 200

        @seed(7)
        @settings(
            max_examples=6,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode]))
        def fuzz(case):
            # Made-up ids would nearly all be turned away before their filters were read.
            if case.meta.generation.mode is GenerationMode.POSITIVE:
                case.path_parameters = real(case.operation)
            elif "slug" in (case.path_parameters or {}):
                case.path_parameters["slug"] = member.club.slug
            case.call_and_validate(headers=headers, checks=CHECKS)

        fuzz()
