from django.urls import include, path

from stats.views import club, players

of_player = [
    path("", players.figures, name="player-stats"),
    path("rivals/", players.rivals, name="rivals"),
    path("rivals/<int:rival_id>/", players.against, name="head-to-head"),
]

urlpatterns = [
    path("clubs/<slug:slug>/stats/", club.leaderboards, name="stats"),
    path("clubs/<slug:slug>/stats/records/", club.records, name="club-records"),
    path("clubs/<slug:slug>/stats/players/<int:member_id>/", include(of_player)),
]
