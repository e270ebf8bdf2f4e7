from django.test import Client

from api.services import make_token


def with_token(member):
    secret = make_token(member, f"Token {member.tokens.count()}")
    return Client(headers={"Authorization": f"Bearer {secret}"})
