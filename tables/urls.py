from django.urls import path

from tables import views

urlpatterns = [
    path("clubs/<slug:slug>/tables/<int:table_id>/", views.table, name="table"),
    path("clubs/<slug:slug>/tables/<int:table_id>/void/", views.void_hand, name="void-hand"),
]
