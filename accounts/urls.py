from django.urls import include, path

from accounts.views import (
    account,
    chips,
    clubs,
    entering,
    guests,
    language,
    members,
    passwords,
    site,
)

in_club = [
    path("settings/", clubs.club_settings, name="club-settings"),
    path("log/", clubs.log, name="log"),
    path("invitations/", clubs.invitation_links, name="invitations"),
    path("invitations/<int:invitation_id>/revoke/", clubs.revoke_invitation, name="revoke"),
    path("members/", members.roster, name="members"),
    path("members/<int:member_id>/manage/", members.manage, name="manage-member"),
    path("members/<int:member_id>/role/", members.set_role, name="set-role"),
    path("members/<int:member_id>/remove/", members.remove, name="remove-member"),
    path("members/<int:member_id>/reinstate/", members.reinstate, name="reinstate-member"),
    path("members/<int:member_id>/details/", members.details, name="member-details"),
    path("guests/new/", guests.add, name="add-guest"),
    path("guests/<int:guest_id>/invite/", guests.invite, name="invite-guest"),
    path("guests/<int:guest_id>/revoke/", guests.revoke, name="revoke-guest-invitation"),
    path("guests/<int:guest_id>/merge/", guests.merge, name="merge-guest"),
    path("leave/", members.leave, name="leave-club"),
    path("chips/", chips.statement, name="statement"),
    path("chips/move/", chips.move_chips, name="move-chips"),
]

urlpatterns = [
    path("", clubs.home, name="home"),
    path("setup/<slug:token>/", entering.first_account, name="first-account"),
    path("join/<slug:token>/", entering.join, name="join"),
    path("claim/<slug:claim_token>/", entering.claim, name="claim"),
    path("log-in/", entering.LogIn.as_view(), name="log-in"),
    path("log-out/", entering.LogOut.as_view(), name="log-out"),
    path("account/", account.account, name="account"),
    path("account/email/", account.change_email, name="change-email"),
    path("account/password/", passwords.change_password, name="change-password"),
    path("language/", language.choose_language, name="choose-language"),
    path("forgotten-password/", passwords.forgotten_password, name="forgotten-password"),
    path("reset/<uidb64>/<token>/", passwords.ResetPassword.as_view(), name="reset-password"),
    path("site/players/", site.site_players, name="site-players"),
    path("new-club/", clubs.new_club, name="new-club"),
    path("clubs/<slug:slug>/", include(in_club)),
]
