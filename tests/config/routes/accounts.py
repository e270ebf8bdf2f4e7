from tests.config.routes import ANYONE, DIRECTORS, MEMBERS, OPERATOR, OWNERS, PLAYERS

TABLE = [
    (ANYONE, "healthz words log-in log-out join forgotten-password reset-password admin:login"),
    (ANYONE, "rules choose-language"),
    (PLAYERS, "home account change-email change-password new-club"),
    (MEMBERS, "members log statement leave-club"),
    (DIRECTORS, "invitations revoke manage-member remove-member reinstate-member move-chips"),
    (OWNERS, "club-settings set-role"),
    (OPERATOR, "site-players"),
    (set(), "first-account"),  # the site is set up already
]


def values(cast):
    invitation = cast.club.invitations.get()
    return {
        "slug": cast.club.slug,
        "member_id": cast.rival.pk,
        "invitation_id": invitation.pk,
        "token": invitation.token,
        "uidb64": "MQ",
    }
