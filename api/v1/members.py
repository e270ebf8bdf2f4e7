from django.db.models import F, Q, QuerySet
from django.db.models.functions import Lower
from django.shortcuts import get_object_or_404
from rest_framework import serializers

from accounts.models import Member, Role
from api.endpoints import Detail
from api.listings import StoredListing
from api.v1.fields import Link, PersonSerializer
from api.v1.filters import flag, matching


class MemberSerializer(PersonSerializer):
    role = serializers.ChoiceField(Role.values)
    guest = serializers.BooleanField(source="is_guest", help_text="Has no account.")
    active = serializers.SerializerMethodField(help_text="Is in the club now.")
    joined_at = serializers.DateTimeField()
    balance = serializers.SerializerMethodField(
        help_text="Of the wallet. Null unless it is yours, or you are a director or an owner."
    )
    url = Link("member", "pk")

    def get_active(self, member: Member) -> bool:
        return member.status == Member.Status.ACTIVE

    def get_balance(self, member: Member) -> int | None:
        me = self.context["me"]
        return member.wallet.balance if me.is_admin or me == member else None


def person_or_404(me: Member, member_id: int) -> Member:
    return get_object_or_404(_people(me), pk=member_id)


def _people(me: Member) -> QuerySet[Member]:
    return me.club.members.filter(is_bot=False).select_related("wallet")


class MemberList(StoredListing):
    """Members and guests.

    Those who have gone are listed too, since results still name them.
    """

    serializer_class = MemberSerializer
    filters = {
        "role": serializers.ChoiceField(Role.values, required=False),
        "guest": flag("Whether they have no account."),
        "active": flag("Whether they are in the club now."),
        "search": serializers.CharField(
            required=False, max_length=100, help_text="A part of the nickname."
        ),
    }
    orderings = {"id": F("pk"), "nickname": Lower("nickname"), "joined_at": F("joined_at")}
    default_ordering = "nickname"

    def rows(self) -> QuerySet[Member]:
        people = _people(self.me).filter(matching(self, role="role"))
        if "guest" in self.query:
            guest = Q(player=None, is_deleted=False)
            people = people.filter(guest if self.query["guest"] else ~guest)
        if "active" in self.query:
            active = Q(status=Member.Status.ACTIVE)
            people = people.filter(active if self.query["active"] else ~active)
        if part := self.query.get("search", "").casefold():
            # Here, because SQLite knows the case of no letter beyond ASCII.
            names = people.values_list("pk", "nickname")
            people = people.filter(pk__in=[pk for pk, name in names if part in name.casefold()])
        return people


class MemberDetail(Detail):
    """A member or a guest."""

    serializer_class = MemberSerializer

    def find(self) -> Member:
        return person_or_404(self.me, self.kwargs["member_id"])
